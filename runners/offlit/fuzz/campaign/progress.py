"""A line that says how a campaign stands: rewritten on a terminal, and now and then in a log."""

import contextlib
import shutil
import sys
import time

from offlit.base.terminal import printable
from offlit.fuzz.state import Campaign

_LOG_SECONDS = 60
_ERASE = "\r\x1b[K"


def clock(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


class Progress:
    def __init__(self) -> None:
        self._is_live = sys.stderr.isatty()
        self._next_line = time.monotonic() + _LOG_SECONDS

    def show(self, campaign: Campaign, budget_seconds: float) -> None:
        searches = campaign.searches
        groups = sum(not group.is_refusal for search in searches for group in search.groups)
        line = (
            f"{clock(campaign.wall_seconds)} of {clock(budget_seconds)}: "
            f"{sum(search.judged for search in searches)} kernels judged, {groups} groups, "
            f"{sum(len(search.waiting) for search in searches)} failures to shrink"
        )
        if self._is_live:
            _write(_ERASE + line[: shutil.get_terminal_size().columns - 1])
        elif time.monotonic() >= self._next_line:
            self._next_line += _LOG_SECONDS
            self.tell(line)

    def tell(self, news: str) -> None:
        self.clear()
        _write(f"{printable(news)}\n")

    def clear(self) -> None:
        if self._is_live:
            _write(_ERASE)


def _write(text: str) -> None:
    # A campaign outlives its terminal.
    with contextlib.suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)
