"""The entry that expects what a job showed. `offlit accept` and `offlit adopt` both write it."""

import glob
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from offlit.base.terminal import printable
from offlit.verdicts.causes import steady_quote
from offlit.verdicts.kinds import BUILD_FAULTS, RUN_FAULTS, Verdict

# The keys of an [[expect]] entry, in the order in which they are written.
Entry = Mapping[str, str | Sequence[str]]

_OF_A_RACE = RUN_FAULTS | {Verdict.PASS}


@dataclass(frozen=True)
class Observation:
    verdicts: tuple[Verdict, ...]
    # Text that the diagnostics must go on holding, or empty.
    message: str = ""

    @property
    def verdict_value(self) -> str | Sequence[str]:
        return self.verdicts[0] if len(self.verdicts) == 1 else self.verdicts


def observe(
    verdict: Verdict, message: str, runs: Collection[Verdict], earlier: Collection[Verdict] = ()
) -> Observation:
    """A race shows other verdicts each night, so those of its earlier entry stay."""
    if verdict in BUILD_FAULTS:
        quote = steady_quote(message)
        return Observation((verdict,), quote if printable(quote) == quote else "")
    verdicts = {verdict}
    if verdict is Verdict.FLAKY:
        verdicts |= _OF_A_RACE.intersection(runs)
    if verdict in RUN_FAULTS and Verdict.FLAKY in {verdict, *earlier}:
        verdicts |= _OF_A_RACE.intersection(earlier)
    return Observation(tuple(each for each in Verdict if each in verdicts))


def observed_entry(
    test: str, seen: Observation, selectors: Entry, reason: str, link: str = ""
) -> Entry:
    """An empty selector is left out, and so selects everything."""
    entry = {
        "tests": [glob.escape(test)],
        "verdict": seen.verdict_value,
        **selectors,
        "message": seen.message,
        "reason": reason,
        "link": link,
        "evidence": "observed",
    }
    return {key: value for key, value in entry.items() if value}
