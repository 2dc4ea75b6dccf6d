"""A comparison for scripts. Keys may be added within a format; none is taken away."""

from collections import Counter
from typing import Any

import msgspec

from offlit.engine.records import Record
from offlit.reports.compare.account import grouped_changes
from offlit.reports.compare.changes import ChangeKind
from offlit.reports.compare.comparison import Change, Comparison, PairComparison
from offlit.reports.compare.pairing import ComparedColumn
from offlit.results.read import ResultsFile, encodable

COMPARISON_FORMAT = 1


def as_json(comparison: Comparison) -> bytes:
    counts = Counter(change.kind for change in comparison.changes())
    document = {
        "comparison_format": COMPARISON_FORMAT,
        "failed": bool(comparison.failures()),
        "counts": {kind.value: counts[kind] for kind in ChangeKind},
        "warnings": [*map(encodable, comparison.warnings)],
        "old": _file(comparison.old),
        "new": _file(comparison.new),
        "environment": comparison.environment,
        "changed_tests": sorted(comparison.changed_tests),
        "pairs": [*map(_pair, comparison.pairs)],
        "changes": [
            _change(change, number)
            for _, by_pair in grouped_changes(comparison)
            for number, changes in by_pair.items()
            for change in changes
        ],
    }
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def _file(file: ResultsFile) -> dict[str, Any]:
    header = file.header
    path = encodable(str(file.path))
    return {"path": path, "started": header.started, "complete": not file.gaps()}


def _pair(pair: PairComparison) -> dict[str, Any]:
    return {
        "old": pair.old and _column(pair.old),
        "new": pair.new and _column(pair.new),
        "simulated_against_real": pair.is_simulated_against_real,
        "unchanged": {verdict.value: count for verdict, count in pair.unchanged.items()},
        "passing_areas": pair.passing_areas(),
        "environment": pair.environment,
        "slowdowns": pair.slowdowns,
    }


def _column(column: ComparedColumn) -> dict[str, str]:
    return {
        "toolchain": column.toolchain_name,
        "version": column.toolchain.version,
        "device": column.device_name,
        "kind": column.device.kind,
    }


def _change(change: Change, pair_number: int) -> dict[str, Any]:
    return {
        "kind": change.kind,
        "pair": pair_number,
        "test": change.test,
        "opt": change.opt,
        "fails": change.fails,
        "silent_wrong_result": change.is_silent,
        "source_changed": change.source_changed,
        "old": change.old and _result(change.old),
        "new": change.new and _result(change.new),
    }


def _result(result: Record) -> dict[str, Any]:
    return {"verdict": result.verdict, "outcome": result.outcome, "message": result.message}
