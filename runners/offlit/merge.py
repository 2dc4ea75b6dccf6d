"""Joins the shards of one run into an ordinary results file, and ends as lit would have."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec

from offlit.ending import closing_report, is_build_only, why_evidence_is_lacking
from offlit.errors import UsageError
from offlit.junit import junit_file
from offlit.outputs import JUNIT, RESULTS, Output, check_outputs
from offlit.records import Record
from offlit.results import write_results
from offlit.results_file import read_document, read_results
from offlit.shards import MAX_SHARDS, Shard, ranges
from offlit.summary import fails_run, printable, say
from offlit.writing import is_stream

_MERGED = "merged from"
_RECORD_KEYS = [each.name for each in fields(Record)]


@dataclass(frozen=True)
class ShardFile:
    path: Path
    shard: Shard
    document: dict[str, Any]
    records: list[Record]

    @property
    def unfinished(self) -> int:
        return self.shard.jobs - len(self.records)


def read_shard(path: Path) -> ShardFile:
    document = read_document(path)
    if "shard" not in document:
        raise UsageError(f"{path}: is no shard, as its run had no --num-shards")
    try:
        shard = msgspec.convert(document["shard"], Shard)
        records = [
            Record.from_json({key: result[key] for key in _RECORD_KEYS if key in result})
            for result in document["results"]
        ]
    except (msgspec.ValidationError, KeyError, TypeError) as error:
        raise UsageError(f"{path}: is a damaged shard: {error}") from None
    if not 1 <= shard.number <= shard.count <= MAX_SHARDS or len(records) > shard.jobs:
        raise UsageError(
            f"{path}: is a damaged shard: {shard}, with {len(records)} of {shard.jobs} jobs"
        )
    return ShardFile(path, shard, document, records)


def find_shards(paths: Sequence[Path], output: Path) -> list[ShardFile]:
    """A folder stands for the .json files below it, less the output of an earlier merge."""
    found: dict[Path, Path] = {}
    for path in paths:
        inside = sorted(path.rglob("[!.]*.[jJ][sS][oO][nN]")) if path.is_dir() else [path]
        found |= {each.resolve(): each for each in inside}
    if output.resolve() in found and _is_merged(read_document(output)):
        del found[output.resolve()]
    if not found:
        raise UsageError(f"there is no shard in {', '.join(map(str, paths))}")
    return [read_shard(path) for path in found.values()]


def _is_merged(document: dict[str, Any]) -> bool:
    return any(notice.startswith(_MERGED) for notice in document.get("notices", ()))


def mismatches(files: Sequence[ShardFile]) -> dict[Path, str]:
    """The files that are not of the same run as most, and how they differ."""

    def run_of(file: ShardFile) -> object:
        return file.shard.count, frozenset(file.shard.fingerprint.items())

    sizes = Counter(map(run_of, files))
    typical = max(files, key=lambda file: sizes[run_of(file)], default=None)
    return {
        file.path: f"differs from {typical.path} in: {', '.join(aspects)}"
        for file in files
        if typical and (aspects := file.shard.differs_from(typical.shard))
    }


def merge(files: Sequence[ShardFile], results: Path, junit: Path | None) -> int:
    """Returns lit's exit status. Shards that contradict each other raise UsageError."""
    if strangers := mismatches(files):
        lines = [f"  {path} {difference}" for path, difference in strangers.items()]
        raise UsageError("\n".join(["mismatched shards, which are not of one run:", *lines]))
    chosen = _one_of_each(files)
    records = sorted((record for file in chosen for record in file.records), key=lambda r: r.name)
    if twice := [name for name, n in Counter(r.name for r in records).items() if n > 1]:
        raise UsageError(f"mismatched shards: more than one has the job {twice[0]}")
    gap = _gap(chosen)
    document = _joined(chosen, gap)
    parameters = chosen[0].document.get("parameters", {})
    lenient = parameters.get("unexpected_pass") == "allow"
    build_only = is_build_only(parameters.get("device", "").split(","))
    problem = gap or why_evidence_is_lacking(records, build_only)
    write_results(results, document)
    if junit:
        Output(junit, JUNIT).write(junit_file(records, lenient, problem))
    print(closing_report(records, reports_were_shown=False, all_are_in="`offlit report`"))
    print(printable(f"Results: {results}"), flush=True)
    if problem:
        say("error", problem)
    return int(bool(problem) or any(fails_run(record, lenient) for record in records))


def check_merge_outputs(results: Path | None, junit: Path | None) -> None:
    """After `--results shards/*.json`, the file to write is a shard that is no input."""
    for output in filter(None, (results, junit)):
        if _is_shard(output):
            raise UsageError(f"{output} is one of the shards; name another file to write")
    check_outputs([(results, RESULTS), (junit, JUNIT)])


def _is_shard(path: Path) -> bool:
    try:
        return not is_stream(path) and read_results(path).header.shard is not None
    except UsageError:
        return False


def _one_of_each(files: Sequence[ShardFile]) -> list[ShardFile]:
    """A repeat replaces an attempt that was cut short. To pick among others could hide a fault."""
    chosen, duplicates = [], []
    in_order = sorted(files, key=lambda file: (file.shard.number, file.unfinished))
    for _, (best, *others) in groupby(in_order, lambda file: file.shard.number):
        chosen.append(best)
        for other in others:
            twins = f"{best.path} and {other.path} are both {best.shard}"
            if other.document == best.document:
                say("warning", f"duplicate: {twins}, and the same; it counts once")
            elif other.unfinished:
                say("warning", f"duplicate: {twins}; the second is incomplete, and is left out")
            else:
                duplicates.append(f"  {twins}")
    if duplicates:
        raise UsageError("\n".join(["duplicate shards; keep one of each:", *duplicates]))
    return chosen


def _gap(files: Sequence[ShardFile]) -> str | None:
    count = files[0].shard.count
    missing = set(range(1, count + 1)) - {file.shard.number for file in files}
    incomplete = {file.shard.number for file in files if file.unfinished}
    parts = [
        f"{state}: {ranges(numbers)}"
        for state, numbers in (("missing", missing), ("incomplete", incomplete))
        if numbers
    ]
    gaps = "; ".join(parts)
    return f"not all {count} shards are done ({gaps}); run those again" if gaps else None


def _joined(files: Sequence[ShardFile], gap: str | None) -> dict[str, Any]:
    """The fingerprint vouches that the first shard's toolchains and devices stand for all."""
    documents = [file.document for file in files]
    first = documents[0]
    notices = [notice for each in documents for notice in each.get("notices", ())]
    notices += [f"{_MERGED} {len(files)} of {files[0].shard.count} shards", *filter(None, [gap])]
    tests = {name: test for each in documents for name, test in each.get("tests", {}).items()}
    results = [result for each in documents for result in each["results"]]
    return {key: value for key, value in first.items() if key != "shard"} | {
        "started": min(each.get("started", "") for each in documents),
        "finished": max(each.get("finished", "") for each in documents),
        "complete": not gap,
        "parameters": {
            name: value for name, value in first.get("parameters", {}).items() if name != "results"
        },
        "notices": list(dict.fromkeys(notices)),
        "tests": dict(sorted(tests.items())),
        "results": sorted(results, key="{0[test]} {0[toolchain]} {0[device]} {0[opt]}".format),
    }
