"""The faults that the suite has a test for, as the traits of the kernels that show them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from offlit.base.errors import one_of
from offlit.base.toml_file import Table
from offlit.base.versions import Version, VersionRange
from offlit.fuzz.faults import MISBEHAVIOUR
from offlit.fuzz.generate.kernels import Traits
from offlit.toolchains.families import FAMILIES
from offlit.verdicts.kinds import FAULTS, Verdict

FILE = Path(__file__).with_name("known_bugs.toml")
_REQUIRED = ("test", "title", "family", "compiler", "verdict", "traits")


@dataclass(frozen=True)
class KnownBug:
    test: str
    title: str
    family: str
    compiler: tuple[VersionRange, ...]
    verdicts: frozenset[Verdict]
    # A kernel must have all the traits of one of these.
    shapes: tuple[Traits, ...]
    messages: tuple[str, ...]
    takes_two_kernels: bool

    def shape_in(self, traits: Traits, family: str, version: Version) -> Traits | None:
        if family != self.family or not any(each.contains(version) for each in self.compiler):
            return None
        return next((shape for shape in self.shapes if shape <= traits), None)

    def explains(self, verdict: Verdict, message: str) -> bool:
        has_words = not self.messages or any(words in message for words in self.messages)
        return verdict in self.verdicts and has_words


@cache
def known_bugs() -> tuple[KnownBug, ...]:
    top = Table.load(FILE)
    top.check_keys(["bug"])
    return tuple(map(_read, top.tables("bug")))


def _read(table: Table) -> KnownBug:
    table.check_keys((*_REQUIRED, "message", "two_kernels"), _REQUIRED)
    verdicts = frozenset(map(Verdict, table.one_or_more("verdict", one_of("verdict", FAULTS))))
    (family,) = table.one_or_more("family", one_of("family", FAMILIES))
    return KnownBug(
        table.text("test"),
        table.text("title"),
        family,
        table.one_or_more("compiler", VersionRange.parse),
        verdicts | MISBEHAVIOUR if verdicts & MISBEHAVIOUR else verdicts,
        table.one_or_more("traits", lambda text: frozenset(map(str.strip, text.split(",")))),
        table.one_or_more("message", str),
        table.flag("two_kernels"),
    )
