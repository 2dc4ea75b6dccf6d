"""What a bundle must know of a program or a library: the dynamic section of a 64-bit ELF file."""

import mmap
import re
import struct
from dataclasses import dataclass
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.versions import Version, parse_version

_PT_LOAD, _PT_DYNAMIC = 1, 2
_DT_NEEDED, _DT_STRTAB, _DT_STRSZ, _DT_RPATH, _DT_RUNPATH, _DT_RELR = 1, 5, 10, 15, 29, 36
_FIRST_GLIBC_WITH_RELR = (2, 36)


@dataclass(frozen=True)
class Linkage:
    needed: tuple[str, ...] = ()
    search_paths: tuple[str, ...] = ()
    glibc: Version = (2,)


def make_relocatable(path: Path) -> Linkage:
    """Turns an RPATH into a RUNPATH, in place, and says what the file needs.

    LD_LIBRARY_PATH comes before a RUNPATH only. Otherwise a folder of the same name on the far
    machine, or a shared file system, would supply other libraries than the bundle's.
    """
    with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as image:
        if image[:5] != b"\x7fELF\x02":
            raise UsageError(f"{path} is no 64-bit ELF file, so it cannot be bundled")
        order = "<" if image[5] == 1 else ">"
        table, size, count = struct.unpack_from(f"{order}32xQ14xHH", image)
        segments = [
            struct.unpack_from(f"{order}I4xQQ8xQ", image, table + number * size)
            for number in range(count)
        ]
        entries = []
        for kind, offset, _, length in segments:
            for place in range(offset, offset + length, 16) if kind == _PT_DYNAMIC else ():
                entries.append(struct.unpack_from(f"{order}QQ", image, place))
                if entries[-1][0] == _DT_RPATH:
                    struct.pack_into(f"{order}Q", image, place, _DT_RUNPATH)
        if not entries:
            return Linkage()
        tags = dict(entries)
        start = next(
            tags[_DT_STRTAB] - address + offset
            for kind, offset, address, length in segments
            if kind == _PT_LOAD and address <= tags[_DT_STRTAB] < address + length
        )
        strings = image[start : start + tags[_DT_STRSZ]]

    def texts(*wanted: int) -> tuple[str, ...]:
        found = (strings[at : strings.index(0, at)] for tag, at in entries if tag in wanted)
        return tuple(text.decode(errors="surrogateescape") for text in found)

    versions = [parse_version(v.decode()) or () for v in re.findall(rb"GLIBC_(2[\d.]+)\0", strings)]
    glibc = max([Linkage.glibc, *versions, _FIRST_GLIBC_WITH_RELR if _DT_RELR in tags else ()])
    return Linkage(texts(_DT_NEEDED), texts(_DT_RPATH, _DT_RUNPATH), glibc)
