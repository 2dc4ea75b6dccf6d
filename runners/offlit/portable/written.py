"""The files that a program writes in its working folder."""

import hashlib
import os
import shutil
from typing import Iterator

# Of all the files of one run. The others are known by their digests alone.
KEPT_BYTES = 32 << 20
# Any write changes this, however coarse the file system's clock.
_UNTOUCHED = 1_000_000_000


def mark_untouched(folder: str) -> "set[str]":
    """Returns what is there before the run."""
    for name in _files(folder):
        os.utime(os.path.join(folder, name), (_UNTOUCHED, _UNTOUCHED))
    return set(_entries(folder))


def take_written(folder: str, before: "set[str]") -> "dict[str, tuple[str, bytes | None]]":
    """Each file's digest and content. New ones are removed, so that the next run starts alike."""
    written = {}
    room = KEPT_BYTES
    sizes = {name: os.path.getsize(os.path.join(folder, name)) for name in _files(folder)}
    for name in sorted(sizes, key=lambda name: (sizes[name], name)):
        path = os.path.join(folder, name)
        if os.path.getmtime(path) != _UNTOUCHED or name not in before:
            room -= sizes[name]
            written[name] = _read(path, keep=room >= 0)
    for name in set(_entries(folder)) - before:
        path = os.path.join(folder, name)
        if os.path.isdir(path) and not os.path.islink(path):
            shutil.rmtree(path)
        elif os.path.lexists(path):
            os.unlink(path)
    return written


def _read(path: str, *, keep: bool) -> "tuple[str, bytes | None]":
    digest, chunks = hashlib.sha256(), []
    with open(path, "rb") as file:
        for chunk in iter(lambda: file.read(1 << 20), b""):
            digest.update(chunk)
            if keep:
                chunks.append(chunk)
    return digest.hexdigest(), b"".join(chunks) if keep else None


def _entries(folder: str) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        for name in folders + files:
            yield os.path.relpath(os.path.join(parent, name), folder)


def _files(folder: str) -> Iterator[str]:
    for name in _entries(folder):
        path = os.path.join(folder, name)
        if os.path.isfile(path) and not os.path.islink(path):
            yield name
