"""What counts as the same fault."""

import re

from offlit.verdicts.kinds import BUILD_FAULTS, Verdict

# What a toolchain may answer to a feature that it lacks.
REFUSALS = frozenset({Verdict.REJECTED, Verdict.IGNORED, Verdict.LINK_ERROR})
# One wrong address or one race gives any of these, by chance.
MISBEHAVIOUR = frozenset({Verdict.WRONG_RESULT, Verdict.CRASH, Verdict.FLAKY})
_PLACE = re.compile(r"(^/[^:]*/|\S*)kernels?\.\w+(:\d+)*:?\s*")
_PARTICULARS = re.compile(
    r"!\$OMP[A-Z ]*|'#pragma omp[^']*'|\S*(packed_|kernel|/)\S*"
    r"|\b(v|i|result|scratch|input)\d\w*|\d+"
)


def without_place(message: str) -> str:
    return _PLACE.sub("", message)


def signature(verdict: Verdict, message: str) -> str:
    """A program's wrong values say nothing about their cause; a compiler's words do."""
    if verdict in BUILD_FAULTS or verdict is Verdict.ERROR:
        return f"{verdict}: {' '.join(_PARTICULARS.sub(' ', without_place(message)).split())}"
    return "misbehaviour" if verdict in MISBEHAVIOUR else verdict
