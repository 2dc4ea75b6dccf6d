"""A fault: a change to one source file of a test, or to its environment."""

import difflib
import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

from offlit.source.brackets import squeezed
from offlit.source.clauses import Clause
from offlit.source.outline import Outline
from offlit.source.statements import Statement

# Free-form Fortran allows 132.
_FORTRAN_COLUMNS = 90


class FaultKind(StrEnum):
    COPY_IN = "copy-in"
    COPY_OUT = "copy-out"
    UPDATE = "update"
    REDUCTION = "reduction"
    PRIVATISATION = "privatisation"
    HOST = "host"
    LAST_ITERATION = "last-iteration"
    SUBJECT = "subject"


class Nearness(IntEnum):
    """Where a fault lies, seen from the words that spell the test's subject."""

    DIRECT = 0
    SAME_CONSTRUCT = 1
    SAME_VARIABLE = 2
    SAME_PROGRAM = 3
    UNRELATED = 4

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")


class Race(StrEnum):
    """Whose threads must collide for a fault to show."""

    NONE = "none"
    DEVICE = "device"
    HOST = "host"


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    # The list item, clause or call that it strikes.
    what: str
    description: str
    outline: Outline
    # The statement that it is about; None for what lies outside the code that is compiled.
    site: int | None
    new_texts: Mapping[Statement, str] = field(default_factory=dict)
    clause: Clause | None = None
    lost_setting: str = ""
    race: Race = Race.NONE
    # Why it can change nothing, where a rule shows that.
    proof: str = ""
    nearness: Nearness = Nearness.UNRELATED
    # Planted only where no other fault is as near to the subject.
    is_spare: bool = False
    # It lies in the form of the test that must be refused.
    is_in_breach: bool = False
    id: str = ""

    @property
    def line(self) -> int:
        return min((statement.line for statement in self.new_texts), default=1)

    @property
    def digest(self) -> str:
        """Tells the mutants of one test apart, whatever its layout."""
        numbers = map(self.outline.everything.index, self.new_texts)
        changes = sorted(zip(numbers, map(squeezed, self.new_texts.values()), strict=True))
        facts = (self.outline.name, changes, self.lost_setting)
        return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]

    def mutated_text(self) -> str:
        text = self.outline.text
        for statement in sorted(self.new_texts, key=lambda each: -each.start):
            new = self.new_texts[statement]
            if self.outline.is_fortran:
                new = _continued(new, "!$omp" if statement.is_directive else "")
            # Kernels are named after their lines, which must not move if programs are to be equal.
            lost_lines = text.count("\n", statement.start, statement.end) - new.count("\n")
            text = text[: statement.start] + new + "\n" * lost_lines + text[statement.end :]
        return text

    def diff(self) -> str:
        if self.lost_setting:
            return f"-ENV: {self.lost_setting}\n"
        name = self.outline.name
        before, after = self.outline.text.splitlines(), self.mutated_text().splitlines()
        lines = difflib.unified_diff(before, after, name, f"{name} (mutant)", n=2, lineterm="")
        return "".join(f"{line}\n" for line in lines)


def rewritten(outline: Outline, index: int, text: str) -> dict[Statement, str]:
    return {outline.statements[index]: text}


def without_directive(outline: Outline, index: int) -> dict[Statement, str]:
    """Its end directive goes too; what it applies to stays."""
    lost = (index, outline.end_directive(index))
    return {outline.statements[each]: "" for each in lost if each is not None}


def with_clause_as(outline: Outline, index: int, clause: Clause, text: str) -> dict[Statement, str]:
    """A directive that is left with nothing to do goes as a whole."""
    directive = outline.directives[index]
    needed = directive.named("map", "to", "from", "use_device_ptr", "use_device_addr")
    is_data = directive.words[0] == "target" and not directive.is_region
    is_only_variant = clause.name == "when" and directive.clauses == (clause,)
    if not text and ((is_data and needed == [clause]) or is_only_variant):
        return without_directive(outline, index)
    return rewritten(outline, index, directive.with_clause_as(clause, text))


def _continued(text: str, sentinel: str) -> str:
    lines = re.findall(rf".{{1,{_FORTRAN_COLUMNS}}}(?: |$)|.{{{_FORTRAN_COLUMNS}}}", text)
    return f"&\n{sentinel}&".join(lines)
