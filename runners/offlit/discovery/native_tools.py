"""Puts the C++ tools into the work folder on first use: built, or copied from an installation.

Only there does the simulator have a driver's name, in a folder that holds nothing else.
"""

import hashlib
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from offlit.base import process
from offlit.base.locks import lock_any
from offlit.base.parallel import CORES
from offlit.base.paths import (
    CHECKOUT,
    COMPILE_OPTIONS,
    INSTALLED,
    INSTALLED_TOOLS,
    TEMPORARY_WORK_FOLDER,
    TOOLS,
)
from offlit.base.workspace import make_folder
from offlit.base.writing import replacing
from offlit.engine.judge import excerpt

_BUILD_SECONDS = 1800


@dataclass(frozen=True)
class Tool:
    target: str
    # Below tools/, and below CMake's build folder.
    sources: str
    product: str


PROBE = Tool("offlit-probe", "probe", "bin/offlit-probe")
SIMULATOR = Tool("offlit-sim", "sim", "sim/libcuda.so.1")
TRACER = Tool("offlit-tracer", "tracer", "tracer/libofflit-tracer.so")
COMPARISON = Tool("offlit-sim-compare", "sim/compare", "bin/offlit-sim-compare")


class ToolBuildError(Exception):
    pass


def ensure_built(tool: Tool, work_folder: Path) -> Path:
    """Filed under a hash of its origin: none is stale, and none changes under a run."""
    native = work_folder / "native"
    folder = native / f"{tool.target}-{_fingerprint(tool)}"
    product = folder / Path(tool.product).name
    # What lies in a temporary folder is trusted only after make_folder has checked its owner.
    if work_folder != TEMPORARY_WORK_FOLDER and product.exists():
        return product
    make_folder(folder, work_folder)
    with lock_any([native / "lock"]):
        if not product.exists():
            built = INSTALLED_TOOLS / tool.target if INSTALLED else _build(tool, work_folder)
            if tool is SIMULATOR and not (folder / "libcuda.so").is_symlink():
                # LLVM's runtime asks for this name.
                (folder / "libcuda.so").symlink_to(product.name)
            _copy_program(built, product)
    return product


def cmake_folder(work_folder: Path) -> Path:
    """Where this checkout's tools are compiled."""
    return work_folder / "native" / f"cmake-{hashlib.sha256(bytes(CHECKOUT)).hexdigest()[:8]}"


def _fingerprint(tool: Tool) -> str:
    if INSTALLED:
        files = [INSTALLED_TOOLS / tool.target]
    else:
        sources = sorted((TOOLS / tool.sources).rglob("*"))
        files = [COMPILE_OPTIONS, *(p for p in sources if p.is_file() and p.suffix != ".toml")]
    try:
        return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:12]
    except OSError as error:
        raise ToolBuildError(f"{error.filename}: {error.strerror}") from None


def _copy_program(source: Path, product: Path) -> None:
    try:
        with replacing(product) as partial:
            # An installed file's mode, which may be read-only, must not come along.
            shutil.copyfile(source, partial)
            partial.chmod(0o755)
    except OSError as error:
        raise ToolBuildError(f"cannot write {product}: {error.strerror}") from None


def _build(tool: Tool, work_folder: Path) -> Path:
    print(f"offlit: note: building {tool.target}, once", file=sys.stderr, flush=True)
    if not shutil.which("cmake"):
        raise ToolBuildError("CMake is not installed")
    directory = cmake_folder(work_folder)
    directory.mkdir(exist_ok=True)
    cores = str(CORES)
    for arguments in (
        ("-S", str(CHECKOUT), "-B", ".", "-DBUILD_TESTING=OFF"),
        ("--build", ".", "--target", tool.target, "--parallel", cores),
    ):
        # Under `make check-offlit`, the outer make's job server is not this build's.
        command = process.Command(("cmake", *arguments), directory, unset=("MAKEFLAGS",))
        step = process.run(command, _BUILD_SECONDS)
        if not step.succeeded:
            raise ToolBuildError(f"CMake {step.describe()}:\n{excerpt(step.text, tail=True)}")
    return directory / tool.product
