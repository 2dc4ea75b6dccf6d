"""The verdict of a run whose output is right: did it happen on the device? Pure."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from offlit.engine.evidence.executions import Region
from offlit.engine.evidence.places import describe_host_runs
from offlit.engine.judge import excerpt, last_words
from offlit.engine.steps import Run
from offlit.suite.header import Test
from offlit.toolchains.toolchain import Target
from offlit.verdicts.kinds import Finding, Verdict

RIGHT_BUT = "the output is right, but "
UNTRACED = "entries into regions were not traced, so one launch stands for all"
# Finds the file and line of each region, by its symbol. That can take a build.
Locate = Callable[[Sequence[Region]], dict[str, str]]


def judge_launches(
    target: Target, test: Test, kernels: frozenset[str], run: Run, locate: Locate
) -> Finding:
    # A region that comes from a macro or a library is not seen in the source.
    offloads = test.launches is None or kernels or run.launched
    if test.is_foreign and target.has_launch_record and offloads:
        finding = _judge_foreign(target, test, kernels, run)
    else:
        finding = _judge_suite_test(target, test, kernels, run)
    if finding.verdict not in (Verdict.PASS, Verdict.HOST_FALLBACK):
        return finding
    if strays := _strays(test, run):
        lines = describe_host_runs(strays, locate(strays))
        details = [excerpt("\n".join(lines[1:])), finding.details, *_causes(target, test, run)]
        if finding.verdict is Verdict.PASS:
            details.append(_how_to_declare(test, sum(region.on_host for region in strays)))
        message = RIGHT_BUT + lines[0]
        return Finding(Verdict.HOST_FALLBACK, message, "\n".join(filter(None, details)))
    if finding.verdict is Verdict.HOST_FALLBACK:
        details = [finding.details, *_causes(target, test, run)]
        return replace(finding, details="\n".join(filter(None, details)))
    if run.launched and not run.executions.is_complete:
        return replace(finding, message=f"{finding.message}; {UNTRACED}")
    return finding


def with_fallback_note(
    wrong: Finding, target: Target, test: Test, run: Run, locate: Locate
) -> Finding:
    """Wrong values from the host must not be read as the device's."""
    if test.launches == 0 or not target.has_launch_record:
        return wrong
    strays = _strays(test, run)
    notes = [] if run.launched else ["No kernel ran on the device."]
    if strays:
        notes.append(excerpt("\n".join(describe_host_runs(strays, locate(strays)))))
    if not notes:
        return wrong
    notes += [*_causes(target, test, run), wrong.details]
    return replace(wrong, details="\n".join(filter(None, notes)))


def _strays(test: Test, run: Run) -> list[Region]:
    """Those that ran on the host more often than the test declares."""
    regions = [region for region in run.executions.regions if region.on_host]
    if test.launches is not None and not test.is_foreign:
        # LAUNCHES declares the kernels that never launch.
        regions = [region for region in regions if region.on_host < region.entries]
    return regions if sum(region.on_host for region in regions) > test.host_executions else []


def _how_to_declare(test: Test, count: int) -> str:
    declaration = f"--on-host {count}" if test.is_foreign else f"ON-HOST: {count}"
    return f"If the program means to run there, declare it with {declaration}."


def _judge_suite_test(target: Target, test: Test, kernels: frozenset[str], run: Run) -> Finding:
    if not target.has_launch_record or not (kernels or test.launches == 0):
        return Finding(Verdict.UNPROVEN, "the output is right, but no launch record can be read")
    launched = kernels & run.launched
    wanted = len(kernels) if test.launches is None else test.launches
    if len(launched) > wanted:
        message = f"{len(launched)} kernels launched, where exactly {wanted} must"
        return Finding(Verdict.WRONG_RESULT, message, _listing("launched", launched))
    if len(launched) == wanted:
        return Finding(Verdict.PASS, f"the output is right; {wanted} of {len(kernels)} kernels ran")
    message = f"the output is right, but only {len(launched)} of {wanted} kernels ran on the device"
    return Finding(Verdict.HOST_FALLBACK, message, _listing("not launched", kernels - launched))


def _judge_foreign(target: Target, test: Test, kernels: frozenset[str], run: Run) -> Finding:
    """Someone's own program may leave kernels unused, or have them in a library."""
    family, executions = target.toolchain.family, run.executions
    # A runtime launches kernels of its own, for constructors.
    if launched := {name for name in run.launched if name in kernels or family.is_region(name)}:
        count = f"{len(launched)} of {len(kernels | launched)}"
        return Finding(Verdict.PASS, f"the output is right; {count} kernels ran")
    if kernels and executions.is_complete and not executions.regions:
        message = "the program ended before it reached a region for the device"
        return Finding(Verdict.UNPROVEN, message, last_words(family, run))
    if kernels:
        message = "the output is right, but no kernel ran on the device"
    elif test.recipe.exact and test.directives.has_target_region:
        message = "the output is right, but these flags put no device code into the program"
    elif test.directives.has_target_region:
        message = "no target region was compiled; does the program need a -D flag in --flags?"
        return Finding(Verdict.UNPROVEN, message)
    else:
        message = (
            "the program has no target region, so its right output shows nothing of offloading"
        )
        return Finding(Verdict.UNPROVEN, message)
    return Finding(Verdict.HOST_FALLBACK, message)


def _listing(title: str, kernels: frozenset[str]) -> str:
    return excerpt("\n".join(f"{title}: {name}" for name in sorted(kernels)))


def _causes(target: Target, test: Test, run: Run) -> list[str]:
    causes = [f"the runtime says: {run.fallback_notice}"] if run.fallback_notice else []
    if test.needs_unified_memory:
        causes += [f"unified shared memory: {obstacle}" for obstacle in target.usm_obstacles()]
    return causes
