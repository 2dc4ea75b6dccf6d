"""What a bundle must know of a program or a library: the dynamic section of an ELF file."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.dynamic import DynamicSegment
from elftools.elf.enums import ENUM_D_TAG

from offlit.base.elf_file import DamagedElf, reading_elf
from offlit.base.errors import UsageError
from offlit.base.versions import Version, parse_version

_DT_RUNPATH = ENUM_D_TAG["DT_RUNPATH"]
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
    image = path.read_bytes()
    try:
        with reading_elf(image) as elf:
            dynamic = next(elf.iter_segments("PT_DYNAMIC"), None)
            if not isinstance(dynamic, DynamicSegment):
                return Linkage()
            linkage = _linkage(dynamic, image)
            kinds = [tag["d_tag"] for tag in dynamic.iter_tags()]
    except DamagedElf as error:
        raise UsageError(f"{path} is no sound ELF file, so it cannot be bundled: {error}") from None
    if "DT_RPATH" in kinds:
        # pyelftools cannot write. An entry is two words, of which the first is its kind.
        word = elf.elfclass // 8
        with path.open("r+b") as file:
            file.seek(dynamic["p_offset"] + kinds.index("DT_RPATH") * 2 * word)
            file.write(_DT_RUNPATH.to_bytes(word, "little" if elf.little_endian else "big"))
    return linkage


def _linkage(dynamic: DynamicSegment, image: bytes) -> Linkage:
    tags = list(dynamic.iter_tags())
    values = {tag["d_tag"]: tag["d_val"] for tag in tags}
    start = dynamic.get_table_offset("DT_STRTAB")[1] or 0
    strings = image[start : start + values["DT_STRSZ"]]

    def texts(*kinds: str) -> tuple[str, ...]:
        places = (tag["d_val"] for tag in tags if tag["d_tag"] in kinds)
        return tuple(os.fsdecode(strings[at : strings.index(0, at)]) for at in places)

    versions = [parse_version(v.decode()) or () for v in re.findall(rb"GLIBC_(2[\d.]+)\0", strings)]
    glibc = max([Linkage.glibc, *versions, _FIRST_GLIBC_WITH_RELR if "DT_RELR" in values else ()])
    return Linkage(texts("DT_NEEDED"), texts("DT_RPATH", "DT_RUNPATH"), glibc)
