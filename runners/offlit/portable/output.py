"""A process's output: kept whole up to a limit, or scanned as it passes."""

import collections
import re
from typing import Callable

SCANNED_TAIL = 16 << 10
# Mangled kernel names are long.
_LONGEST_LINE = 64 << 10
_MAX_DISTINCT_MATCHES = 10_000


class Capture:
    """With `scan`, the output goes to that in whole lines, and only its tail is kept."""

    def __init__(self, room: int, scan: "Callable[[bytes], None] | None" = None) -> None:
        self.kept = bytearray()
        self._room = room
        self._scan = scan
        self._open_line = b""

    def add(self, chunk: bytes) -> bool:
        """False once the limit is passed."""
        self.kept += chunk
        self._room -= len(chunk)
        if self._scan:
            lines, newline, rest = (self._open_line + chunk).rpartition(b"\n")
            self._scan(lines + newline)
            self._open_line = rest[-_LONGEST_LINE:]
            del self.kept[:-SCANNED_TAIL]
        return self._room >= 0

    def finish(self) -> None:
        if self._scan and self._open_line:
            self._scan(self._open_line + b"\n")


class Matches:
    """Counts the matches of a pattern, by their last group."""

    def __init__(self, pattern: "re.Pattern[bytes] | None") -> None:
        self.found: collections.Counter[str] = collections.Counter()
        self._pattern = pattern

    def scan(self, lines: bytes) -> None:
        for match in self._pattern.finditer(lines) if self._pattern else ():
            text = match[match.lastindex or 0].decode(errors="replace")
            if text in self.found or len(self.found) < _MAX_DISTINCT_MATCHES:
                self.found[text] += 1
