"""Hand-made results files for the tests of compare and accept. No compiler made these verdicts."""

import json

from support import CHECKOUT

# From a real run. It must open for ever, so it is never made again.
FORMAT_1 = CHECKOUT / "tests" / "fixtures" / "results-format-1.json"


def job(verdict, test="area/a.c", on="gcc-14@sim", opt="O0", **fields):
    toolchain, device = on.split("@")
    name = {"test": test, "toolchain": toolchain, "device": device, "opt": opt}
    return name | {"verdict": verdict} | fields


def write_run(path, *results, **top):
    def toolchain(name):
        family, version = name.split("-")
        return {"family": family.replace("clang", "llvm"), "version": f"{version}.1.0"}

    toolchains = {each["toolchain"]: toolchain(each["toolchain"]) for each in results}
    path.write_text(json.dumps({"format": 1, "toolchains": toolchains, "results": results} | top))
    return path
