"""The record of a bundle's run: JSON lines, a header and then one for each job.

Each line is a gzip member of its own, so an interruption loses one job at most.
"""

import gzip
import json
import math
import os
import zlib
from typing import Iterable

from ...portable import MALFORMED
from . import Json, Refusal, check_format

FORMAT = 1
_KIND = "offlit-record"
_MAX_BYTES = 1 << 30


def is_record(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            return file.read(2) == b"\x1f\x8b"
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}") from None


def start_record(path: str, header: Json) -> None:
    # Another run may have taken the name since this one began.
    open(path, "xb").close()
    append_entry(path, dict(header, kind=_KIND, format=FORMAT))


def rewrite_record(path: str, lines: Iterable[Json]) -> None:
    """Drops a line that was cut short, after which nothing could be read."""
    partial = f"{path}.{os.getpid()}.partial"
    for line in lines:
        append_entry(partial, line)
    os.replace(partial, path)


def append_entry(path: str, entry: Json) -> None:
    with open(path, "ab") as file:
        file.write(gzip.compress(json.dumps(entry, separators=(",", ":")).encode() + b"\n"))
        # A kernel under test can take the whole machine down.
        file.flush()
        os.fsync(file.fileno())


def bundle_of(path: str) -> str:
    """The identity of the bundle that was run."""
    return str(_read(path, 1)[0]["bundle"])


def read_record(path: str, bundle: Json) -> "tuple[Json, list[Json]]":
    """The header and the finished jobs. `bundle` is the manifest of any of its parts."""
    header, *entries = _read(path)
    owner = str(header["bundle"])
    if owner != bundle["id"]:
        raise Refusal(
            f"{path} is the record of another bundle: {owner[:12]}, not {bundle['id'][:12]}"
        )
    return header, entries


def _read(path: str, most_lines: float = math.inf) -> "list[Json]":
    try:
        lines = _lines(path, most_lines)
        if lines[0]["kind"] != _KIND or "bundle" not in lines[0]:
            raise ValueError("it has no header")
        check_format(path, lines[0]["format"], FORMAT)
    except (OSError, zlib.error, *MALFORMED) as error:
        raise Refusal(f"{path} is damaged, or is no record ({error}); copy it again") from None
    return lines


def _lines(path: str, most: float) -> "list[Json]":
    lines: list[Json] = []
    room = _MAX_BYTES
    with gzip.open(path) as file:
        try:
            while len(lines) < most and file.peek(1):
                line = file.readline(room + 1)
                room -= len(line)
                if room < 0:
                    raise ValueError(f"it unpacks to more than {_MAX_BYTES >> 30} GiB")
                lines.append(dict(json.loads(line.decode())))
        except EOFError:
            # The run was cut short in the middle of a line.
            pass
    if not lines:
        raise ValueError("it has no header")
    return lines
