"""Registers per thread as ptxas allocates them, for where no driver can be asked."""

import hashlib
import os
import re
import shutil
import tempfile
import time
from collections.abc import Collection
from pathlib import Path

from offlit.base import process
from offlit.launches.cubin import registers_in_cubins

_MAX_PROGRAM_BYTES = 1 << 30
_TARGET = re.compile(rb"^\s*\.target\s+sm_\d+", re.MULTILINE)


class _Failure(Exception):
    pass


def ptxas_registers(
    program: Path, kernels: Collection[str], arch: str, cache: Path, seconds: float
) -> tuple[dict[str, int], str]:
    """The counts, and a note on where they come from or on why there are none."""
    if program.stat().st_size > _MAX_PROGRAM_BYTES:
        return {}, "No real register counts, as the program is larger than 1 GiB."
    data = program.read_bytes()
    counts = registers_in_cubins(data)
    if any(kernel in counts for kernel in kernels):
        return counts, "The ptxas column has the registers of the machine code in the program."
    modules = _ptx_modules(data)
    if not modules:
        return {}, ""
    ptxas, nvlink = shutil.which("ptxas"), shutil.which("nvlink")
    if not (ptxas and nvlink):
        return {}, "With ptxas and nvlink on PATH, real register counts are shown too."
    tools = _Tools(cache, time.monotonic() + seconds)
    try:
        release = re.search(r"release (\d+\.\d+)", tools.run(ptxas, "--version"))
        objects = [tools.assemble(ptxas, module, arch) for module in modules]
        linked = program.with_name("linked.cubin")
        tools.run(nvlink, f"-arch={arch}", *objects, "-o", str(linked))
    except _Failure as failure:
        return {}, f"No real register counts for {arch}: {failure}"
    version = f"CUDA {release[1]}'s ptxas" if release else "ptxas"
    note = f"The ptxas column has the registers that {version} gives the program's PTX on {arch}."
    return registers_in_cubins(linked.read_bytes()), note + " A driver's own count can differ."


def _ptx_modules(data: bytes) -> list[bytes]:
    """Each is a C string, which the runtime hands to the driver."""
    starts = dict.fromkeys(
        data.rfind(b"\0", 0, match.start()) + 1 for match in _TARGET.finditer(data)
    )
    return [data[start : data.find(b"\0", start)] for start in starts]


class _Tools:
    def __init__(self, cache: Path, deadline: float) -> None:
        cache.mkdir(exist_ok=True)
        self._cache = cache
        self._deadline = deadline

    def run(self, *argv: str) -> str:
        step = process.run(process.Command(argv, self._cache), self._deadline - time.monotonic())
        if not step.succeeded:
            complaint = re.search(r"(?:error|fatal)\s*: (.*)", step.text)
            cause = f": {complaint[1][:200]}" if complaint else "."
            raise _Failure(f"{Path(argv[0]).name} {step.describe()}{cause}")
        return step.text

    def assemble(self, ptxas: str, module: bytes, arch: str) -> str:
        """Most modules are the device's libraries, which the jobs of a run have in common."""
        name = f"{hashlib.sha256(module).hexdigest()[:16]}-{arch}.cubin"
        if not (self._cache / name).exists():
            with tempfile.TemporaryDirectory(dir=self._cache) as folder:
                source, product = Path(folder, "module.ptx"), Path(folder, name)
                source.write_bytes(module)
                self.run(ptxas, "-c", f"-arch={arch}", str(source), "-o", str(product))
                os.replace(product, self._cache / name)
        return name
