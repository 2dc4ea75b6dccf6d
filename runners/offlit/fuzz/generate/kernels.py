"""Kernels of either sort, each in its language."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from offlit.fuzz.generate.data import generator as data_generator
from offlit.fuzz.generate.data import model
from offlit.fuzz.generate.data.kernel import DataKernel
from offlit.fuzz.generate.data.traits import traits as data_traits
from offlit.fuzz.generate.dice import Dice
from offlit.fuzz.generate.edits import Edit
from offlit.fuzz.generate.loops import generator as loop_generator
from offlit.fuzz.generate.loops import rules
from offlit.fuzz.generate.loops.kernel import LoopKernel
from offlit.fuzz.generate.loops.traits import traits as loop_traits
from offlit.source.languages import Language

# Raised whenever a seed comes to give other kernels, or a trait changes its meaning.
GENERATOR = 2
_SHARE_OF_DATA_KERNELS = 0.3

Traits = frozenset[str]
# A fault in C is taken to be one in C++ too, as compilers share most of their code for them.
LANGUAGE_TRAITS = {
    Language.C: ("C or C++",),
    Language.CXX: ("C or C++", "C++"),
    Language.FORTRAN: ("Fortran",),
}


@dataclass(frozen=True)
class Kernel:
    language: Language
    tree: LoopKernel | DataKernel

    @property
    def conforms(self) -> bool:
        if isinstance(self.tree, LoopKernel):
            return rules.conforms(self.tree, self.language)
        return model.conforms(self.tree, self.language)

    @cached_property
    def traits(self) -> Traits:
        tree = self.tree
        own = loop_traits(tree) if isinstance(tree, LoopKernel) else data_traits(tree)
        return frozenset((*own, *LANGUAGE_TRAITS[self.language]))

    @cached_property
    def modelled_serial_output(self) -> bytes | None:
        if isinstance(self.tree, LoopKernel):
            return None
        return model.output(self.tree, serial=True).encode()

    @cached_property
    def own_output(self) -> bytes | None:
        """The right output with separate memory; None where that is a serial build's."""
        if isinstance(self.tree, LoopKernel):
            return None
        output = model.output(self.tree).encode()
        return None if output == self.modelled_serial_output else output

    def edited(self, edit: Edit) -> "Kernel":
        return replace(self, tree=edit.apply(self.tree))

    def restructured(self) -> Iterator["Kernel"]:
        """Simpler ones that no single edit gives."""
        return (replace(self, tree=tree) for tree in self.tree.restructured())


def generate(seed: int, language: Language, number: int) -> Kernel:
    """It depends on nothing else: neither on the toolchain nor on the kernels before it."""
    dice = Dice(f"{seed} {language.value} {number}")
    if dice.chance(_SHARE_OF_DATA_KERNELS):
        return Kernel(language, data_generator.generate(dice, language))
    return Kernel(language, loop_generator.generate(dice, language))
