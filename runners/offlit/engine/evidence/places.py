"""Where target regions stand in the source."""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from offlit.base import process
from offlit.engine.evidence.executions import Region

_TOOL_SECONDS = 60


def places_by_name(regions: Iterable[Region], sources: Collection[Path]) -> dict[str, str]:
    """By their symbols. LLVM's have the line in them, and the file's device and inode."""
    stats = {path.name: os.stat(path) for path in sources if path.exists()}
    files = {f"_{s.st_dev & 0xFFFFFFFF:x}_{s.st_ino & 0xFFFFFFFF:x}_": n for n, s in stats.items()}
    return {
        region.symbol: f"{name}:{region.origin.line}"
        for region in regions
        for identity, name in files.items()
        if region.origin.line and identity in region.symbol
    }


def places_by_debug_information(program: Path, symbols: Collection[str]) -> dict[str, str]:
    def ask(*argv: str) -> str:
        answer = process.run(process.Command(argv, program.parent), _TOOL_SECONDS)
        return answer.stdout.decode(errors="replace")

    # The listing of a large program would pass the limit on output.
    script = 'nm -P --defined-only "$1" | grep -F "$2"'
    listing = ask("sh", "-c", script, "sh", str(program), "\n".join(symbols))
    found = re.findall(r"^(\S+) [tTW] ([0-9a-f]+)", listing, re.MULTILINE)
    addresses = {symbol: address for symbol, address in found if symbol in symbols}
    lines = ask("addr2line", "-s", "-e", str(program), *addresses.values()).splitlines()
    return {
        symbol: place[0]
        for symbol, line in zip(addresses, lines, strict=False)
        if (place := re.match(r"[^?].*:[1-9]\d*", line))
    }


def describe_host_runs(regions: Iterable[Region], places: dict[str, str]) -> list[str]:
    return [
        f"{places.get(region.symbol) or _in_function(region)}: {region.on_host} of "
        f"{region.entries} executions ran on the host: {region.reason}"
        for region in regions
        if region.on_host
    ]


def _in_function(region: Region) -> str:
    function, line, _ = region.origin
    if not function:
        return "regions without symbols"
    return f"line {line}, in {function}" if line else f"the region {region.symbol}"
