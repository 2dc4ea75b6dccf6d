"""Writing a file so that a reader sees the old one or the whole new one."""

import contextlib
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

_BUFFER_BYTES = 1 << 20
# A large file comes in pieces.
Content = str | bytes | Iterable[str | bytes | memoryview]


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a file to fill, which takes the path's place unless there is an exception."""
    real = Path(os.path.realpath(path))
    partial = real.with_name(f".{real.name}.{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(real)
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: Path, content: Content) -> None:
    """Holds even after a node has lost its power. The file keeps its permissions."""
    parts = [content] if isinstance(content, str | bytes) else content
    pieces = (p.encode(errors="surrogateescape") if isinstance(p, str) else p for p in parts)
    if is_stream(path):
        with path.open("ab") as stream:
            stream.writelines(pieces)
        return
    with replacing(path) as partial, partial.open("wb", _BUFFER_BYTES) as file:
        # There may be no old file, and some file systems have no permissions.
        with contextlib.suppress(OSError):
            shutil.copymode(path, partial)
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())


def is_stream(path: Path) -> bool:
    """/dev/null and its like are written to, never replaced. So is a log behind /dev/stdout."""
    descriptors = (Path("/dev/fd"), Path("/proc/self/fd"))
    is_descriptor = str(path) in ("/dev/stdout", "/dev/stderr") or path.parent in descriptors
    return is_descriptor or (path.exists() and not path.is_file())
