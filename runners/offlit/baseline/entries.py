"""The baseline's entry for a job: what may be accepted, and how it is written."""

import glob
import re
from collections.abc import Sequence
from dataclasses import dataclass

from offlit.base.terminal import printable
from offlit.base.versions import format_version
from offlit.baseline.jobs import FinishedJob
from offlit.bugs.editor import Entry
from offlit.bugs.expectations import Expectation, Platform
from offlit.toolchains.devices import AMD_ARCH, NVIDIA_ARCH, Kind
from offlit.verdicts.causes import steady_quote, without_folders
from offlit.verdicts.kinds import BUILD_FAULTS, RUN_FAULTS, UNJUDGED, Verdict

_OWN_REASON = re.compile(r"Not examined\. Seen with version [\w.]+(?: on [\d-]+)?: `.*`")


@dataclass(frozen=True)
class Observation:
    verdicts: tuple[Verdict, ...]
    # Text that the diagnostics must go on holding, or empty.
    message: str = ""

    @property
    def verdict_value(self) -> str | Sequence[str]:
        return self.verdicts[0] if len(self.verdicts) == 1 else self.verdicts


def why_not_acceptable(job: FinishedJob) -> str | None:
    verdict = job.result.verdict
    if verdict is Verdict.ERROR:
        return "offlit could not judge it"
    if verdict in UNJUDGED and (verdict, job.platform.kind) != (Verdict.BUILT, Kind.NONE):
        return "that is no evidence of a fix; -Dunexpected_pass=allow lets it through"
    return None


def observe(job: FinishedJob, earlier: Expectation | None = None) -> Observation:
    """A race shows other verdicts each night, so those of its earlier entry stay."""
    result = job.result
    if result.verdict in BUILD_FAULTS:
        quote = steady_quote(result.message)
        return Observation((result.verdict,), quote if printable(quote) == quote else "")
    verdicts = {result.verdict}
    if result.verdict is Verdict.FLAKY:
        verdicts |= set(result.runs) & (RUN_FAULTS | {Verdict.PASS})
    if earlier and Verdict.FLAKY in earlier.verdicts | verdicts and result.verdict in RUN_FAULTS:
        verdicts |= earlier.verdicts & (RUN_FAULTS | {Verdict.PASS})
    return Observation(tuple(verdict for verdict in Verdict if verdict in verdicts))


def new_entry(jobs: Sequence[FinishedJob], observation: Observation, date: str) -> Entry:
    """For jobs that differ only in their level."""
    result, platform = jobs[0].result, jobs[0].platform
    when = f" on {date}" if date else ""
    said = " ".join(without_folders(result.message).split()) or result.verdict
    entry = {
        "tests": [glob.escape(result.test)],
        "verdict": observation.verdict_value,
        "toolchain": glob.escape(platform.toolchain),
        "device": _device(platform),
        "arch": _arch(platform),
        "opt": [job.result.opt for job in jobs],
        "message": observation.message,
        "reason": f"Not examined. Seen with version {format_version(platform.compiler)}{when}: "
        f"`{said}`",
        "evidence": "observed",
    }
    return {key: value for key, value in entry.items() if value}


def is_only_about(entry: Expectation, job: FinishedJob) -> bool:
    """True if editing the entry touches no other test, toolchain or device than this job's."""
    platform = job.platform
    return (
        len(entry.tests) == 1
        and not entry.unmatched
        and entry.toolchains == (glob.escape(platform.toolchain),)
        and entry.devices == (_device(platform),)
        and "".join(entry.archs) == _arch(platform)
        and bool(entry.opts)
    )


def has_own_words(entry: Expectation) -> bool:
    """Someone has written more than `offlit accept` does."""
    return bool(entry.link) or not _OWN_REASON.fullmatch(entry.reason)


def _device(platform: Platform) -> str:
    return Kind.NONE if platform.kind == Kind.NONE else platform.exact_device


def _arch(platform: Platform) -> str:
    """A simulator's profile fixes its architecture; `cuda` is another GPU on another machine."""
    is_gpu_arch = NVIDIA_ARCH.fullmatch(platform.arch) or AMD_ARCH.fullmatch(platform.arch)
    return platform.arch if is_gpu_arch and platform.kind != Kind.SIM else ""
