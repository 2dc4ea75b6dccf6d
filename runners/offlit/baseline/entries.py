"""The baseline's entry for a job: what may be accepted, and which jobs it selects."""

import glob
import re
from collections.abc import Sequence

from offlit.base.versions import format_version
from offlit.baseline.jobs import FinishedJob
from offlit.bugs.entries import Entry, Observation, observe, observed_entry
from offlit.bugs.expectations import Expectation, Platform
from offlit.toolchains.devices import AMD_ARCH, NVIDIA_ARCH, Kind
from offlit.verdicts.causes import without_folders
from offlit.verdicts.kinds import UNJUDGED, Verdict

_OWN_REASON = re.compile(r"Not examined\. Seen with version [\w.]+(?: on [\d-]+)?: `.*`")


def why_not_acceptable(job: FinishedJob) -> str | None:
    verdict = job.result.verdict
    if verdict is Verdict.ERROR:
        return "offlit could not judge it"
    if verdict in UNJUDGED and (verdict, job.platform.kind) != (Verdict.BUILT, Kind.NONE):
        return "that is no evidence of a fix; -Dunexpected_pass=allow lets it through"
    return None


def observation_of(job: FinishedJob, earlier: Expectation | None) -> Observation:
    result = job.result
    return observe(result.verdict, result.message, result.runs, earlier.verdicts if earlier else ())


def new_entry(jobs: Sequence[FinishedJob], observation: Observation, date: str) -> Entry:
    """For jobs that differ only in their level."""
    result, platform = jobs[0].result, jobs[0].platform
    when = f" on {date}" if date else ""
    said = " ".join(without_folders(result.message).split()) or result.verdict
    selectors: Entry = {
        "toolchain": glob.escape(platform.toolchain),
        "device": _device(platform),
        "arch": _arch(platform),
        "opt": [job.result.opt for job in jobs],
    }
    reason = f"Not examined. Seen with version {format_version(platform.compiler)}{when}: `{said}`"
    return observed_entry(result.test, observation, selectors, reason)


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
