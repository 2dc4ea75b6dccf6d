"""Makes one file that installs offlit on a machine with no root and no network."""

import argparse
import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipapp
import zipfile
from dataclasses import asdict
from pathlib import Path

from installer import MANIFEST, WHEELS, InstallError, Manifest, as_numbers

CHECKOUT = Path(__file__).resolve().parents[2]
PYPROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
_PYTHONS = "3.11,3.12,3.13,3.14"
# manylinux2014's.
_OLDEST_GLIBC = "2.17"


def main() -> int:
    options = _parser().parse_args()
    try:
        if not options.output.parent.is_dir():
            raise InstallError(f"there is no folder {options.output.parent}")
        if not os.access(
            options.output if options.output.is_dir() else options.output.parent, os.W_OK
        ):
            raise InstallError(f"cannot write {options.output}")
        with tempfile.TemporaryDirectory(prefix="offlit-") as temporary:
            contents = Path(temporary, "contents")
            manifest = _gather(contents, options)
            archive = _pack(contents, manifest, options.output)
    except (InstallError, OSError) as error:
        print(f"offlit: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    compiling = "the tools are compiled there, with CMake and GCC 11 or later"
    if manifest.wheel:
        compiling = f"with a glibc older than {manifest.wheel_glibc}, {compiling}"
    print(f"{archive} ({archive.stat().st_size / 1e6:.1f} MB)")
    print(f"For {manifest.machine} and Python {', '.join(manifest.pythons)}; {compiling}.")
    print(f"Install with: python3 {shlex.quote(archive.name)} FOLDER")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tools/make-archive", description=__doc__)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path(),
        metavar="PATH",
        help="the archive, or its folder; default: offlit-VERSION-MACHINE.pyz, here",
    )
    parser.add_argument(
        "--python",
        type=lambda text: [_version(item.strip(), "3.11") for item in text.split(",")],
        default=_PYTHONS,
        metavar="3.X,3.Y",
        help="the Pythons that can install it; default: %(default)s",
    )
    parser.add_argument(
        "--glibc",
        type=lambda text: _version(text, _OLDEST_GLIBC),
        default=_OLDEST_GLIBC,
        metavar="2.X",
        help="the oldest glibc that the Python packages must work with; default: %(default)s",
    )
    parser.add_argument(
        "--machine",
        default=platform.machine(),
        help="what `uname -m` says on the target; default: %(default)s",
    )
    return parser


def _version(text: str, oldest: str) -> str:
    if not re.fullmatch(rf"{oldest[0]}\.\d\d", text) or as_numbers(text) < as_numbers(oldest):
        raise argparse.ArgumentTypeError(f"'{text}' is not a version like {oldest}, or a later one")
    return text


def _gather(contents: Path, options: argparse.Namespace) -> Manifest:
    contents.mkdir()
    shutil.copy(Path(__file__).with_name("archive_main.py"), contents / "__main__.py")
    shutil.copy(Path(__file__).with_name("installer.py"), contents)
    for python in options.python:
        _download(contents / WHEELS, python, options.glibc, options.machine)
    sources = _build_sources(contents)
    wheel = _build_wheel(sources) if options.machine == platform.machine() else None
    manifest = Manifest(
        version=sources.name.removeprefix("offlit-").removesuffix(".tar.gz"),
        machine=options.machine,
        pythons=options.python,
        sources=sources.name,
        wheel=wheel.name if wheel else None,
        wheel_glibc=_glibc_needed(wheel) if wheel else None,
    )
    (contents / MANIFEST).write_text(json.dumps(asdict(manifest), indent=2) + "\n")
    return manifest


def _download(wheels: Path, python: str, glibc: str, machine: str) -> None:
    """What offlit needs, and what pip needs to install or build it."""
    minors = range(as_numbers(glibc)[1], as_numbers(_OLDEST_GLIBC)[1] - 1, -1)
    tags = [*(f"manylinux_2_{minor}" for minor in minors), "manylinux2014"]
    _python(
        f"fetching the packages for Python {python} on {machine} with glibc {glibc}",
        *("-m", "pip", "download", "--dest", wheels, "--only-binary=:all:"),
        f"--python-version={python}",
        *(f"--platform={tag}_{machine}" for tag in tags),
        *PYPROJECT["project"]["dependencies"],
        *PYPROJECT["build-system"]["requires"],
        "pip",
    )


def _build_sources(contents: Path) -> Path:
    backend = contents.with_name("backend")
    _python(
        "setting up the build backend",
        *("-m", "pip", "install", "--no-compile", "--target", backend),
        *PYPROJECT["build-system"]["requires"],
    )
    code = (
        "import sys; sys.path.insert(0, sys.argv[1]);"
        f"import {PYPROJECT['build-system']['build-backend']} as b; b.build_sdist(sys.argv[2])"
    )
    _python("packing the sources", "-c", code, backend, contents)
    return next(contents.glob("offlit-*.tar.gz"))


def _build_wheel(sources: Path) -> Path:
    """From the packed sources, so that the two cannot differ."""
    contents = sources.parent
    _python(
        "building the wheel, which takes minutes",
        *("-m", "pip", "wheel", "--no-deps", "--no-cache-dir", "--wheel-dir", contents, sources),
    )
    return next(contents.glob("offlit-*.whl"))


def _glibc_needed(wheel: Path) -> str:
    with zipfile.ZipFile(wheel) as files:
        tools = b"".join(files.read(name) for name in files.namelist() if "/share/native/" in name)
    named = (version.decode() for version in re.findall(rb"\0GLIBC_(2\.\d+)", tools))
    return max([_OLDEST_GLIBC, *named], key=as_numbers)


def _pack(contents: Path, manifest: Manifest, output: Path) -> Path:
    if output.is_dir():
        output /= f"offlit-{manifest.version}-{manifest.machine}.pyz"
    partial = output.with_name(f".{output.name}.{os.getpid()}")
    try:
        zipapp.create_archive(contents, partial, interpreter="/usr/bin/env python3")
        return partial.replace(output)
    finally:
        partial.unlink(missing_ok=True)


def _python(doing: str, *arguments: str | Path) -> None:
    print(f"offlit: {doing}", file=sys.stderr, flush=True)
    step = subprocess.run(
        [sys.executable, "-P", *arguments],
        cwd=CHECKOUT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if step.returncode:
        raise InstallError(f"failed while {doing}:\n{step.stdout.decode(errors='replace')}")


if __name__ == "__main__":
    sys.exit(main())
