"""The part of a verdict's message that stays the same from run to run, and machine to machine."""

import functools
import re

_FOLDERS = re.compile(r"(?<![\w.)\]])/(?:[^\s/:'\"]+/)+")
_PLACE = re.compile(r"^[^:]*:\d+(?::\d+)?: ")
# Paths, the names of temporary files and of kernels, addresses, and a warning's option.
_VOLATILE = re.compile(
    r"[^\s'\"]*/[^\s'\"]*|[\w-]+\.(?:o|s|ii?|bc|cubin|ptx|img)\b|\w*__omp_offloading_\w+"
    r"|\b0x[0-9a-f]+| \[-W[\w=+-]+\]|\.\d+\b"
)
_SHORTEST_QUOTE = 12


@functools.lru_cache(maxsize=4096)
def cause(message: str) -> str:
    """Equal for two messages that differ only in where and how often."""
    return re.sub(r"\b\d+\b|'", "", "".join(_steady_parts(message)))


def steady_quote(message: str) -> str:
    """The longest steady part, for an expectation's `message`; empty if none says enough."""
    longest = max((part.strip(" ':") for part in _steady_parts(message)), key=len)
    return longest if len(longest) >= _SHORTEST_QUOTE else ""


def without_folders(message: str) -> str:
    return _FOLDERS.sub("", message)


def _steady_parts(message: str) -> list[str]:
    return _VOLATILE.split(_PLACE.sub("", message))
