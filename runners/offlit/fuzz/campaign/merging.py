"""Makes one campaign of its shards."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.fuzz.campaign.plan import parse_shard
from offlit.fuzz.state import Campaign, Search
from offlit.fuzz.triage import grouping


def shard_of(campaign: Campaign) -> tuple[int, int]:
    return parse_shard(campaign.options.get("shard", "1/1"))


def merged(shards: Mapping[Path, Campaign]) -> Campaign:
    """Its wall time is the longest shard's. Raises UsageError for shards that do not fit."""
    (first_folder, first), *others = shards.items()
    folders = {shard_of(first)[0]: first_folder}
    for folder, other in others:
        ours, theirs = _identity(first), _identity(other)
        if differing := [name for name in ours | theirs if ours.get(name) != theirs.get(name)]:
            what = ", ".join(differing)
            raise UsageError(f"{folder} and {first_folder} are not of one campaign; see: {what}")
        if (twin := folders.setdefault(shard_of(other)[0], folder)) != folder:
            raise UsageError(f"{folder} and {twin} are the same shard")
    for _, other in others:
        for search, part in zip(first.searches, other.searches, strict=True):
            _add(search, part)
    return replace(
        first,
        wall_seconds=max(each.wall_seconds for each in shards.values()),
        cpu_seconds=sum(each.cpu_seconds for each in shards.values()),
    )


def unfinished(shards: Mapping[Path, Campaign]) -> list[int]:
    """The numbers of those that are missing or were interrupted."""
    done = {shard_of(each)[0] for each in shards.values() if each.is_finished}
    count = shard_of(next(iter(shards.values())))[1]
    return [number for number in range(1, count + 1) if number not in done]


def _identity(campaign: Campaign) -> dict[str, object]:
    return {
        **{f"--{name}": value for name, value in campaign.options.items() if name != "shard"},
        "the count of shards": shard_of(campaign)[1],
        "the generator's version": campaign.generator,
        "the compilers": [(search.name, search.banner) for search in campaign.searches],
    }


def _add(search: Search, part: Search) -> None:
    search.verdicts = dict(Counter(search.verdicts) + Counter(part.verdicts))
    search.passed_over += part.passed_over
    search.waiting += part.waiting
    search.unconfirmed += part.unconfirmed
    for group in part.groups:
        grouping.add_group(search, group)
    grouping.count_duplicates(search)
