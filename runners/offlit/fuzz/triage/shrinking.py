"""Shrinks a kernel on its own representation, so that each step is still a conforming program."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from offlit.fuzz.generate.edits import Edit, edits
from offlit.fuzz.generate.kernels import Kernel


def one_by_one(kernel: Kernel, keeps: Callable[[Kernel], bool]) -> Iterator[Kernel]:
    """Yields ever simpler kernels that keep some property."""
    refused: set[Kernel] = set()

    def is_kept(candidate: Kernel) -> bool:
        if candidate in refused or not (candidate.conforms and keeps(candidate)):
            refused.add(candidate)
        return candidate not in refused

    while True:
        before = kernel
        for kernel in _accumulated(before, edits(before.tree), is_kept):
            yield kernel
        if restructured := next(filter(is_kept, kernel.restructured()), None):
            yield (kernel := restructured)
        if kernel is before:
            return


def in_packs(
    kernel: Kernel, those_that_fail: Callable[[Sequence[Kernel]], list[Kernel]]
) -> Iterator[Kernel]:
    """A round takes two packs: all single edits, and then those that worked, added up."""
    while True:
        edited = {edit: kernel.edited(edit) for edit in edits(kernel.tree)}
        candidates = dict.fromkeys([*kernel.restructured(), *edited.values()])
        failing = those_that_fail([each for each in candidates if each.conforms])
        if not failing:
            return
        harmless = [edit for edit, each in edited.items() if each in failing]
        sums = list(_accumulated(kernel, harmless, lambda each: each.conforms))
        if sums[1:]:
            failing += those_that_fail(sums[1:])
        kernel = min(reversed(failing), key=lambda each: (len(each.traits), _size(each)))
        yield kernel


def _size(kernel: Kernel) -> int:
    return sum(1 for _ in edits(kernel.tree))


def _accumulated(
    kernel: Kernel, wanted: Iterable[Edit], is_kept: Callable[[Kernel], bool]
) -> Iterator[Kernel]:
    applied: list[Edit] = []
    for edit in wanted:
        if not any(each.covers(edit) for each in applied) and is_kept(new := kernel.edited(edit)):
            applied.append(edit)
            yield (kernel := new)
