"""Decides which toolchain and device of the old side is held against which of the new."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from offlit.base.errors import UsageError, unknown
from offlit.engine.records import Record
from offlit.results.format import DeviceInfo, TargetInfo, ToolchainInfo
from offlit.results.read import ResultsFile

_CHOOSE = "choose with --old TOOLCHAIN[@DEVICE] and --new TOOLCHAIN[@DEVICE]"


@dataclass(frozen=True, eq=False)
class ComparedColumn:
    """One toolchain on one device, in one file."""

    file: ResultsFile
    toolchain_name: str
    device_name: str
    # By test and level.
    results: dict[tuple[str, str], Record]

    @property
    def toolchain(self) -> ToolchainInfo:
        return self.file.header.toolchains.get(self.toolchain_name, ToolchainInfo())

    @property
    def device(self) -> DeviceInfo:
        return self.file.header.devices.get(self.device_name, DeviceInfo())

    @property
    def target(self) -> TargetInfo:
        return self.file.header.target(self.toolchain_name, self.device_name)

    @property
    def name(self) -> str:
        return f"{self.toolchain_name} on {self.device_name}"


Pair = tuple[ComparedColumn, ComparedColumn]


def columns_of(file: ResultsFile) -> list[ComparedColumn]:
    """An interrupted run may have a column with no result."""
    tables: dict[tuple[str, str], dict[tuple[str, str], Record]] = defaultdict(dict)
    for result in file.results:
        table = tables[result.toolchain, result.device]
        if table.setdefault((result.test, result.opt), result) is not result:
            raise UsageError(f"{file.path}: holds two results of the job {result.name}")
    for target in file.header.targets:
        tables.setdefault((target.toolchain, target.device), {})
    if not file.results:
        raise UsageError(f"{file.path}: holds no results")
    return [ComparedColumn(file, *names, tables[names]) for names in sorted(tables)]


def select(
    columns: Sequence[ComparedColumn], choice: str | None, flag: str
) -> list[ComparedColumn]:
    """The choice is TOOLCHAIN, TOOLCHAIN@DEVICE or @DEVICE."""
    if choice is None:
        return list(columns)
    chosen = [column for column in columns if choice in _spellings(column)]
    if not chosen:
        choices = sorted({spelling for column in columns for spelling in _spellings(column)})
        raise UsageError(f"{flag}: in {columns[0].file.path}: {unknown('side', choice, choices)}")
    return chosen


def is_left_out_by(new_choice: str | None, lone: ComparedColumn, pairs: Sequence[Pair]) -> bool:
    """Whether an old column lacks a partner only because of what --new names."""
    toolchain, _, device = (new_choice or "").partition("@")
    toolchain_is_compared = any(old.toolchain_name == lone.toolchain_name for old, _ in pairs)
    device_is_compared = any(old.device_name == lone.device_name for old, _ in pairs)
    return bool((toolchain and not toolchain_is_compared) or (device and not device_is_compared))


def _spellings(column: ComparedColumn) -> tuple[str, ...]:
    toolchain, device = column.toolchain_name, column.device_name
    return toolchain, f"{toolchain}@{device}", f"@{device}"


def ask_for_sides(columns: Sequence[ComparedColumn]) -> UsageError:
    held = ", ".join(f"{column.toolchain_name}@{column.device_name}" for column in columns)
    return UsageError(f"{columns[0].file.path} holds {held}; give a second file, or {_CHOOSE}")


def pair_columns(old: Sequence[ComparedColumn], new: Sequence[ComparedColumn]) -> list[Pair]:
    pairs = []
    for old_name, new_name in _pair_toolchains(old, new):
        olds = {c.device_name: c for c in old if c.toolchain_name == old_name}
        news = {c.device_name: c for c in new if c.toolchain_name == new_name}
        # What is left pairs up whatever it is: a GPU that became `none` must not just vanish.
        likenesses = (str, lambda name: name.partition(":")[0], lambda name: "")
        devices = _pair_names(olds, news, [(likeness, likeness) for likeness in likenesses])
        pairs += [(olds[before], news[after]) for before, after in devices]
    for before, after in pairs:
        if before is after:
            raise UsageError(f"that holds {before.name} against itself; {_CHOOSE}")
    return pairs


def _pair_toolchains(
    old: Sequence[ComparedColumn], new: Sequence[ComparedColumn]
) -> list[tuple[str, str]]:
    olds, news = (
        {c.toolchain_name: c.toolchain.family or c.toolchain_name.partition("-")[0] for c in side}
        for side in (old, new)
    )
    if len(olds) == len(news) == 1:
        return [(old[0].toolchain_name, new[0].toolchain_name)]
    pairs = _pair_names(olds, news, [(str, str), (olds.__getitem__, news.__getitem__)])
    if not pairs:
        raise _ambiguous(olds, news)
    return pairs


def _pair_names(
    old: Collection[str],
    new: Collection[str],
    likenesses: Sequence[tuple[Callable[[str], str], Callable[[str], str]]],
) -> list[tuple[str, str]]:
    """Each likeness in turn pairs what is still free. One may face several, but not several."""
    pairs: list[tuple[str, str]] = []
    for old_key, new_key in likenesses:
        free_old = [name for name in old if all(name != before for before, _ in pairs)]
        free_new = [name for name in new if all(name != after for _, after in pairs)]
        for key in dict.fromkeys(map(old_key, free_old)):
            olds = [name for name in free_old if old_key(name) == key]
            news = [name for name in free_new if new_key(name) == key]
            if len(olds) > 1 and len(news) > 1:
                raise _ambiguous(olds, news)
            pairs += [(before, after) for before in olds for after in news]
    return sorted(pairs)


def _ambiguous(old: Collection[str], new: Collection[str]) -> UsageError:
    return UsageError(
        f"cannot tell which of {', '.join(old)} to hold against which of {', '.join(new)}; "
        f"{_CHOOSE}"
    )
