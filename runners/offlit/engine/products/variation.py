"""What several runs of the reference show about its streams. Pure."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from offlit.base.process import Completed, WrittenFile
from offlit.engine.products.masks import LineMask, differ_by_process
from offlit.engine.products.rounding import differing_words
from offlit.engine.products.streams import STATUS, STDERR, Stream, outline, streams_of, under_names
from offlit.suite.header import Test
from offlit.verdicts.differences import Differences, compare_in_order
from offlit.verdicts.tolerance import INTEGER, NUMBER, as_number

_LEAVE_OUT = "leave such lines out with --ignore, or such a file with --ignore-file"


@dataclass
class Variation:
    # By stream, and by the line's place in it.
    lines: dict[str, dict[int, LineMask]] = field(default_factory=dict)
    # By binary file.
    words: dict[str, set[int]] = field(default_factory=dict)
    changing_names: list[str] = field(default_factory=list)
    # Why the reference is no oracle.
    doubt: str = ""
    differences: Differences | None = None


def in_any_order(test: Test, name: str) -> bool:
    return test.any_line_order or (name == STDERR and test.runs_ranks)


def ordered_streams(test: Test, run: Completed) -> dict[str, Stream]:
    """Lines that may come in any order are sorted, so that each has a place for its mask."""
    return {
        name: sorted(stream, key=_order)
        if isinstance(stream, list) and in_any_order(test, name)
        else stream
        for name, stream in streams_of(test, run).items()
    }


def find_variation(test: Test, first: Completed, reruns: Sequence[Completed]) -> Variation:
    """Of a program that reads a clock, the first two reruns had the same made-up one."""
    found = Variation()
    if not reruns:
        return found
    base, others = ordered_streams(test, first), [ordered_streams(test, run) for run in reruns]
    found.changing_names = [name for name in base if any(name not in each for each in others)]
    others = [under_names(each, base, found.changing_names) for each in others]
    twins = (reruns[0], reruns[1]) if first.reads_clock else (first, reruns[0])
    cause = "under another clock" if first.reads_clock else "again"
    if any(each.keys() != base.keys() for each in others):
        found.doubt = f"the serial reference writes other files when it runs {cause}; {_LEAVE_OUT}"
        return found
    for name, stream in base.items():
        samples = [each[name] for each in others]
        pair = samples[:2] if first.reads_clock else [stream, samples[0]]
        if any(_size(sample) != _size(stream) for sample in samples) or name == STATUS:
            if other := next((sample for sample in samples if sample != stream), None):
                found.differences = _differences(stream, other)
            if any(sample != stream for sample in samples):
                what = "it" if name == STATUS else "its length"
                found.doubt = (
                    f"{name}: {what} changes when the serial reference runs {cause}; {_LEAVE_OUT}"
                )
        elif not _repeats(pair[0], pair[1], *twins):
            found.differences = _differences(pair[0], pair[1])
            found.doubt = (
                f"{name}: the serial reference differs from itself, and neither by the clock nor "
                f"by its process id; seed its random numbers alike, or {_LEAVE_OUT}"
            )
        else:
            _add_masks(found, name, stream, samples)
        if found.doubt:
            break
    return found


def _add_masks(found: Variation, name: str, stream: Stream, samples: Sequence[Stream]) -> None:
    if isinstance(stream, list):
        texts = [sample for sample in samples if isinstance(sample, list)]
        found.lines[name] = {
            place: LineMask.of(line, others)
            for place, (line, *others) in enumerate(zip(stream, *texts, strict=True))
            if any(other != line for other in others)
        }
    elif stream.content is not None:
        contents = [each.content or b"" for each in samples if isinstance(each, WrittenFile)]
        found.words[name] = {w for each in contents for w in differing_words(stream.content, each)}


def _repeats(one: Stream, other: Stream, one_run: Completed, other_run: Completed) -> bool:
    if not (isinstance(one, list) and isinstance(other, list)):
        return one == other
    return all(
        a == b or differ_by_process(a, b, one_run.process_ids, other_run.process_ids)
        for a, b in zip(one, other, strict=True)
    )


def _size(stream: Stream) -> object:
    if isinstance(stream, list):
        return len(stream)
    return stream.digest if stream.content is None else ("bytes", len(stream.content))


def _differences(one: Stream, other: Stream) -> Differences | None:
    is_text = isinstance(one, list) and isinstance(other, list)
    return compare_in_order(one, other) if is_text else None  # type: ignore[arg-type]


def _order(line: str) -> tuple[str, list[float], list[float]]:
    """Integers first, as they more often tell which rank or step a line is about."""
    numbers = NUMBER.findall(line)
    integers = [as_number(text) for text in numbers if INTEGER.fullmatch(text)]
    return re.sub(r"\W", "", outline(line)), integers, list(map(as_number, numbers))
