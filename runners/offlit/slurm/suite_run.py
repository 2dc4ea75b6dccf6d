"""A run of the suite as a job array, with one of lit's shards in each task."""

import os
import shlex
import sys
import uuid
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.terminal import printable, say
from offlit.results.merge import ShardFile, merge, mismatches, read_shard
from offlit.results.shards import ranges
from offlit.slurm.array import CORES, TASK, JobArray, Site
from offlit.slurm.run_arguments import check_run_arguments

PURPOSE = "slurm"
RESULTS = "results.json"
_DONE = "done"
_LOG_TAIL_BYTES = 16 << 10


@dataclass(frozen=True)
class _Standing:
    number: int
    state: str
    note: str = ""
    needs_rerun: bool = False
    file: ShardFile | None = None


def submit(folder: Path, shards: int, site: Site, run_arguments: Sequence[str]) -> JobArray:
    check_run_arguments(run_arguments)
    command = [
        *(sys.executable, "-P", "-m", "offlit", "run", "-v"),
        f"--workers={CORES}",
        f"--num-shards={shards}",
        f"--run-shard={TASK}",
        f"-Dresults={_shard_path(folder.absolute(), TASK)}",
        f"-Drun_id={uuid.uuid4()}",
        *run_arguments,
    ]
    array = JobArray.start(folder, PURPOSE, shards, command, site)
    print(f"Submitted {_shards(array.tasks)} as job {array.jobs[-1]}.", flush=True)
    return array


def resubmit(array: JobArray, also: Collection[int], changes: Site) -> None:
    if unknown := [number for number in also if number not in array.tasks]:
        raise UsageError(f"there is no {_shards(unknown)}: the run has {len(array.tasks)}")
    survey = _survey(array)
    wanted = sorted({*also, *(each.number for each in survey if each.needs_rerun)})
    if not wanted:
        print("No shard needs to be submitted again.", flush=True)
        return
    ended = [e.file.path for e in survey if e.file and not e.needs_rerun and e.number in also]
    with _setting_aside(ended):
        array.submit(wanted, changes)
    print(f"Submitted {_shards(wanted)} as job {array.jobs[-1]}.", flush=True)


@contextmanager
def _setting_aside(paths: Sequence[Path]) -> Iterator[None]:
    """If a repeat died, the attempt before it would be taken for its result."""
    moved = {}
    try:
        for path in paths:
            try:
                moved[path] = path.replace(path.with_name(f"{path.name}.earlier"))
            except OSError as error:
                raise UsageError(f"{path}: cannot be set aside: {error.strerror}") from None
        yield
    except UsageError:
        for path, aside in moved.items():
            aside.replace(path)
        raise


def status(array: JobArray) -> int:
    """0 once every shard is done, whatever the verdicts."""
    survey = _survey(array)
    _show(array, survey)
    if all(each.state == _DONE for each in survey):
        print(f"Next: offlit slurm merge {_spelt(array)}")
        return 0
    return 1


def collect(array: JobArray, results: Path | None, junit: Path | None) -> int:
    """Merges what there is."""
    survey = _survey(array)
    if any(each.state != _DONE for each in survey):
        _show(array, survey)
    files = [each.file for each in survey if each.file]
    if not files:
        say("error", "no shard has results to merge")
        return 1
    return merge(files, results or array.folder / RESULTS, junit)


def _survey(array: JobArray) -> list[_Standing]:
    # The queue first: a shard that ends between the two looks must not count as missing.
    queued = array.queued()
    files: dict[int, ShardFile] = {}
    damage = {}
    for number in array.tasks:
        path = _shard_path(array.folder, str(number))
        if number in queued or not path.exists():
            continue
        try:
            file = read_shard(path)
            if (file.shard.number, file.shard.count) != (number, len(array.tasks)):
                raise UsageError(f"{path}: holds {file.shard}")
            files[number] = file
        except UsageError as error:
            damage[number] = str(error)
    strangers = mismatches(list(files.values()))

    def standing(number: int) -> _Standing:
        if number in queued:
            return _Standing(number, queued[number])
        if number in damage:
            return _Standing(number, "unreadable", damage[number], needs_rerun=True)
        if not (file := files.get(number)):
            return _Standing(number, "missing", _last_words(array.log(number)), needs_rerun=True)
        if file.unfinished:
            note = f"{file.unfinished} of {file.shard.jobs} jobs did not finish"
            return _Standing(number, "incomplete", note, needs_rerun=True, file=file)
        if file.path in strangers:
            return _Standing(number, "mismatched", strangers[file.path], file=file)
        return _Standing(number, _DONE, file=file)

    return list(map(standing, array.tasks))


def _show(array: JobArray, survey: Sequence[_Standing]) -> None:
    by_state = sorted(survey, key=lambda each: (each.state, each.note))
    for (state, note), group in groupby(by_state, lambda each: (each.state, each.note)):
        line = f"{_shards([each.number for each in group])}: {state}"
        print(printable(f"{line}: {note}" if note else line))
    mismatched = ranges(each.number for each in survey if each.state == "mismatched")
    if mismatched or any(each.needs_rerun for each in survey):
        print(printable(f"Logs: {array.folder / 'logs'}"))
        also = f" --also {mismatched}" if mismatched else ""
        print(f"Next: offlit slurm resubmit {_spelt(array)}{also}")
    sys.stdout.flush()


def _last_words(log: Path | None) -> str:
    if not log:
        return "it left the queue without a log"
    try:
        with log.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _LOG_TAIL_BYTES))
            lines = file.read().decode(errors="replace").strip().splitlines()
    except OSError as error:
        return f"its log cannot be read: {error.strerror}"
    errors = [line for line in lines if "error:" in line]
    return (errors or lines or ["its log is empty"])[-1][:400]


def _shard_path(folder: Path, number: str) -> Path:
    return folder / "shards" / f"{number}.json"


def _shards(numbers: Collection[int]) -> str:
    return f"shard{'s' if len(numbers) > 1 else ''} {ranges(numbers)}"


def _spelt(array: JobArray) -> str:
    return printable(shlex.quote(str(array.folder)))
