"""A Slurm job array that runs any command in numbered tasks, and keeps its state in a folder.

The folder holds job.sh, array.json and logs/. What a task produces, and whether that is good, is
the caller's business.
"""

import json
import os
import re
import shlex
import shutil
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

import msgspec

from offlit.base import process
from offlit.base.errors import UsageError, read_input
from offlit.base.locks import lock_any
from offlit.base.terminal import say
from offlit.base.writing import write_atomically
from offlit.results.shards import ranges

FORMAT = 1
# In a word of the command, these become the task's number, from 1, and its count of cores.
TASK = '\0"$SLURM_ARRAY_TASK_ID"\0'
CORES = '\0"${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}"\0'

_STATE, _SCRIPT, _LOGS, _LOCK = "array.json", "job.sh", "logs", ".lock"
_ANSWER_SECONDS = 300
_LONGEST_PAUSE_SECONDS = 30
_FAILED_POLLS = 10


@dataclass(frozen=True)
class Site:
    sbatch_options: tuple[str, ...] = ()
    # Shell lines that come before the command, such as `module load`.
    setup: tuple[str, ...] = ()
    # The most tasks that may run at a time.
    at_once: int | None = None


@dataclass(frozen=True)
class SubmittedArray:
    job: int
    cluster: str
    tasks: tuple[int, ...]


@dataclass
class _State:
    format: int
    # Names the command that owns the folder, so that another does not misread it.
    purpose: str
    count: int
    site: Site
    submissions: list[SubmittedArray] = field(default_factory=list)


