"""Stands in for nvc, nvc++ and nvfortran in unit tests. It proves nothing about the real ones.

It gives the documented banner and launch lines, and has GCC build each program serially.
"""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

KERNEL = "nvkernel_main_F1L6_2"
LAUNCH = (
    "launch CUDA kernel file=a.c function=main line=6 device=0 host-threadid=0 num_teams=0 "
    f"thread_limit=0 kernelname={KERNEL} grid=<<<1,1,1>>> block=<<<128,1,1>>> shmem=0b"
)


def meet_another_build(folder):
    """Returns only if two builds are under way at once."""
    (folder / str(os.getpid())).touch()
    while len(list(folder.iterdir())) < 2:
        time.sleep(0.01)


def main(name, arguments):
    if "--version" in arguments:
        print(f"\n{name} 25.11-0 64-bit target on x86-64 Linux -tp haswell")
        print("NVIDIA Compilers and Tools")
        return 0
    if refused := set(arguments) & set(os.environ.get("STAND_IN_REFUSES", "").split()):
        print(f"{name}-Error-Switch {refused.pop()}: Unknown keyword", file=sys.stderr)
        return 1
    source = next(Path(word) for word in arguments if word.endswith((".c", ".cpp", ".f90")))
    output = Path(arguments[arguments.index("-o") + 1])
    if "no_such_directive" in source.read_text():
        print(f'"{source}", line 2: error: invalid text in pragma', file=sys.stderr)
        return 2
    compiler = {"nvc": "gcc", "nvc++": "g++", "nvfortran": "gfortran"}[name]
    if "-mp=gpu" not in arguments:
        inputs = [word for word in arguments if word == "-c" or word.endswith(".o")]
        return subprocess.call([compiler, source, *set(inputs) - {str(output)}, "-o", output])
    if source.parent.name == "canaries":
        body = "echo on_host=0 " + ("devices=1 copies=1" if source.stem == "device" else "value=42")
    else:
        if meeting := os.environ.get("STAND_IN_BUILDS_MEET"):
            meet_another_build(Path(meeting))
        subprocess.check_call([compiler, source, "-o", "serial"])
        body = 'eval "$STAND_IN_RUN"; ./serial'
    output.write_text(
        f"#!/bin/sh\necho {shlex.quote(LAUNCH)} >&2\n{body}\nexit\n{' ' * 512}"
        f".nv.constant0.{KERNEL}\0"
    )
    output.chmod(0o755)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
