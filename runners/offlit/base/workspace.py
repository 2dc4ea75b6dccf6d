"""The folders in which a run works."""

import errno
import os
import stat
import tempfile
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.paths import TEMPORARY_WORK_FOLDER


def make_scratch(work_folder: Path) -> Path:
    """A new private folder, so that no run sees or reuses what another compiled."""
    make_folder(work_folder / "runs", work_folder)
    return Path(tempfile.mkdtemp(prefix="", dir=work_folder / "runs"))


def make_folder(folder: Path, work_folder: Path) -> None:
    try:
        if work_folder == TEMPORARY_WORK_FOLDER:
            _claim(work_folder)
        folder.mkdir(parents=True, exist_ok=True)
        cause = None if os.access(folder, os.W_OK) else "Permission denied"
    except OSError as error:
        cause = error.strerror
    if cause:
        raise UsageError(
            f"cannot write in {work_folder}: {cause}; name another work folder "
            "(lit: -Dworkdir=DIR; offlit: --workdir DIR)"
        )


def _claim(folder: Path) -> None:
    """Programs are run from it, and anyone could have made a folder of that name first."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or status.st_mode & stat.S_IWOTH:
        raise OSError(errno.EPERM, "it is not yours alone")
