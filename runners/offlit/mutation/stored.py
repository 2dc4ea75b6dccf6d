"""The results file of `offlit mutate`, and the reuse of its evidence."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from offlit import __version__
from offlit.base.errors import UsageError
from offlit.mutation.attempts import Attempt, Workshop
from offlit.mutation.examination import Examined, FaultResult, NotRunError
from offlit.mutation.faults import Fault
from offlit.mutation.report import count_fates
from offlit.mutation.targets import Configuration
from offlit.portable import MALFORMED
from offlit.verdicts.kinds import Verdict

FORMAT = 1
_CONTENT = "mutation"
_ORIGINAL = ""
# By the digests of the test and of the mutant, and the name of the configuration.
Remembered = Mapping[tuple[str, str, str], Attempt]


class ResumedEvidence:
    """What an earlier run found; the rest comes from the workshop, if there is one."""

    def __init__(self, remembered: Remembered, code: str, workshop: Workshop | None) -> None:
        self._remembered = remembered
        self._code = code
        self._workshop = workshop

    def try_original(self, configuration: Configuration) -> Attempt:
        earlier = self._earlier(_ORIGINAL, configuration)
        return earlier or self._open_workshop().try_original(configuration)

    def try_mutant(self, fault: Fault, configuration: Configuration, original: Attempt) -> Attempt:
        earlier = self._earlier(fault.digest, configuration)
        return earlier or self._open_workshop().try_mutant(fault, configuration, original)

    def _earlier(self, mutant: str, configuration: Configuration) -> Attempt | None:
        attempt = self._remembered.get((self._code, mutant, configuration.name))
        # An error was the machine's or the simulator's, which may be mended by now.
        return None if attempt and attempt.verdict is Verdict.ERROR and self._workshop else attempt

    def _open_workshop(self) -> Workshop:
        if not self._workshop:
            raise NotRunError
        return self._workshop


def document(
    examined: Sequence[Examined], codes: Mapping[str, str], parameters: Mapping[str, Any]
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "content": _CONTENT,
        "offlit": __version__,
        "parameters": dict(parameters),
        "totals": count_fates(examined),
        "tests": {
            each.test: {
                "code": codes[each.test],
                "standing": each.standing,
                "nearness": None if each.nearness is None else each.nearness.label,
                "attempts": list(map(asdict, each.originals)),
                "faults": list(map(_fault_entry, each.results)),
            }
            for each in examined
        },
    }


def files_in(paths: Sequence[Path]) -> list[Path]:
    groups = (sorted(path.glob("[!.]*.json")) if path.is_dir() else [path] for path in paths)
    return [file for group in groups for file in group]


def read_remembered(files: Sequence[Path]) -> Remembered:
    """Later files win. Raises UsageError."""
    remembered: dict[tuple[str, str, str], Attempt] = {}
    for file in files:
        try:
            stored = json.loads(file.read_bytes())
            if stored["content"] != _CONTENT:
                raise ValueError
            if stored["format"] != FORMAT:
                raise UsageError(f"{file}: has format {stored['format']}; this reads {FORMAT} only")
            remembered.update(_attempts_in(stored["tests"]))
        except OSError as error:
            raise UsageError(f"{file}: cannot be read: {error.strerror}") from None
        except MALFORMED:
            raise UsageError(f"{file}: is not a results file of `offlit mutate`") from None
    return remembered


def _fault_entry(result: FaultResult) -> dict[str, Any]:
    fault = result.fault
    return {
        "id": fault.id,
        "kind": fault.kind,
        "description": fault.description,
        "file": fault.outline.name,
        "line": fault.line,
        "nearness": fault.nearness.label,
        "mutant": fault.digest,
        "fate": result.fate,
        "reason": result.reason,
        "attempts": list(map(asdict, result.attempts)),
    }


def _attempts_in(tests: Mapping[str, Any]) -> Iterator[tuple[tuple[str, str, str], Attempt]]:
    for test in tests.values():
        for holder in (test, *test["faults"]):
            for each in holder["attempts"]:
                attempt = Attempt(
                    str(each["configuration"]),
                    Verdict(each["verdict"]),
                    str(each["message"]),
                    float(each["run_seconds"]),
                    each["is_same_program"] is True,
                )
                yield (
                    (test["code"], holder.get("mutant", _ORIGINAL), attempt.configuration),
                    attempt,
                )
