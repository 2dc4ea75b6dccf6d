"""Tells whether two builds made the same program."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from elftools.elf.constants import SH_FLAGS

from offlit.base.elf_file import DamagedElf, reading_elf


def digest_of_programs(paths: Sequence[Path]) -> str:
    parts = (part for path in paths for part in _loaded_parts(path.read_bytes()))
    return hashlib.sha256(b"".join(parts)).hexdigest()


def _loaded_parts(image: bytes) -> list[bytes]:
    """The symbol table and the build id depend on the names of temporary files."""
    parts = []
    with suppress(DamagedElf), reading_elf(image) as elf:
        parts = [
            b"%d" % each["sh_size"] if each["sh_type"] == "SHT_NOBITS" else each.data()
            for each in elf.iter_sections()
            if each["sh_flags"] & SH_FLAGS.SHF_ALLOC and each["sh_type"] != "SHT_NOTE"
        ]
    return parts or [image]
