"""C-Vise's interestingness test: `python -m offlit.repro.reduction.interest STATE FILE`."""

import pickle
import shutil
import signal
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from offlit.base import process
from offlit.base.locks import lock_any
from offlit.base.writing import write_atomically
from offlit.engine.pipeline import Context, references_of
from offlit.repro.reduction.guards import Candidate, Guard


@dataclass(frozen=True)
class Interest:
    original: Path
    context: Context
    # Always holds the smallest program so far, so that an interrupt loses nothing.
    output: Path

    def objection(self, guards: Sequence[Guard], text: bytes) -> str | None:
        with tempfile.TemporaryDirectory(dir=self.context.scratch) as folder:
            candidate = Candidate(self.original, Path(folder, self.original.name), self.context)
            candidate.path.write_bytes(text)
            try:
                return next(filter(None, (guard.objection(candidate) for guard in guards)), None)
            finally:
                for job in (candidate.in_place(guard.job) for guard in guards):
                    made = references_of(self.context).directory(job.target, job.test)
                    shutil.rmtree(made, ignore_errors=True)

    def keep(self, text: bytes) -> None:
        write_atomically(self.output, text)

    def keep_if_smaller(self, text: bytes) -> None:
        with lock_any([self.context.scratch / "output.lock"]):
            if significant_size(text) < significant_size(self.output.read_bytes()):
                self.keep(text)


def significant_size(text: bytes) -> int:
    return len(b"".join(text.split()))


def main(state: str, file: str) -> int:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: process.request_stop())
    # The state lies in this run's private folder.
    interest, guards = pickle.loads(Path(state).read_bytes())
    text = Path(file).read_bytes()
    try:
        if interest.objection(guards, text):
            return 1
        interest.keep_if_smaller(text)
    except process.Stopped:
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
