"""Installs offlit from the archive that holds this file, with no root and no network."""

import argparse
import json
import os
import platform
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

MANIFEST = "manifest.json"
WHEELS = "wheels"


@dataclass(frozen=True)
class Manifest:
    version: str
    machine: str
    pythons: list[str]
    sources: str
    # Absent from an archive for another kind of processor than its maker's.
    wheel: str | None
    wheel_glibc: str | None


class InstallError(Exception):
    pass


def main() -> int:
    parser = argparse.ArgumentParser(description="Installs offlit, with no root and no network.")
    parser.add_argument("folder", metavar="FOLDER", help="a new or empty folder")
    parser.add_argument(
        "--compile", action="store_true", help="compile the native tools even if the built ones fit"
    )
    options = parser.parse_args()
    folder = Path(os.path.abspath(os.path.expanduser(options.folder)))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory(prefix="offlit-") as unpacked:
            version = _install(Path(unpacked), folder, options.compile)
    except (InstallError, OSError) as error:
        print(f"offlit: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    offlit = shlex.quote(str(folder / "bin" / "offlit"))
    print(f"offlit {version} is installed. Next:\n\n  {offlit} doctor\n  {offlit} run")
    return 0


def as_numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")[:2]))


def _install(unpacked: Path, folder: Path, must_compile: bool) -> str:
    manifest = _unpack(Path(__file__).parent, unpacked)
    _check_platform(manifest)
    if os.pathsep in str(folder):
        raise InstallError(f"{folder} has a {os.pathsep} in it, which Python's venv refuses")
    existed = os.path.lexists(folder)
    if existed and (not folder.is_dir() or any(folder.iterdir())):
        raise InstallError(f"{folder} is in use; name a new or empty folder")
    env = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    env["PIP_CONFIG_FILE"] = os.devnull
    package = manifest.wheel
    if reason := "--compile was given" if must_compile else _why_the_wheel_does_not_fit(manifest):
        package = manifest.sources
        env = _build_environment(reason) | env
        print(f"Compiling the native tools, which takes minutes: {reason}", flush=True)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        _fill(folder, unpacked / WHEELS, unpacked / str(package), env)
    except BaseException:
        _empty(folder)
        if not existed:
            folder.rmdir()
        raise
    return manifest.version


def _unpack(archive: Path, unpacked: Path) -> Manifest:
    try:
        with zipfile.ZipFile(archive) as contents:
            contents.extractall(unpacked)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InstallError(f"{archive} is damaged, so copy it again: {error}") from None
    return Manifest(**json.loads((unpacked / MANIFEST).read_text()))


def _check_platform(manifest: Manifest) -> None:
    if platform.machine() != manifest.machine:
        raise InstallError(
            f"this archive is for {manifest.machine}; "
            f"make one with `tools/make-archive --machine {platform.machine()}`"
        )
    python = ".".join(platform.python_version_tuple()[:2])
    if python not in manifest.pythons:
        raise InstallError(
            f"this archive is for Python {', '.join(manifest.pythons)}; run it with such a Python, "
            f"or make one with `tools/make-archive --python {python}`"
        )


def _why_the_wheel_does_not_fit(manifest: Manifest) -> str | None:
    if not manifest.wheel or not manifest.wheel_glibc:
        return "the archive was made on another kind of processor"
    library, version = platform.libc_ver()
    if library != "glibc" or as_numbers(version) < as_numbers(manifest.wheel_glibc):
        here = f"{library} {version}".strip() or "another C library"
        return f"the built tools need glibc {manifest.wheel_glibc}, and this machine has {here}"
    return None


def _build_environment(reason: str) -> dict[str, str]:
    """The generator is named, or the build would try to fetch Ninja."""
    has_ninja = shutil.which("ninja")
    compiler = (os.environ.get("CXX", "").split() or ["c++"])[0]
    needed = ["cmake", "ninja" if has_ninja else "make", compiler]
    if missing := [program for program in needed if not shutil.which(program)]:
        raise InstallError(
            f"the native tools must be compiled: {reason}. That needs CMake 3.20, make and "
            f"GCC 11 or later; not on PATH: {', '.join(missing)}"
        )
    return {
        "CMAKE_GENERATOR": "Ninja" if has_ninja else "Unix Makefiles",
        # A login node is shared.
        "CMAKE_BUILD_PARALLEL_LEVEL": str(min(len(os.sched_getaffinity(0)), 8)),
    }


def _fill(folder: Path, wheels: Path, package: Path, env: dict[str, str]) -> None:
    """pip runs from its own wheel, since distributions ship Python without ensurepip."""
    pip = next(wheels.glob("pip-*.whl")) / "pip"
    offline = ("--no-index", "--no-cache-dir", "--disable-pip-version-check")
    python = folder / "bin" / "python"
    _run("venv", env, sys.executable, "-I", "-m", "venv", "--without-pip", folder)
    _run("pip", env, python, "-I", pip, "install", *offline, "--find-links", wheels, package)


def _run(name: str, env: dict[str, str], *argv: str | Path) -> None:
    step = subprocess.run(
        argv, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    if step.returncode:
        tail = "\n".join(step.stdout.decode(errors="replace").splitlines()[-40:])
        raise InstallError(f"{name} failed, and nothing was installed:\n{tail}")


def _empty(folder: Path) -> None:
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
