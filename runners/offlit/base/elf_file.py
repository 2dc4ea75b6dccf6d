"""Opens ELF files with pyelftools, which a bare llvm-lit and a bundle's judge do not have."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from elftools.elf.elffile import ELFFile


class DamagedElf(Exception):
    pass


@contextmanager
def reading_elf(image: bytes) -> Iterator[ELFFile]:
    """Raises DamagedElf, also from within the block, as the parts are read when they are used."""
    try:
        yield ELFFile(BytesIO(image))
    except Exception as error:
        # On damaged input pyelftools raises a dozen built-in errors beside its own.
        raise DamagedElf(str(error)) from error
