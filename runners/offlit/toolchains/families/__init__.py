"""The compiler families. Nothing outside a family's module asks which one it is."""

from offlit.toolchains.families.amd import Amd
from offlit.toolchains.families.base import Family
from offlit.toolchains.families.cray import Cray
from offlit.toolchains.families.gcc import Gcc
from offlit.toolchains.families.intel import Intel
from offlit.toolchains.families.llvm import Llvm
from offlit.toolchains.families.nvhpc import Nvhpc

FAMILIES: dict[str, Family] = {
    family.name: family for family in (Gcc(), Llvm(), Nvhpc(), Amd(), Intel(), Cray())
}
