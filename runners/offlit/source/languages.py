"""The source languages."""

from enum import StrEnum
from pathlib import PurePath

from offlit.base.errors import unknown


class Language(StrEnum):
    """The values are the keys of offlit.toml."""

    C = "c"
    CXX = "cxx"
    FORTRAN = "fortran"

    @property
    def label(self) -> str:
        return {"c": "C", "cxx": "C++", "fortran": "Fortran"}[self.value]


def parse_language(text: str) -> Language:
    spellings = {"c++": Language.CXX, "cpp": Language.CXX} | {str(each): each for each in Language}
    if text.lower() not in spellings:
        raise ValueError(unknown("language", text, ("c++", "c", "fortran")))
    return spellings[text.lower()]


def language_of(path: PurePath) -> Language | None:
    if path.suffix == ".c":
        return Language.C
    # An upper-case .C is C++, as it is to the compilers.
    if path.suffix.lower() in (".c", ".cpp", ".cc", ".cxx"):
        return Language.CXX
    if path.suffix.lower() == ".f90":
        return Language.FORTRAN
    return None
