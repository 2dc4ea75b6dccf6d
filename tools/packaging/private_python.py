"""The last step of `cmake --install`: a virtual environment that sees the package beside it.

usage: private_python.py FOLDER fetch|system

Nothing in it depends on where FOLDER is, so it can be staged under DESTDIR, or moved.
"""

import compileall
import importlib.util
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

PYPROJECT = Path(__file__).resolve().parents[2] / "pyproject.toml"
# pip's own script would name the staging folder.
_FILECHECK = '#!/bin/sh\nexec "$(dirname "$0")/python" -P -m filecheck "$@"\n'


def main(folder: Path, fetch: bool) -> None:
    venv.create(folder, clear=True, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    seen = [os.path.relpath(folder.parent, packages), *([] if fetch else site.getsitepackages())]
    (packages / "offlit.pth").write_text("".join(f"{path}\n" for path in seen))
    if fetch:
        _fetch_dependencies(folder)
    for script in (folder / "bin").iterdir():
        if script.is_dir():
            shutil.rmtree(script)
        elif not script.is_symlink():
            script.unlink()
    if fetch or importlib.util.find_spec("filecheck"):
        (folder / "bin" / "filecheck").write_text(_FILECHECK)
        (folder / "bin" / "filecheck").chmod(0o755)
    # Users who cannot write here would otherwise compile the package at every start.
    compileall.compile_dir(folder.parent / "offlit", quiet=1)


def _fetch_dependencies(folder: Path) -> None:
    import tomllib

    dependencies = tomllib.loads(PYPROJECT.read_text())["project"]["dependencies"]
    print(f"-- Fetching with pip: {', '.join(dependencies)}", flush=True)
    python = [str(folder / "bin" / "python"), "-I"]
    for arguments in (["ensurepip"], ["pip", "install", "--quiet", *dependencies]):
        if subprocess.run([*python, "-m", *arguments], stdout=subprocess.DEVNULL).returncode:
            sys.exit(
                f"offlit: error: {arguments[0]} failed. If {sys.executable} has these packages, "
                "configure with -DOFFLIT_INSTALL_DEPENDENCIES=OFF"
            )


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("offlit: error: Python 3.11 or later is needed; name one in -DOFFLIT_PYTHON=PATH")
    main(Path(os.path.abspath(sys.argv[1])), fetch=sys.argv[2] == "fetch")
