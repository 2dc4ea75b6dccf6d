"""Joins the shards of one run into an ordinary results file, and ends as lit would have."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw

from offlit.base.errors import UsageError
from offlit.base.outputs import JUNIT, RESULTS, SHARD, Output, check_outputs
from offlit.base.terminal import say
from offlit.base.writing import is_stream
from offlit.results.ending import allows_unexpected_pass, conclude, problem_of_stored_run
from offlit.results.format import FORMAT, Shard
from offlit.results.junit import junit_file
from offlit.results.read import ResultsFile, decode_results, read_json_text, read_results
from offlit.results.shards import MAX_SHARDS, ranges

_MERGED = "merged from"


@dataclass(frozen=True)
class ShardFile:
    shard: Shard
    file: ResultsFile
    # Its JSON goes to the merged file as it is, with the keys that a later offlit has added.
    stored: dict[str, Raw]

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def unfinished(self) -> int:
        return self.shard.jobs - len(self.file.results)

    def stored_results(self) -> list[Raw]:
        return msgspec.json.decode(self.stored["results"], type=list[Raw])

    def stored_tests(self) -> dict[str, Raw]:
        return msgspec.json.decode(self.stored.get("tests", b"{}"), type=dict[str, Raw])


def read_shard(path: Path) -> ShardFile:
    text = read_json_text(path)
    file = decode_results(path, text)
    shard, done = file.header.shard, file.results
    if not shard:
        raise UsageError(f"{path}: is no shard, as its run had no --num-shards")
    if not shard.fingerprint:
        raise UsageError(f"{path}: is a damaged shard: it lacks its fingerprint")
    if not 1 <= shard.number <= shard.count <= MAX_SHARDS or len(done) > shard.jobs:
        raise UsageError(
            f"{path}: is a damaged shard: {shard}, with {len(done)} of {shard.jobs} jobs"
        )
    return ShardFile(shard, file, msgspec.json.decode(text, type=dict[str, Raw]))


def find_shards(paths: Sequence[Path], output: Path) -> list[ShardFile]:
    """A folder stands for the .json files below it, less the output of an earlier merge."""
    found: dict[Path, Path] = {}
    for path in paths:
        inside = sorted(path.rglob("[!.]*.[jJ][sS][oO][nN]")) if path.is_dir() else [path]
        found |= {each.resolve(): each for each in inside}
    if output.resolve() in found and _is_merged(output):
        del found[output.resolve()]
    if not found:
        raise UsageError(f"there is no shard in {', '.join(map(str, paths))}")
    return [read_shard(path) for path in found.values()]


def _is_merged(path: Path) -> bool:
    return any(notice.startswith(_MERGED) for notice in read_results(path).header.notices)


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
    gap = _gap(chosen)
    jobs = [
        (result.name, result, text)
        for each in chosen
        for result, text in zip(each.file.results, each.stored_results(), strict=True)
    ]
    jobs.sort(key=itemgetter(0))
    for (name, _, _), (following, _, _) in pairwise(jobs):
        if name == following:
            raise UsageError(f"mismatched shards: more than one has the job {name}")
    records = [result for _, result, _ in jobs]
    tests = {name: text for each in chosen for name, text in each.stored_tests().items()}
    Output(results, RESULTS).write(
        _pieces(_joined(chosen, gap), tests, [text for _, _, text in jobs])
    )
    parameters = chosen[0].file.header.parameters
    if junit:
        problem = problem_of_stored_run(records, parameters, gap)
        Output(junit, JUNIT).write(junit_file(records, allows_unexpected_pass(parameters), problem))
    return conclude(records, results, parameters, gap)


def check_merge_outputs(results: Path | None, junit: Path | None) -> None:
    """After `--results shards/*.json`, the file to write is a shard that is no input."""
    for output in filter(None, (results, junit)):
        if output.is_file() and not is_stream(output) and SHARD.recognises(output):
            raise UsageError(f"{output} is one of the shards; name another file to write")
    check_outputs([(results, RESULTS), (junit, JUNIT)])


def _one_of_each(files: Sequence[ShardFile]) -> list[ShardFile]:
    """A repeat replaces an attempt that was cut short. To pick among others could hide a fault."""
    chosen, duplicates = [], []
    in_order = sorted(files, key=lambda file: (file.shard.number, file.unfinished))
    for _, (best, *others) in groupby(in_order, lambda file: file.shard.number):
        chosen.append(best)
        for other in others:
            twins = f"{best.path} and {other.path} are both {best.shard}"
            if _content(other) == _content(best):
                say("warning", f"duplicate: {twins}, and the same; it counts once")
            elif other.unfinished:
                say("warning", f"duplicate: {twins}; the second is incomplete, and is left out")
            else:
                duplicates.append(f"  {twins}")
    if duplicates:
        raise UsageError("\n".join(["duplicate shards; keep one of each:", *duplicates]))
    return chosen


def _content(each: ShardFile) -> object:
    return each.file.header, each.file.tests, each.file.results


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
    """All but the bulk. The fingerprint vouches that the first shard's targets stand for all."""
    headers = [each.file.header for each in files]
    keys = files[0].stored
    first = {k: keys[k] for k in keys if k not in ("shard", "tests", "results")}
    notices = [notice for header in headers for notice in header.notices]
    notices += [f"{_MERGED} {len(files)} of {files[0].shard.count} shards", *filter(None, [gap])]
    suite = sorted({name for header in headers for name in header.suite or ()})
    return {
        "format": FORMAT,
        "offlit": headers[0].offlit,
        **first,
        "started": min(header.started for header in headers),
        "finished": max(header.finished for header in headers),
        "complete": not gap,
        "parameters": {n: v for n, v in headers[0].parameters.items() if n != "results"},
        "notices": list(dict.fromkeys(notices)),
        **({"suite": suite} if suite else {}),
    }


def _pieces(
    keys: dict[str, Any], tests: dict[str, Raw], results: Sequence[Raw]
) -> Iterator[str | bytes | memoryview]:
    yield "{"
    for key, value in keys.items():
        yield f"\n {json.dumps(key)}: "
        yield memoryview(value) if isinstance(value, Raw) else json.dumps(value)
        yield ","
    yield '\n "tests": {'
    for number, name in enumerate(sorted(tests)):
        yield f"{',' if number else ''}\n  {json.dumps(name)}: "
        yield memoryview(tests[name])
    yield '\n },\n "results": ['
    for number, text in enumerate(results):
        yield b",\n  " if number else b"\n  "
        yield memoryview(text)
    yield "\n ]\n}\n"
