"""Keeps one checkout's code from standing in for another's, as an editable install would have it.

lit.cfg.py runs this file by its path, before the package is imported.
"""

import importlib.machinery
import importlib.util
import os.path
import sys
from pathlib import Path

_PACKAGE = Path("runners/offlit")


def import_from(checkout: Path) -> str | None:
    """Imports that checkout's offlit, or says why it cannot."""
    if "offlit" not in sys.modules:
        # An editable install's finder would be asked before sys.path.
        spec = importlib.machinery.PathFinder.find_spec("offlit", [str(checkout / _PACKAGE.parent)])
        if not (spec and spec.loader):
            return f"{checkout} has no {_PACKAGE}"
        sys.modules["offlit"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules["offlit"])
    return mismatch(checkout)


def mismatch(folder: Path) -> str | None:
    """Says if the folder is in one checkout, and the running code in another."""
    package = Path(sys.modules["offlit"].__path__[0]).resolve()
    folder = folder.resolve()
    around = next((each for each in (folder, *folder.parents) if _is_checkout(each)), None)
    running = package.parent.parent
    if not around or not _is_checkout(running) or (around / _PACKAGE).resolve() == package:
        return None
    return (
        f"this is the code of the checkout {running}, but {around} is another checkout; "
        "use that one's own .venv, which its tools/quickstart makes"
    )


def _is_checkout(folder: Path) -> bool:
    return os.path.isfile(folder / "lit.cfg.py") and os.path.isdir(folder / _PACKAGE)
