"""Puts failures with their duplicates, and names the known bug behind a group."""

from collections.abc import Iterable, Iterator

from offlit.fuzz.generate.kernels import Traits
from offlit.fuzz.state import Failure, Group, Search
from offlit.fuzz.triage.known_bugs import KnownBug, known_bugs
from offlit.verdicts.kinds import RUN_FAULTS, Verdict


def has_shape(traits: Iterable[str], shapes: Iterable[Iterable[str]]) -> bool:
    return any(map(frozenset(traits).issuperset, shapes))


def known_bug(search: Search, failure: Failure) -> tuple[KnownBug, Traits] | None:
    return next(_matches(search, failure), None)


def known_among_others(search: Search, failure: Failure) -> KnownBug | None:
    """For an unconfirmed failure. It is not shrunk, so it has many a bug's traits by chance."""
    return next((bug for bug, _ in _matches(search, failure) if bug.takes_two_kernels), None)


def _matches(search: Search, failure: Failure) -> Iterator[tuple[KnownBug, Traits]]:
    for bug in known_bugs():
        shape = bug.shape_in(frozenset(failure.traits), search.family, search.version)
        if shape and bug.explains(failure.verdict, failure.message):
            yield bug, shape


def count_duplicates(search: Search) -> None:
    """Takes them from the failures that wait to be shrunk."""
    waiting, search.waiting = search.waiting, []
    for failure in waiting:
        if group := next((each for each in search.groups if _holds(search, each, failure)), None):
            group.count += 1
        else:
            search.waiting.append(failure)


def _holds(search: Search, group: Group, failure: Failure) -> bool:
    if group.example.signature != failure.signature or not has_shape(failure.traits, group.shapes):
        return False
    known = known_bug(search, group.example)
    return not known or known[0].explains(failure.verdict, failure.message)


def add_group(search: Search, new: Group) -> bool:
    """False if it joined one that was there."""
    if known := known_bug(search, new.example):
        new.shapes.append(sorted(known[1]))
    old = next((group for group in search.groups if _are_alike(search, group, new)), None)
    if not old:
        search.groups.append(new)
        return True
    old.count += new.count
    old.shapes += [shape for shape in new.shapes if not has_shape(shape, old.shapes)]
    if not old.is_refusal and len(new.example.traits) < len(old.example.traits):
        old.example, old.program = new.example, new.program
    return False


def _are_alike(search: Search, old: Group, new: Group) -> bool:
    one, other = old.example, new.example
    bugs = [known and known[0] for known in (known_bug(search, one), known_bug(search, other))]
    if any(bugs):
        return bugs[0] == bugs[1]
    if old.is_refusal or new.is_refusal:
        # A parser says the same about many things that it does not know.
        is_same_kind = new.is_refusal or one.signature == other.signature
        return old.is_refusal and is_same_kind and has_shape(other.traits, old.shapes)
    if one.signature != other.signature:
        return False
    # The last words of a compiler that crashes may be the same whatever the cause.
    if one.verdict not in RUN_FAULTS | {Verdict.COMPILER_CRASH}:
        return True
    return has_shape(other.traits, old.shapes) or has_shape(one.traits, new.shapes)
