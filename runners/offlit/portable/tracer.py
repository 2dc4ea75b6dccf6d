"""Puts the tracer, tools/tracer, into a run."""

import os
import re
import shutil
import tempfile
from typing import Sequence

_LIBRARY = "tracer.so"
_SPECIAL_TO_THE_LOADER = re.compile(r":|\$\{?(ORIGIN|LIB|PLATFORM)")
_MAX_FILE_BYTES = 16 << 20
# The loader passes over a longer name in LD_AUDIT without a word.
_LONGEST_AUDIT_PATH = 254


def tracer_for(argv: Sequence[str], library: "str | None") -> "str | None":
    """Valgrind reports errors of the loader's own, once that has had an audit library."""
    names = map(os.path.basename, argv)
    return None if any(name in ("valgrind", "valgrind.bin") for name in names) else library


class Tracing:
    """Works in the run's own folder, which a container or another machine must see anyway."""

    def __init__(self, library: "str | None", directory: str, start: str = "") -> None:
        self.env: dict[str, str] = {}
        # After finish: a process with the tracer in it ended before its main function.
        self.broke_a_start = False
        self._folder = ""
        if not library:
            return
        self._folder = os.path.abspath(tempfile.mkdtemp(prefix=".trace-", dir=directory))
        name = shutil.copy(library, os.path.join(self._folder, _LIBRARY))
        if _SPECIAL_TO_THE_LOADER.search(name) or len(os.fsencode(name)) > _LONGEST_AUDIT_PATH:
            # From the folder in which the program starts.
            name = os.path.join(".", os.path.relpath(name, start or directory))
        self.env = {"LD_AUDIT": name, "OFFLIT_TRACE_FOLDER": self._folder}

    def finish(self) -> "list[bytes]":
        """What each process wrote."""
        if not os.path.isdir(self._folder):
            return []
        traces = []
        names = sorted(os.listdir(self._folder))
        self.broke_a_start = any(name.startswith("starting-") for name in names)
        for name in (name for name in names if name.startswith("trace-")):
            with open(os.path.join(self._folder, name), "rb") as file:
                traces.append(file.read(_MAX_FILE_BYTES))
        shutil.rmtree(self._folder, ignore_errors=True)
        return traces
