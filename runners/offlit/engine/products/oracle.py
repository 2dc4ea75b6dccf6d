"""Holds all that a run produced against what is right. Pure."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice, zip_longest
from pathlib import Path

from offlit.base.process import Command, Completed, WrittenFile
from offlit.engine.products.masks import MASK, may_be_a_timer_out_of_range
from offlit.engine.products.rounding import Rounding, differing_words, explains_words
from offlit.engine.products.streams import (
    STATUS,
    STDERR,
    STDOUT,
    Stream,
    is_ignored_file,
    under_names,
)
from offlit.engine.products.variation import (
    Variation,
    find_variation,
    in_any_order,
    ordered_streams,
)
from offlit.engine.reference import Reference
from offlit.portable.supervision import Ending
from offlit.portable.written import KEPT_BYTES
from offlit.suite.header import Test
from offlit.verdicts.differences import (
    SHOWN_LINES,
    Differences,
    LineDifference,
    compare_in_any_order,
    compare_in_order,
)
from offlit.verdicts.kinds import Finding, Verdict, cannot_tell
from offlit.verdicts.tolerance import NUMBER

_ANOTHER_ORACLE = "judge it with --self-checking, if it checks its own results"
_CLOCK = re.compile(
    r"\b(omp_get_wtime|mpi_wtime|clock|clock_gettime|gettimeofday|time|cpu_time|system_clock"
    r"|date_and_time|\w+_clock::now)\s*\(",
    re.IGNORECASE,
)
# A program without any of these has no way to say that it failed.
_CAN_TELL = re.compile(
    r"print|put[sc]|write|open|\bc(out|err|log)\b|perror|assert|abort|exit|\bstop\b|throw|trap|raise"
    r"|\breturn\b(?!\s*\(?\s*0?\s*\)?\s*;)|#\s*include\s*\"",
    re.IGNORECASE,
)


class Oracle:
    """The right run is the serial reference, unless the test brings another."""

    def __init__(self, test: Test, reference: Reference | None) -> None:
        self._test = test
        self._reference = reference
        given = Completed(
            Command((), Path()), Ending.EXITED, 0, test.expected_output or b"", b"", 0
        )
        serial = reference.run if reference and test.uses_reference else None
        self.right = test.agreed_run or serial or given

    @property
    def is_unsteady(self) -> bool:
        return bool(self._variation.doubt)

    def gap(self) -> Finding | None:
        """Why a run that matches it has not been shown to be right."""
        test = self._test
        if not test.judged_whole or test.checks_itself:
            return None
        if outside := [f for f in self.right.files_elsewhere if not is_ignored_file(test, f)]:
            return cannot_tell(
                f"it writes {outside[0]}, outside its folder, where runs overwrite each other; "
                "give it a relative name, or leave it out with --ignore-file"
            )
        if self._is_blank:
            unfiltered = replace(test, ignored_lines=(), ignored_files=())
            if not Oracle(unfiltered, self._reference)._is_blank:
                return cannot_tell("all that it writes is left out, so nothing is left to compare")
            if not (test.stderr or _CAN_TELL.search(test.text)):
                return cannot_tell(
                    "it writes nothing and cannot fail, so there is nothing to compare"
                )
        masks = (self.masked_lines, *self._variation.words.values())
        if any(masks) and not self._has_numbers_left:
            return cannot_tell(
                "every number that it writes changes with the clock or the process, so no result "
                f"is left to compare; {_ANOTHER_ORACLE}"
            )
        return None

    def judge(self, run: Completed) -> Finding | None:
        """None when it equals the right run. A difference comes before a doubt."""
        if self.is_unsteady:
            return cannot_tell(self._variation.doubt, self._variation.differences)
        actual = self._prepared(run)
        findings = {
            name: finding
            for name in self._expected | actual
            if (finding := self._judge_stream(name, self._expected.get(name), actual.get(name)))
        }
        wrong = [name for name, each in findings.items() if each.verdict is Verdict.WRONG_RESULT]
        if not wrong:
            return next(iter(findings.values()), None)
        first = findings[wrong[0]]
        if wrong[1:]:
            first = replace(first, message=f"{first.message}; also wrong: {', '.join(wrong[1:4])}")
        doubt = self._doubt_about_difference(run)
        return cannot_tell(doubt, first.differences) if doubt else first

    def refutes(self, run: Completed) -> bool:
        """For a witness, where a doubt is no failure."""
        finding = self.judge(run)
        return finding is not None and not finding.is_doubt

    def wrong_streams(self, run: Completed) -> dict[str, Stream | None]:
        """Those that differ from the right run's, with timings masked. None for a missing file."""
        actual = self._prepared(run)
        return {
            name: actual.get(name)
            for name in self._expected | actual
            if self._judge_stream(name, self._expected.get(name), actual.get(name))
        }

    def differing_lines(self, run: Completed) -> list[str]:
        """As the run has them. Never empty, so that nothing is concluded from no lines."""
        lines = []
        for name, actual in self._prepared(run).items():
            expected = self._expected.get(name)
            if isinstance(expected, list) and isinstance(actual, list):
                if len(expected) != len(actual):
                    lines += sorted(set(expected) ^ set(actual))
                else:
                    lines += [right for _, right in self._pairs(expected, actual)]
            elif expected != actual:
                lines.append("")
        return lines or [""]

    @cached_property
    def masked_lines(self) -> list[str]:
        return [
            line
            for name, masks in self._variation.lines.items()
            if masks and isinstance(stream := self._expected.get(name), list)
            for line in stream
            if MASK in line
        ]

    @property
    def masked_files(self) -> list[str]:
        return [name for name, words in self._variation.words.items() if words]

    @cached_property
    def _variation(self) -> Variation:
        reference, test = self._reference, self._test
        if not (reference and reference.run and test.judged_whole) or test.checks_itself:
            return Variation()
        found = find_variation(test, reference.run, reference.reruns)
        if test.compares_all:
            return found
        # Given output needs no reference, but can take its masks if it has the same lines.
        counts = {len(ordered_streams(test, r)[STDOUT]) for r in (reference.run, self.right)}  # type: ignore[arg-type]
        return found if len(counts) == 1 and not found.doubt else Variation()

    @cached_property
    def _expected(self) -> dict[str, Stream]:
        return self._masked(self._named_alike(self.right))

    def _prepared(self, run: Completed) -> dict[str, Stream]:
        streams = self._masked(self._named_alike(run))
        invocation = self._test.invocation
        if invocation.prefix == invocation.host_prefix:
            return streams
        # A profiler writes files of its own.
        return {name: stream for name, stream in streams.items() if name in self._expected}

    def _named_alike(self, run: Completed) -> dict[str, Stream]:
        streams, changing = ordered_streams(self._test, run), self._variation.changing_names
        if not (changing and self._reference and self._reference.run):
            return streams
        return under_names(streams, ordered_streams(self._test, self._reference.run), changing)

    def _masked(self, streams: dict[str, Stream]) -> dict[str, Stream]:
        for name, masks in self._variation.lines.items():
            if masks and isinstance(lines := streams.get(name), list):
                streams[name] = [masks[n].hide(x) if n in masks else x for n, x in enumerate(lines)]
        return streams

    def _judge_stream(
        self, name: str, expected: Stream | None, actual: Stream | None
    ) -> Finding | None:
        if expected == actual:
            return None
        if expected is None or actual is None:
            row = LineDifference(None, *(None if s is None else name for s in (expected, actual)))
            fate = (
                "was not written" if actual is None else "is one that the reference does not write"
            )
            counts = (int(expected is not None), int(actual is not None))
            return _wrong(f"the {name} {fate}", Differences(1, 1, *counts, (row,)))
        if isinstance(expected, list) and isinstance(actual, list):
            return self._judge_text(name, expected, actual)
        if isinstance(expected, WrittenFile) and isinstance(actual, WrittenFile):
            return self._judge_binary(name, expected, actual)
        kinds = ["text" if isinstance(s, list) else "binary or huge" for s in (expected, actual)]
        return _wrong(f"{name}: it is of another kind", compare_in_order(kinds[:1], kinds[1:]))

    def _judge_text(self, name: str, expected: list[str], actual: list[str]) -> Finding | None:
        test = self._test
        # Threads need not keep their messages in order.
        if name == STDERR and Counter(expected) == Counter(actual):
            return None
        compare = compare_in_any_order if in_any_order(test, name) else compare_in_order
        differences = compare(expected, actual, test.tolerance.lines_agree)
        if not differences:
            return None
        if name == STATUS:
            return _wrong(f"the exit status is {actual[0]}, and not {expected[0]}", differences)
        where = "" if name == STDOUT else f"{name}: "
        if test.judged_whole and (doubt := self._doubt_about_text(expected, actual)):
            return cannot_tell(where + doubt, differences)
        return _wrong(where + differences.summary(), differences)

    def _doubt_about_text(self, expected: list[str], actual: list[str]) -> str | None:
        if len(expected) != len(actual):
            return None
        if all(may_be_a_timer_out_of_range(*pair) for pair in self._pairs(expected, actual)):
            return "a value that changes with the clock is infinite, or too wide for its format"
        tolerance, largest = self._test.tolerance, 0.0
        for pair in self._pairs(expected, actual):
            largest = max(largest, *self._rounding.shares(*pair))
            if largest == math.inf:
                return None
        if largest < 1 and not tolerance:
            return (
                f"real numbers differ by at most {largest:.1e} of their values, as reordered sums "
                "or another libm may make them; if that much is right, allow it with --rtol"
            )
        if largest == 1 and not tolerance.absolute:
            return (
                "real numbers differ that are tiny beside the program's other data. They may be "
                "residuals of rounding, or wrong results of a small scale"
            )
        return None

    def _judge_binary(
        self, name: str, expected: WrittenFile, actual: WrittenFile
    ) -> Finding | None:
        left, right = expected.content, actual.content
        if expected.digest == actual.digest:
            return None
        if left is None or right is None:
            return cannot_tell(
                f"{name}: it differs, and beyond {KEPT_BYTES >> 20} MiB of files offlit does not "
                "look whether rounding explains that"
            )
        if len(left) != len(right):
            sizes = compare_in_order([f"{len(left)} bytes"], [f"{len(right)} bytes"])
            return _wrong(f"{name}: its size differs", sizes)
        masked = self._variation.words.get(name, set())
        words = [word for word in differing_words(left, right) if word not in masked]
        if not words:
            return None
        rows = tuple(
            LineDifference(
                None, *(f"byte {4 * w}: {s[4 * w :][:4].hex(' ')}" for s in (left, right))
            )
            for w in islice(words, SHOWN_LINES)
        )
        total = math.ceil(len(left) / 4)
        differences = Differences(len(words), len(words), total, total, rows)
        if explains_words(left, right, words):
            doubt = "it differs only in what may be the last bits of real numbers"
            return cannot_tell(f"{name}: {doubt}", differences)
        return _wrong(f"{name}: {len(words)} of its {total} 4-byte words differ", differences)

    def _doubt_about_difference(self, run: Completed) -> str | None:
        test, reference = self._test, self._reference
        if not test.compares_all:
            return None
        if self.right.status and run.succeeded:
            return (
                f"it succeeds on the device, and its serial build exits with {self.right.status}; "
                f"{_ANOTHER_ORACLE}"
            )
        serial = reference.run if reference else None
        if serial and not serial.process_ids and _CLOCK.search(test.text):
            return (
                "it reads a clock, and without the tracer its timings cannot be told from results"
            )
        return None

    def _pairs(self, expected: list[str], actual: list[str]) -> Iterator[tuple[str, str]]:
        agree = self._test.tolerance.lines_agree
        return (pair for pair in zip_longest(expected, actual, fillvalue="") if not agree(*pair))

    @cached_property
    def _rounding(self) -> Rounding:
        return Rounding.of(self._test.text, self._expected_lines)

    @property
    def _expected_lines(self) -> Iterator[str]:
        for name, stream in self._expected.items():
            if isinstance(stream, list) and name != STATUS:
                yield from stream

    @property
    def _is_blank(self) -> bool:
        is_binary = any(isinstance(each, WrittenFile) for each in self._expected.values())
        return not (is_binary or any(map(str.strip, self._expected_lines)))

    @property
    def _has_numbers_left(self) -> bool:
        return any(map(NUMBER.search, self._expected_lines)) or any(
            file.content is None or len(file.content) > 4 * len(self._variation.words.get(name, ()))
            for name, file in self._expected.items()
            if isinstance(file, WrittenFile)
        )


def agreeing_with(test: Test, run: Completed) -> Test:
    """The test, with that run as its oracle."""
    return replace(test, expected_output=run.stdout, agreed_run=run)


def _wrong(message: str, differences: Differences | None) -> Finding:
    return Finding(Verdict.WRONG_RESULT, message, differences=differences)
