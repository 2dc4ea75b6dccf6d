"""Keeps what judging needs of a bundle that is replaced, as its record may be on its way home."""

import io
import json
import re
import zipfile
import zlib
from pathlib import Path

from offlit.base.outputs import BUNDLE, Output
from offlit.bundle.far.archive import MANIFEST, PREAMBLE, Bundle
from offlit.bundle.far.record import bundle_of
from offlit.portable import MALFORMED

FOLDER = "earlier-bundles"


def files_of(output: Path) -> list[Path]:
    """Those that exist under the names of this bundle, whole or in any number of parts."""
    part = re.compile(rf"{re.escape(output.stem)}-\d+of\d+{re.escape(output.suffix)}")
    beside = sorted(output.parent.iterdir()) if output.parent.is_dir() else []
    return [p for p in beside if p.is_file() and (p.name == output.name or part.fullmatch(p.name))]


def keep_for_judging(bundle: Path) -> Path | None:
    """Copies it without its programs and libraries. None if it is too damaged to judge with."""
    slim = io.BytesIO()
    slim.write(PREAMBLE)
    try:
        with zipfile.ZipFile(bundle) as old, zipfile.ZipFile(slim, "w") as new:
            manifest = json.loads(old.read(MANIFEST))
            path = _place(bundle, manifest["id"])
            for pack in manifest["packs"]:
                if pack["holds"] != "judge":
                    del manifest["sha256"][pack["member"]]
            manifest["packs"] = [p for p in manifest["packs"] if p["holds"] == "judge"]
            for name in manifest["sha256"]:
                new.writestr(old.getinfo(name), old.read(name))
            new.writestr(MANIFEST, json.dumps(manifest | {"jobs": []}))
    except (zipfile.BadZipFile, zlib.error, EOFError, *MALFORMED):
        return None
    Output(path, BUNDLE).write(slim.getvalue())
    return path


def owner_of(record: str, named: Bundle) -> Bundle:
    """The named bundle, or the one that it replaced if the record is that one's."""
    identity = bundle_of(record)
    if identity == named.manifest["id"]:
        return named
    kept = _place(Path(named.path), identity)
    return Bundle(str(kept)) if kept.is_file() else named


def _place(bundle: Path, identity: str) -> Path:
    return bundle.resolve().parent / FOLDER / f"{re.sub('[^0-9a-f]', '', identity)[:12]}.pyz"