class JobArray:
    """Every method raises UsageError for what the folder or Slurm refuses."""

    def __init__(self, folder: Path, purpose: str) -> None:
        """Opens one that `start` made."""
        self.folder = folder.absolute()
        self._purpose = purpose
        self._state = self._read_state()

    @classmethod
    def start(
        cls, folder: Path, purpose: str, count: int, command: Sequence[str], site: Site
    ) -> "JobArray":
        """Submits all the tasks. They run in the current folder."""
        if "\\" in str(folder.absolute()):
            raise UsageError(f"{folder.absolute()}: Slurm cannot log to a path with a backslash")
        with _writing_in(folder):
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.iterdir()):
                raise UsageError(f"{folder} is not empty; each job array needs its own folder")
            (folder / _LOGS).mkdir()
            write_atomically(folder / _SCRIPT, _script(command, site.setup))
            _save(folder, _State(FORMAT, purpose, count, site))
        array = cls(folder, purpose)
        try:
            array.submit(range(1, count + 1))
        except _Refused:
            # So that the corrected command can name the same folder.
            shutil.rmtree(folder / _LOGS)
            for name in (_STATE, _SCRIPT, _LOCK):
                (folder / name).unlink(missing_ok=True)
            raise
        return array

    @property
    def tasks(self) -> range:
        return range(1, self._state.count + 1)

    @property
    def jobs(self) -> list[int]:
        return [submission.job for submission in self._state.submissions]

    def submit(self, tasks: Collection[int], changes: Site | None = None) -> None:
        """Refuses a task that is in the queue. `changes` apply to this submission alone."""
        changes = changes or Site()
        with _writing_in(self.folder), lock_any([self.folder / _LOCK]):
            self._state = state = self._read_state()
            if queued := self.queued().keys() & tasks:
                raise UsageError(f"already in the queue: {ranges(queued)}")
            at_once = changes.at_once or state.site.at_once
            answer = self._ask(
                "sbatch",
                "--job-name=offlit",
                "--ntasks=1",
                *state.site.sbatch_options,
                *changes.sbatch_options,
                "--parsable",
                f"--array={ranges(tasks)}{f'%{at_once}' if at_once else ''}",
                f"--chdir={self.folder}",
                f"--output={str(self.folder / _LOGS).replace('%', '%%')}/%a-%A.log",
                _SCRIPT,
            )
            job = re.search(r"^(\d+)(?:;(\S+))?$", answer, re.MULTILINE)
            if not job:
                raise _Refused(f"sbatch named no job; it said: {answer.strip() or 'nothing'}")
            state.submissions.append(SubmittedArray(int(job[1]), job[2] or "", tuple(tasks)))
            _save(self.folder, state)

    def queued(self) -> dict[int, str]:
        """The tasks that wait or run, with Slurm's word for their state."""
        states = {}
        for options, jobs in self._jobs_by_cluster():
            # Asking by job is an error once Slurm has forgotten that job.
            listing = self._ask(
                "squeue",
                *options,
                f"--user={self.folder.joinpath(_STATE).stat().st_uid}",
                *("--all", "--array", "--noheader", "--format=%F|%K|%T|%r"),
            )
            for job, task, state, reason in re.findall(r"(?m)^(\d+)\|(\d+)\|(\w+)\|(.*)", listing):
                if int(job) in jobs:
                    why = f" ({reason})" if state == "PENDING" and reason != "None" else ""
                    states[int(task)] = state.lower() + why
        return states

    def wait(self) -> None:
        """Until no task is in the queue."""
        try:
            self._poll()
        except process.Stopped:
            say(
                "note", f"the shards go on; `offlit {self._purpose} cancel {self.folder}` ends them"
            )
            raise

    def _poll(self) -> None:
        """It asks ever more rarely, to spare the controller."""
        pause, failures, shown = 1.0, 0, 0
        while True:
            try:
                self._state = self._read_state()
                left, failures = len(self.queued()), 0
            except _Refused:
                failures += 1
                if failures == _FAILED_POLLS:
                    raise
            else:
                if not left:
                    return
                if left != shown:
                    say("note", f"waiting for {left} of {len(self.tasks)} tasks")
                    shown = left
            time.sleep(pause)
            pause = min(pause * 1.2, _LONGEST_PAUSE_SECONDS)

    def cancel(self) -> None:
        for options, jobs in self._jobs_by_cluster():
            self._ask("scancel", *options, "--quiet", *map(str, jobs))

    def log(self, task: int) -> Path | None:
        """Of the task's last attempt that began."""
        paths = (self.folder / _LOGS / f"{task}-{job}.log" for job in reversed(self.jobs))
        return next((path for path in paths if path.exists()), None)

    def _jobs_by_cluster(self) -> Iterator[tuple[list[str], set[int]]]:
        submissions = self._state.submissions
        for cluster in {submission.cluster for submission in submissions}:
            options = [f"--clusters={cluster}"] if cluster else []
            yield options, {each.job for each in submissions if each.cluster == cluster}

    def _ask(self, *argv: str) -> str:
        if not shutil.which(argv[0]):
            raise _Refused(f"{argv[0]} is not on PATH; run this where you submit Slurm jobs")
        # The user's own filters would hide tasks, which would then count as ended.
        filters = tuple(name for name in os.environ if name.startswith(("SQUEUE_", "SCANCEL_")))
        answer = process.run(process.Command(argv, self.folder, unset=filters), _ANSWER_SECONDS)
        if not answer.succeeded:
            raise _Refused(f"{argv[0]} {answer.describe()}:\n{answer.text.strip()}")
        return answer.stdout.decode(errors="replace")

    def _read_state(self) -> _State:
        path = self.folder / _STATE
        if not path.exists():
            raise UsageError(f"{self.folder} holds no job array: it has no {_STATE}")
        try:
            data = json.loads(read_input(path))
            if isinstance(data, dict) and data.get("format", FORMAT) != FORMAT:
                raise UsageError(f"{path}: has format {data['format']}; upgrade offlit")
            state = msgspec.convert(data, _State)
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            raise UsageError(f"{path}: is damaged: {error}") from None
        if state.purpose != self._purpose:
            raise UsageError(f"{self.folder} holds a job array of `offlit {state.purpose}`")
        return state


class _Refused(UsageError):
    """By one of Slurm's commands."""


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"cannot write in {folder}: {error.strerror}") from None


def _save(folder: Path, state: _State) -> None:
    write_atomically(folder / _STATE, json.dumps(asdict(state)) + "\n")


def _script(command: Sequence[str], setup: Sequence[str]) -> str:
    failed = '{ echo "offlit: error: a set-up line failed:" %s >&2; exit 2; }'
    lines = [
        "#!/bin/bash",
        f"cd {shlex.quote(os.getcwd())} || exit",
        *(f"eval {line} || {failed % line}" for line in map(shlex.quote, setup)),
        f"exec {' '.join(map(_shell_word, command))}",
    ]
    return "\n".join(lines) + "\n"


def _shell_word(word: str) -> str:
    """Between NULs, which no argument can hold, stands shell text; all else is quoted."""
    parts = word.split("\0")
    parts[::2] = [text and shlex.quote(text) for text in parts[::2]]
    return "".join(parts) or "''"
