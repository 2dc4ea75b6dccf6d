"""A launcher such as srun, which takes a command to another machine, perhaps after a long wait.

A small shell script travels with the command. It keeps the time limit where the program runs, and
marks where the program's own output begins and ends, so that neither the wait nor the launcher's
words and failures are charged to the program.
"""

import re
import signal
from collections.abc import Callable
from dataclasses import dataclass, replace

from offlit.base import process
from offlit.base.process import Command, Completed
from offlit.portable.fence import Fence, met_file_limit
from offlit.portable.supervision import Ending

DEFAULT_QUEUE_SECONDS = 3600.0

# The inner shell prints the program's status, so that 124 and 137 can come only from `timeout`,
# which makes a process group. The shells' own remarks, such as "Aborted", are dropped.
_SUPERVISOR = r"""
cd "$1" || exit; limit=$2; shift 2
echo "[offlit began $(date +%s.%N)]"; echo "[offlit began]" >&2
exec 3>&2 4<&0 2>/dev/null
trap 'kill -TERM $!; exit 1' TERM INT HUP
timeout -k 1 "$limit" sh -c 'exec 2>/dev/null; trap : TERM
  (exec "$@" 2>&3 3>&- 4<&-); echo "[offlit status $?]"' sh "$@" <&4 2>&3 &
wait $!; status=$?
kill -KILL -$!
echo "[offlit ended $status $(date +%s.%N)]"; echo "[offlit ended]" >&3
"""
_BEGAN = re.compile(rb"\[offlit began (\d+\.\d+)\]\n")
_STATUS = re.compile(rb"\[offlit status (\d+)\]\n")
_ENDED = re.compile(rb"\[offlit ended (\d+) (\d+\.\d+)\]\n")
_TIMEOUT_STATUSES = (124, 128 + signal.SIGKILL)
_QUOTED_BYTES = 1000


@dataclass(frozen=True)
class Launcher:
    words: tuple[str, ...]
    # The longest wait for a program to start.
    queue_seconds: float = DEFAULT_QUEUE_SECONDS

    def around(self, command: Command) -> Command:
        """The program's variables are set on the far side: they are not meant for the launcher."""
        removals = (f"--unset={name}" for name in command.unset)
        settings = (f"{name}={value}" for name, value in command.env.items())
        inside = ("env", "-C", str(command.directory), *removals, *settings, *command.argv)
        return replace(command, argv=(*self.words, *inside), env={}, unset=())

    def run(
        self,
        command: Command,
        time_limit: float,
        scan_stderr: Callable[[bytes], None] | None = None,
        fence: Fence | None = None,
    ) -> Completed:
        """As process.run, for a command from `around`. A failed launch ends as NOT_STARTED."""
        supervisor = ("sh", "-c", _SUPERVISOR, "sh", str(command.directory), f"{time_limit:f}")
        argv = (*self.words, *supervisor, *command.argv[len(self.words) :])
        launch = process.run(
            replace(command, argv=argv), self.queue_seconds + time_limit, scan_stderr, fence
        )
        return self._unwrap(replace(launch, command=command), time_limit)

    def _unwrap(self, launch: Completed, time_limit: float) -> Completed:
        beginnings = list(_BEGAN.finditer(launch.stdout))
        if len(beginnings) > 1:
            return self._failure(launch, f"started {len(beginnings)} copies, and must start one")
        if not beginnings:
            if launch.ending is Ending.TIMED_OUT:
                waited = f"{self.queue_seconds:g} s; queue_timeout sets this limit"
                return self._failure(launch, f"did not start it within {waited}")
            return self._failure(launch, launch.describe())
        began = beginnings[0]
        ended = _ENDED.search(launch.stdout, began.end())
        stderr = launch.stderr.split(b"[offlit began]\n", 1)[-1].split(b"[offlit ended]\n")[0]
        if launch.ending in (Ending.FLOODED, Ending.MEMORY_LIMIT):
            return replace(launch, stdout=launch.stdout[began.end() :], stderr=stderr)
        if not (ended and launch.succeeded):
            return self._failure(launch, f"lost it, and {launch.describe()}")
        seconds = float(ended[2]) - float(began[1])
        reported = _STATUS.search(launch.stdout, began.end())
        stdout = launch.stdout[began.end() : (reported or ended).start()]
        program = replace(launch, stdout=stdout, stderr=stderr, seconds=seconds)
        if int(ended[1]) in _TIMEOUT_STATUSES and seconds >= time_limit:
            return replace(program, ending=Ending.TIMED_OUT, status=-signal.SIGTERM)
        # A scheduler ends a job by signalling each process, and the program may be the first.
        if not reported or (status := int(reported[1])) == 128 + signal.SIGTERM:
            return self._failure(launch, "did not let it finish")
        if met_file_limit(status):
            return replace(program, ending=Ending.FILE_LIMIT, status=status)
        return replace(program, status=128 - status if 128 < status < 128 + signal.NSIG else status)

    def _failure(self, launch: Completed, what: str) -> Completed:
        said = re.sub(rb"\[offlit \w+\]\n", b"", launch.stderr)[-_QUOTED_BYTES:]
        if launch.ending is Ending.NOT_STARTED:
            said = b""
        text = f"the launcher {self.words[0]} {what}".encode(errors="replace")
        lines = [line for line in said.split(b"\n") if line.strip()]
        stderr = b"; ".join([text, *lines[-3:]])
        return replace(launch, ending=Ending.NOT_STARTED, stdout=b"", stderr=stderr, seconds=0.0)


def run_through(launcher: Launcher | None, command: Command, time_limit: float) -> Completed:
    """Runs a plain command where the programs run."""
    if launcher:
        return launcher.run(launcher.around(command), time_limit)
    return process.run(command, time_limit)
