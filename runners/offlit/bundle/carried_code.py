"""The Python code that travels in a bundle: the recorder, and the judge with what it imports."""

import importlib.metadata
import importlib.util
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.paths import CHECKOUT, PACKAGE

_MAIN = b"""\
import os
import sys

if sys.version_info < (3, 6):
    sys.stderr.write("offlit: error: a bundle needs Python 3.6 or later\\n")
    sys.exit(2)
try:
    from offlit.bundle.far.main import main
except Exception as error:
    sys.stderr.write("offlit: error: the bundle is damaged (%r); copy it again\\n" % error)
    sys.exit(2)
sys.exit(main(os.path.dirname(__file__), sys.argv[1:]))
"""
_OF_LIT = ("__init__.py", "BooleanExpression.py")


def importable_code() -> dict[str, bytes]:
    """By their names in the archive, from which Python imports them."""
    code = {"__main__.py": _MAIN}
    for path in sorted(PACKAGE.rglob("*.py")):
        if not path.is_relative_to(PACKAGE / "share"):
            code[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()
    code |= {f"lit/{name}": (package_folder("lit") / name).read_bytes() for name in _OF_LIT}
    return code | {f"licenses/{name}": _licence(name) for name in ("offlit", "lit", "filecheck")}


def package_folder(name: str) -> Path:
    spec = importlib.util.find_spec(name)
    if not (spec and spec.origin):
        raise UsageError(f"a bundle carries the Python package '{name}'; run 'pip install {name}'")
    return Path(spec.origin).parent


def _licence(package: str) -> bytes:
    if package == "offlit" and (CHECKOUT / "LICENSE").is_file():
        return (CHECKOUT / "LICENSE").read_bytes()
    for distribution in importlib.metadata.distributions(name=package):
        for file in distribution.files or ():
            if file.name.upper().startswith("LICENSE"):
                return file.read_binary()
    raise UsageError(f"the licence of '{package}', which a bundle must carry, is not installed")
