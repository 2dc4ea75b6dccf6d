"""From kernels' names to their places in the source, in words that all toolchains share."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from offlit.base import process
from offlit.launches.report import KernelLaunches
from offlit.toolchains.families.base import Family

_TOOL_SECONDS = 60
_MAIN_PROGRAM = re.compile(r"MAIN__?|_QQmain")
_FORTRAN_PROCEDURES = (
    re.compile(r"__(?P<module>\w+?)_MOD_(?P<name>\w+)"),
    re.compile(r"_QM(?P<module>[a-z0-9_]+)P(?P<name>[a-z0-9_]+)"),
    # External procedures, and internal ones, whose host only flang names.
    re.compile(r"_Q\w*P(?P<name>[a-z0-9_]+)"),
    re.compile(r"(?P<name>[a-z]\w*?)(_|\.\d+)"),
)


def place_kernels(
    names: Iterable[str], family: Family, folder: Path, *, has_fortran: bool
) -> list[KernelLaunches]:
    """In source order. Only order is common ground: not every family puts a line in the name."""
    origins = {name: family.origin_of(name) for name in names}
    functions = _demangle({origin.symbol for origin in origins.values()}, folder)
    if has_fortran:
        functions = {symbol: _fortran_name(name) for symbol, name in functions.items()}
    functions = _fold_lambdas(functions)
    ordered = sorted(
        (functions[origin.symbol], origin.line, origin.order, name)
        for name, origin in origins.items()
    )
    kernels = []
    for function, group in itertools.groupby(ordered, key=lambda entry: entry[0]):
        siblings = list(group)
        for number, (_, line, _, name) in enumerate(siblings, 1):
            kernels.append(KernelLaunches(name, function, number, len(siblings), line or None))
    return kernels


def _demangle(symbols: Collection[str], folder: Path) -> dict[str, str]:
    names = {symbol: symbol for symbol in symbols}
    mangled = [symbol for symbol in symbols if symbol.startswith("_Z")]
    if mangled:
        listing = folder / "mangled.txt"
        listing.write_text("".join(f"{symbol}\n" for symbol in mangled), "utf-8")
        answer = process.run(process.Command(("c++filt",), folder, stdin=listing), _TOOL_SECONDS)
        lines = answer.stdout.decode(errors="replace").splitlines()
        if answer.succeeded and len(lines) == len(mangled):
            names.update(zip(mangled, lines, strict=True))
    return names


def _fold_lambdas(functions: dict[str, str]) -> dict[str, str]:
    """Some compilers name a lambda's kernels after the function around it.

    The others number them apart from that function's, so their order is known only if it has none.
    """
    outer = {symbol: name.partition("::{lambda(")[0] for symbol, name in functions.items()}
    counts = Counter(outer.values())
    return {
        symbol: name if counts[name] == 1 else functions[symbol] for symbol, name in outer.items()
    }


def _fortran_name(symbol: str) -> str:
    if _MAIN_PROGRAM.fullmatch(symbol):
        return "main program"
    for pattern in _FORTRAN_PROCEDURES:
        if match := pattern.fullmatch(symbol):
            return "::".join(match.groupdict().values())
    return symbol
