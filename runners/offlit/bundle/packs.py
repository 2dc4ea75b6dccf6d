"""Packs: folders compressed as one solid tar.xz, so that what programs share is stored once."""

import contextlib
import hashlib
import lzma
import os
import platform
import shutil
import tarfile
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from offlit.base import process

_CACHE_BYTES = 500_000_000
# Each program must be able to refer back to the whole of the one before it.
_LEAST_DICTIONARY = 8 << 20


@dataclass(frozen=True)
class Pack:
    path: Path
    # "tools", "judge", "runtime" or "canary" (of a toolchain), or "jobs" (of these numbers).
    holds: str
    of: str | tuple[int, ...] | None
    unpacked_bytes: int

    @property
    def size(self) -> int:
        return self.path.stat().st_size


@dataclass(frozen=True)
class Packer:
    stage: Path
    output: Path
    cache: Path
    level: int

    def pack(
        self, folders: Sequence[str], holds: str, of: str | tuple[int, ...] | None = None
    ) -> Pack:
        present = [self.stage / folder for folder in folders if (self.stage / folder).exists()]
        paths = [path for folder in present for path in (folder, *sorted(folder.rglob("*")))]
        descriptor, name = tempfile.mkstemp(dir=self.output)
        os.close(descriptor)
        if holds in ("canary", "jobs"):
            self._compress(paths, Path(name), machine_code=False)
        else:
            self._compress_once(paths, Path(name))
        return Pack(Path(name), holds, of, sum(p.stat().st_size for p in paths if p.is_file()))

    def _compress_once(self, paths: Sequence[Path], target: Path) -> None:
        """LLVM's libraries take minutes. The key is their content, so nothing is ever stale."""
        key = hashlib.sha256(bytes([self.level]))
        for path in paths:
            key.update(bytes(path.relative_to(self.stage)) + b"\0")
            if path.is_file():
                with path.open("rb") as file:
                    key.update(hashlib.file_digest(file, "sha256").digest())
        cached = self.cache / f"{key.hexdigest()[:32]}.tar.xz"
        with contextlib.suppress(FileNotFoundError):
            shutil.copyfile(cached, target)
            cached.touch()
            return
        self._compress(paths, target, machine_code=True)
        with contextlib.suppress(OSError):
            self.cache.mkdir(exist_ok=True)
            Path(shutil.copyfile(target, self.cache / target.name)).replace(cached)
            room = _CACHE_BYTES
            for path in sorted(self.cache.iterdir(), key=os.path.getmtime, reverse=True):
                room -= path.stat().st_size
                if room < 0:
                    path.unlink()

    def _compress(self, paths: Sequence[Path], target: Path, *, machine_code: bool) -> None:
        filters: list[dict[str, Any]] = [{"id": lzma.FILTER_LZMA2, "preset": self.level}]
        if not machine_code and self.level < 6:
            filters[0]["dict_size"] = _LEAST_DICTIONARY
        if machine_code and platform.machine() == "x86_64":
            filters.insert(0, {"id": lzma.FILTER_X86})
        with (
            _Interruptible(target, "wb", filters=filters) as stream,
            tarfile.open(fileobj=stream, mode="w", format=tarfile.GNU_FORMAT) as tar,
        ):
            for path in paths:
                name = path.relative_to(self.stage).as_posix()
                tar.add(path, name, recursive=False, filter=_anonymous)


class _Interruptible(lzma.LZMAFile):
    def write(self, data: Any) -> int:
        process.raise_if_stopped()
        return super().write(data)


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    return member
