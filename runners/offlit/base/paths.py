"""Where offlit's own files are, in a checkout or installed, and where it works by default."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# cmake/install.cmake fills this folder like a checkout, with built tools in place of their sources.
INSTALLED = (PACKAGE / "share").is_dir()
# The folder with lit.cfg.py, suites/ and expected/. An installed one may be read-only.
CHECKOUT = PACKAGE / "share" if INSTALLED else PACKAGE.parent.parent
SUITES = CHECKOUT / "suites"
TOOLS = CHECKOUT / "tools"
SERIAL_STUBS = TOOLS / "serial_stubs" / "serial_stubs.cpp"
CANARIES = TOOLS / "canaries"
PROFILES = TOOLS / "sim" / "profiles"
INSTALLED_TOOLS = CHECKOUT / "native"
COMPILE_OPTIONS = CHECKOUT / "cmake" / "compile_options.cmake"
# For a user whose home cannot be written, as on many compute nodes.
TEMPORARY_WORK_FOLDER = (
    Path(os.environ.get("TMPDIR") or "/tmp").absolute() / f"offlit-{os.getuid()}"
)


def _default_work_folder() -> Path:
    if named := os.environ.get("OFFLIT_WORKDIR"):
        return Path(os.path.expanduser(named)).absolute()
    if not INSTALLED:
        return CHECKOUT / "build"
    # Not the cache folder: results are kept here.
    for state in (os.environ.get("XDG_STATE_HOME", ""), os.path.expanduser("~/.local/state")):
        if os.path.isabs(state) and _can_write_in(folder := Path(state, "offlit")):
            return folder
    return TEMPORARY_WORK_FOLDER


def _can_write_in(folder: Path) -> bool:
    existing = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    return os.path.isdir(existing) and os.access(existing, os.W_OK | os.X_OK)


DEFAULT_WORK_FOLDER = _default_work_folder()
