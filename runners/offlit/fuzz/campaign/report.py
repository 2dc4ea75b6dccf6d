"""What a campaign found, in words, and its exit status."""

import shlex
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from offlit.base.terminal import format_table, printable, say
from offlit.fuzz.campaign.progress import clock
from offlit.fuzz.state import Campaign, Failure, Group, Search
from offlit.fuzz.triage.grouping import known_among_others, known_bug
from offlit.fuzz.triage.isolation import group_of
from offlit.fuzz.triage.reproducers import describe, write_reproducer
from offlit.toolchains.devices import DEFAULT_SEED
from offlit.verdicts.kinds import UNJUDGED, Verdict

_LISTED_FAILURES = 5


def headline(search: Search, group: Group) -> str:
    example = group.example
    known = known_bug(search, example)
    standing = f"known ({known[0].test})" if known else "new"
    where = f"{example.kernel.language.label} at -{example.opt}"
    return f"{standing}: {example.verdict} in {where} with {describe(example.traits)}"


def report(campaign: Campaign, folder: Path) -> int:
    """Writes the reproducers too. 1 if anything is new or unexamined, or nothing was judged."""
    searches = campaign.searches
    for search in searches:
        print(printable("".join(f"{line}\n" for line in _findings(campaign, search, folder))))
    print(printable(_table(campaign)))
    print(f"\nTime: {clock(campaign.wall_seconds)}, with {clock(campaign.cpu_seconds)} of CPU.")
    if any(search.device.startswith("sim") for search in searches):
        print("Results on sim are simulated, not a GPU's.")
    if idle := [search.name for search in searches if not _has_judged(search)]:
        say("error", f"no kernel was judged on {', '.join(idle)}")
    return int(bool(idle) or any(map(_needs_a_look, searches)))


def _needs_a_look(search: Search) -> bool:
    is_unexplained = not all(known_among_others(search, each) for each in search.unconfirmed)
    return bool(_new(search) or search.waiting or is_unexplained)


def _has_judged(search: Search) -> bool:
    return any(verdict == Verdict.BUILT or verdict not in UNJUDGED for verdict in search.verdicts)


def _new(search: Search) -> list[Group]:
    return [g for g in search.groups if not g.is_refusal and not known_bug(search, g.example)]


def _findings(campaign: Campaign, search: Search, folder: Path) -> Iterator[str]:
    yield f"== {search.name}"
    if refusals := [group for group in search.groups if group.is_refusal]:
        yield "\nNot accepted, and so not used:"
    for group in refusals:
        example, known = group.example, known_bug(search, group.example)
        yield f"  {example.kernel.language.label} with {describe(group.shapes[0])}"
        yield f"    {example.message}"
        test = f"; known ({known[0].test})" if known else ""
        yield f"    {write_reproducer(folder, search, group)}{test}"
    new = _new(search)
    for group in sorted(search.groups, key=lambda each: each in new):
        if not group.is_refusal:
            path = write_reproducer(folder, search, group)
            yield f"\n{headline(search, group)}"
            yield f"  {group.example.message}"
            yield f"  seen {'once' if group.count == 1 else f'{group.count} times'}"
            yield f"  {_repro_command(campaign, search, group.example, path)}"
    if search.waiting:
        yield f"\nNot yet shrunk; a larger --budget goes on with them ({len(search.waiting)}):"
        yield from (f"  {_brief(each)}" for each in search.waiting[:_LISTED_FAILURES])
    yield from _unconfirmed(search, folder)


def _unconfirmed(search: Search, folder: Path) -> Iterator[str]:
    """Each has its program written, unless a known bug explains it."""
    if search.unconfirmed:
        yield f"\nFailed in a pack, but not as a program of its own ({len(search.unconfirmed)}):"
    bugs = [known_among_others(search, failure) for failure in search.unconfirmed]
    for test, count in Counter(known.test for known in bugs if known).items():
        yield f"  known ({test}): {count}"
    for failure, known in zip(search.unconfirmed, bugs, strict=True):
        if not known:
            yield f"  {_brief(failure)}"
            akin = known_bug(search, failure)
            hint = f"; it has the traits of {akin[0].test}" if akin else ""
            yield f"    {write_reproducer(folder, search, group_of(failure))}{hint}"


def _brief(failure: Failure) -> str:
    which = "probe" if failure.number is None else f"kernel {failure.number}"
    where = f"{failure.kernel.language.label} {which} at -{failure.opt}"
    return f"{where}: {failure.verdict}: {failure.message}"


def _repro_command(campaign: Campaign, search: Search, example: Failure, path: Path) -> str:
    words = ["offlit", "repro", str(path), "--toolchains", search.toolchain]
    words += ["--device", search.device, "--opt", example.opt]
    if example.schedule != DEFAULT_SEED:
        words += ["--seed", str(example.schedule)]
    config = campaign.options.get("config")
    return shlex.join([*words, *(["--config", config] if config else [])])


def _table(campaign: Campaign) -> str:
    seen = [v for v in Verdict if any(v in search.verdicts for search in campaign.searches)]
    rows = [["toolchain", "device", "kernels", *seen, "passed over", "groups", "new"]]
    for search in campaign.searches:
        groups = sum(not group.is_refusal for group in search.groups)
        verdicts = [search.verdicts.get(verdict, "-") for verdict in seen]
        numbers = [search.judged, *verdicts, search.passed_over, groups, len(_new(search))]
        rows.append([search.toolchain, search.device, *map(str, numbers)])
    return format_table(rows, left_aligned=2)
