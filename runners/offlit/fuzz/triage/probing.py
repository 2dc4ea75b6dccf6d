"""The smallest kernel with each trait, from which a campaign learns what a toolchain accepts."""

from collections.abc import Iterable
from functools import cache

from offlit.fuzz.generate.kernels import LANGUAGE_TRAITS, Kernel, Traits, generate
from offlit.fuzz.triage.shrinking import one_by_one
from offlit.source.languages import Language

# A trait too rare to be among these is met later, as any other fault is.
_SAMPLE = 400


@cache
def probes(language: Language) -> tuple[Kernel, ...]:
    examples: dict[str, Kernel] = {}
    sample = [generate(0, language, number) for number in range(_SAMPLE)]
    for kernel in sorted(sample, key=lambda each: len(each.traits)):
        for trait in sorted(kernel.traits):
            examples.setdefault(trait, kernel)
    smallest = {kernel.traits: kernel for kernel in map(_smallest, examples, examples.values())}
    return tuple(sorted(smallest.values(), key=lambda each: len(each.traits)))


def to_blame(refused: Kernel, accepted: Iterable[Kernel]) -> Traits:
    """The traits that no accepted kernel has; if there are none, it is their combination."""
    unseen = refused.traits.difference(*(kernel.traits for kernel in accepted))
    return unseen.union(LANGUAGE_TRAITS[refused.language]) if unseen else refused.traits


def _smallest(trait: str, kernel: Kernel) -> Kernel:
    return [kernel, *one_by_one(kernel, lambda each: trait in each.traits)][-1]
