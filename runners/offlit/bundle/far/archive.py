"""Opens a bundle: checks it, and unpacks it into one folder."""

import hashlib
import json
import os
import shutil
import tarfile
import zipfile
import zlib
from typing import Sequence

from ...portable import MALFORMED
from . import Json, Refusal, check_format

FORMAT = 1
MANIFEST = "manifest.json"
# What to run, for the recorder.
ORDERS = "orders.json"
# The tests, builds, references and expectations, for the judge.
PLAN = "plan.json"
# Python takes a zip file that has lost its end for a script, and then shows this line.
PREAMBLE = (
    b"#!/usr/bin/env python3\n'offlit: error: this bundle is damaged or cut short; copy it again\n"
)
MAX_JSON_BYTES = 1 << 30
_BLOCK = 1 << 20
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)


class Bundle:
    """Every member has been held against its checksum by the time that this exists."""

    def __init__(self, path: str) -> None:
        self.path = path
        try:
            open(path, "rb").close()
        except OSError as error:
            raise Refusal(f"{path} cannot be read: {error.strerror}") from None
        try:
            self._zip = zipfile.ZipFile(path)
            self.manifest = self.read_json(MANIFEST)
            check_format(path, self.manifest["format"], FORMAT)
            self._verify()
            self.orders = self.read_json(ORDERS)
        except _UNREADABLE + MALFORMED as error:
            raise self.damaged(str(error)) from None

    def damaged(self, cause: str) -> Refusal:
        return Refusal(f"{self.path} is damaged, or is no bundle ({cause}); copy it again")

    def read_json(self, name: str) -> Json:
        if self._zip.getinfo(name).file_size > MAX_JSON_BYTES:
            raise self.damaged(f"{name} is larger than {MAX_JSON_BYTES >> 30} GiB")
        return dict(json.loads(self._zip.read(name).decode()))

    def unpack(self, packs: Sequence[Json], folder: str) -> None:
        """The folder must be new and private, so that no link can lie on the way to a file."""
        try:
            import lzma
        except ImportError:
            raise Refusal("this Python has no lzma module; try the system's python3") from None
        needed, free = sum(pack["bytes"] for pack in packs), shutil.disk_usage(folder).free
        if needed > free:
            raise Refusal(
                f"unpacking takes {needed >> 20} MiB, and {folder} has {free >> 20} MiB free; "
                "name another folder with --workdir"
            )
        for pack in packs:
            try:
                packed = self._zip.open(pack["member"])
                with lzma.open(packed) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
                    self._extract(tar, pack["bytes"], folder)
            except (tarfile.TarError, lzma.LZMAError, EOFError, *MALFORMED) as error:
                raise self.damaged(str(error)) from None

    def _verify(self) -> None:
        if not self.manifest.keys() >= {"id", "part", "parts", "jobs", "packs"}:
            raise self.damaged("its manifest is incomplete")
        checksums = self.manifest["sha256"]
        if sorted(self._zip.namelist()) != sorted([MANIFEST, *checksums]):
            raise self.damaged("its members are not the ones that it lists")
        for name, expected in checksums.items():
            digest = hashlib.sha256()
            with self._zip.open(name) as member:
                for block in iter(lambda: member.read(_BLOCK), b""):
                    digest.update(block)
            if digest.hexdigest() != expected:
                raise self.damaged(f"the checksum of {name} is wrong")

    def _extract(self, tar: tarfile.TarFile, room: int, folder: str) -> None:
        for member in tar:
            if {"", ".", ".."} & set(member.name.split("/")):
                raise self.damaged(f"it would write outside its folder, to {member.name!r}")
            path = os.path.join(folder, member.name)
            if member.isdir():
                os.makedirs(path, exist_ok=True)
                continue
            source = tar.extractfile(member) if member.isreg() else None
            if source is None:
                raise self.damaged(f"{member.name!r} is not a plain file")
            room -= member.size
            if room < 0:
                raise self.damaged("it holds more than it declares")
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "xb") as file:
                shutil.copyfileobj(source, file, _BLOCK)
            os.chmod(path, 0o755 if member.mode & 0o100 else 0o644)
