"""A run as named streams: its output, its own messages, its files and its exit status. Pure."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase

from offlit.base.process import Completed, WrittenFile
from offlit.suite.header import Test
from offlit.verdicts.differences import split_lines

STDOUT = "standard output"
STDERR = "standard error"
STATUS = "exit status"
# Lines of text; or a file that is binary, or too large to keep.
Stream = list[str] | WrittenFile

_NOT_THE_PROGRAMS = re.compile(
    r"""(offlit-sim|libgomp|OMP|srun|slurmstepd|mpirun|mpiexec|hwloc\S*|ERROR:\ ld\.so):
    | "?(\w*omptarget|PluginInterface|Libomptarget|TARGET\ \w+\ RTL)"?\ (\w+\ )*\w+(:|\ -->)
    | \[[\w.-]+:\d+\] | \[\d+\.\d+\]\ \[[\w.-]+:\d+ | ==\d+== | =========\ | =========$
    | Note:\ The\ following\ floating-point | IEEE\ arithmetic\ exceptions
    | Error\ termination\.\ Backtrace | \#\d+\ +0x[0-9a-f]+\ in\  | \tat\ \S+:\d+$
    | Could\ not\ print\ backtrace""",
    re.VERBOSE,
)
# Open MPI rules off each of its messages so.
_RULED_OFF = re.compile(rb"^-{74}\n(?:.*\n)*?-{74}\n", re.MULTILINE)
_OF_A_LAUNCHER = ("ompi.*/*", "pmix*/*", "prte.*/*")
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x1a\x1c-\x1f]")
_OWN_NAME = re.compile(rb"(?<=/)reference\b|^reference(?=: )", re.MULTILINE)


def streams_of(test: Test, run: Completed) -> dict[str, Stream]:
    if not test.judged_whole:
        return {STDOUT: compared_lines(test, run.stdout)}
    streams: dict[str, Stream] = {STDOUT: compared_lines(test, _as_if_anywhere(run.stdout, run))}
    if not test.compares_all:
        return streams
    # Rules for standard error take the place of the comparison.
    if not test.stderr:
        streams[STDERR] = _kept(test, own_messages(test, _as_if_anywhere(run.stderr, run)))
    for name, file in sorted(run.files.items()):
        if is_ignored_file(test, name):
            continue
        streams[f"file {name}"] = file
        if file.content is not None and _is_text(file.content):
            streams[f"file {name}"] = compared_lines(test, _as_if_anywhere(file.content, run))
    return {**streams, STATUS: [str(run.status)]}


def compared_lines(test: Test, output: bytes) -> list[str]:
    return _kept(test, split_lines(output))


def own_messages(test: Test, stderr: bytes) -> list[str]:
    """Without the lines of runtimes and launchers."""
    return [
        line
        for line in split_lines(_RULED_OFF.sub(b"", stderr) if test.runs_ranks else stderr)
        if line.strip()
        and not _NOT_THE_PROGRAMS.match(line)
        and outline(line) not in test.invocation.prefix_says
    ]


def outline(line: str) -> str:
    """A line without its numbers and its spacing."""
    return re.sub(r"0x[0-9a-f]+|[-+]?\d[\d.]*(?:[eE][-+]?\d+)?|\s", "", line)


def is_ignored_file(test: Test, name: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in (*test.ignored_files, *_OF_A_LAUNCHER))


def under_names(
    streams: dict[str, Stream], names: Collection[str], changing: Collection[str]
) -> dict[str, Stream]:
    """Files whose names change from run to run take those of `changing`, in their order."""
    strangers = [name for name in streams if name not in names or name in changing]
    if len(strangers) != len(changing):
        return streams
    renamed = dict(zip(strangers, changing, strict=True))
    return {renamed.get(name, name): stream for name, stream in streams.items()}


def _is_text(content: bytes) -> bool:
    """A few bytes that are no UTF-8 may be a name in Latin-1."""
    text = content.decode(errors="replace")
    return not _CONTROL.search(text) and text.count("\ufffd") * 20 <= len(text)


def _kept(test: Test, lines: list[str]) -> list[str]:
    return [line for line in lines if not any(p.search(line) for p in test.ignored_lines)]


def _as_if_anywhere(text: bytes, run: Completed) -> bytes:
    """Each build has its own folder and name, which a program may print."""
    folder = run.command.directory
    return _OWN_NAME.sub(b"program", text.replace(bytes(folder), b".") if folder.name else text)
