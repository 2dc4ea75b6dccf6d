"""Reads the register counts in NVIDIA's machine code, wherever it lies in a file."""

import contextlib
import re
import struct
from collections.abc import Iterator

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from offlit.base.elf_file import DamagedElf, reading_elf

# A 64-bit ELF header with the machine EM_CUDA.
_HEADER = re.compile(rb"\x7fELF\x02\x01.{12}\xbe\x00", re.DOTALL)
_SIZED_VALUE = 4
_REGISTER_COUNT = 0x2F


def registers_in_cubins(data: bytes) -> dict[str, int]:
    """For each function. One with several counts, for several architectures, is left out."""
    counts: dict[str, set[int]] = {}
    for header in _HEADER.finditer(data):
        # Those bytes may be something else's.
        with contextlib.suppress(DamagedElf), reading_elf(data[header.start() :]) as cubin:
            for name, registers in _register_counts(cubin):
                counts.setdefault(name, set()).add(registers)
    return {name: found.pop() for name, found in counts.items() if len(found) == 1}


def _register_counts(cubin: ELFFile) -> Iterator[tuple[str, int]]:
    info = cubin.get_section_by_name(".nv.info")
    symbols = cubin.get_section_by_name(".symtab")
    if not info or not isinstance(symbols, SymbolTableSection):
        return
    attributes, place = info.data(), 0
    while place < len(attributes):
        form, attribute, size = struct.unpack_from("<BBH", attributes, place)
        if (form, attribute) == (_SIZED_VALUE, _REGISTER_COUNT):
            symbol, registers = struct.unpack_from("<II", attributes, place + 4)
            yield symbols.get_symbol(symbol).name, registers
        place += 4 + (size if form == _SIZED_VALUE else 0)
