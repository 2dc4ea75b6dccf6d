"""Turns what a build or a run did into a verdict. Pure functions."""

import re
import signal
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from offlit.base.process import Completed
from offlit.engine.products.streams import own_messages
from offlit.engine.reference import Reference
from offlit.engine.steps import Build, Run
from offlit.portable.supervision import Ending
from offlit.suite.header import SKIP_STATUS, Test
from offlit.suite.recipe import StderrRules
from offlit.toolchains.families.base import Family
from offlit.verdicts.differences import split_lines
from offlit.verdicts.kinds import RUN_FAULTS, Finding, Verdict

STDERR_LEAD = "standard error has"
_EXCERPT_LINES = 30
_VALGRIND_LINE = re.compile(rb"^==\d+== .*", re.MULTILINE)
_LINE_COLUMNS = 400
_REPEATS_OF_A_LOOP = 1000
# The machine's troubles, which must not be charged to the compiler.
_MACHINE_TROUBLE = re.compile(
    r"^.*(No space left on device|Disk quota exceeded|Killed signal terminated|command: Killed"
    r"|Cannot allocate memory|Resource temporarily unavailable|Too many open files).*",
    re.MULTILINE,
)
# The simulator's own shortcomings come first: whatever follows them is nobody else's fault.
_SIMULATOR_VERDICTS = {
    "unsupported": Verdict.ERROR,
    "malformed": Verdict.ERROR,
    "profile": Verdict.ERROR,
    "deadlock": Verdict.HANG,
    "fault": Verdict.CRASH,
}
# compute-sanitizer writes to standard output, and by default exits with the program's status.
SANITIZER_LINE = re.compile(r"^=========.*", re.MULTILINE)
_SANITIZER_ERRORS = re.compile(rb"^========= ERROR SUMMARY: ([1-9]\d* errors?)", re.MULTILINE)
_LAST_WORDS = re.compile(
    r"Assertion .* failed|^terminate called|^  what\(\)|^\w+\(\): |^double free"
)
_QUOTED_SOURCE = re.compile(r" *\d* \|")
_NAMES_OPENMP_API = re.compile(r"(?:[Ee]rror\b|undefined reference).*\b(?:ompt?_\w+|omp-tools\.h)")


def excerpt(text: str, *, tail: bool = False) -> str:
    lines = [line[:_LINE_COLUMNS] for line in text.strip("\n").split("\n")]
    dropped = len(lines) - _EXCERPT_LINES
    if dropped > 0:
        note = f"[{dropped} more lines]"
        lines = [note, *lines[dropped:]] if tail else [*lines[:_EXCERPT_LINES], note]
    return "\n".join(lines)


def judge_build(family: Family, compiler: Completed) -> Finding | None:
    """None when the compiler took the whole program."""
    text = compiler.text
    own_words = "\n".join(
        line[:4096] for line in text.split("\n") if not _QUOTED_SOURCE.match(line)
    )

    def found(verdict: Verdict, pattern: re.Pattern[str]) -> Finding | None:
        match = pattern.search(own_words)
        return Finding(verdict, match[0].strip()[:_LINE_COLUMNS], excerpt(text)) if match else None

    def ended(verdict: Verdict) -> Finding:
        return Finding(verdict, f"the compiler {compiler.describe()}", excerpt(text))

    if compiler.succeeded:
        return found(Verdict.IGNORED, family.ignored)
    if compiler.ending is Ending.TIMED_OUT:
        return ended(Verdict.COMPILER_CRASH)
    if compiler.ending is Ending.FLOODED:
        if error := _endless_error(family, own_words):
            message = f"the compiler repeats one error without end: {error[:_LINE_COLUMNS]}"
            return Finding(Verdict.COMPILER_CRASH, message, excerpt(text))
        return found(Verdict.REJECTED, family.refused) or ended(Verdict.ERROR)
    if _was_not_its_own_doing(compiler):
        return ended(Verdict.ERROR)
    return (
        found(Verdict.ERROR, _MACHINE_TROUBLE)
        or found(Verdict.REJECTED, family.not_implemented)
        or found(Verdict.COMPILER_CRASH, family.crashed)
        or (ended(Verdict.COMPILER_CRASH) if compiler.status < 0 else None)
        or found(Verdict.LINK_ERROR, family.link_failed)
        or found(Verdict.REJECTED, family.refused)
        or ended(Verdict.ERROR)
    )


def _endless_error(family: Family, diagnostics: str) -> str | None:
    """The output limit may have cut the last line short."""
    last = set(diagnostics.split("\n")[-_REPEATS_OF_A_LOOP:-1])
    repeats = len(last) == 1 and diagnostics.count("\n") > _REPEATS_OF_A_LOOP
    return next(filter(family.refused.search, last), None) if repeats else None


def _was_not_its_own_doing(process: Completed) -> bool:
    """SIGKILL comes from outside, usually for want of memory; 126 and 127 come from a wrapper."""
    killed_or_lost = process.ending is Ending.EXITED and process.status in (-9, 128 + 9, 126, 127)
    return killed_or_lost or process.ending is Ending.NOT_STARTED


def judge_program(family: Family, test: Test, build: Build) -> Finding | None:
    """None when the build made something to run."""
    if build.kernels is None:
        return Finding(Verdict.ERROR, "the compiler reported success, but wrote no program")
    needs_kernels = test.launches != 0 and not test.is_foreign
    if needs_kernels and not build.kernels and family.kernel_scan_is_measured:
        return Finding(
            Verdict.ERROR,
            "the program holds no device code, so it can show nothing about offloading "
            "(a test that means this says LAUNCHES: 0)",
        )
    return _judge_breach(family, test, build.breach) if build.breach else None


def _judge_breach(family: Family, test: Test, compiler: Completed) -> Finding | None:
    """The same file has just been built without the macro, so a refusal is for its sake."""
    if compiler.succeeded:
        message = f"the compiler accepts -D{test.refused_with}, which it must refuse"
        return Finding(Verdict.IGNORED, message, excerpt(compiler.text))
    fault = judge_build(family, compiler)
    return fault if fault and fault.verdict is not Verdict.REJECTED else None


def blame_refusal(refusal: Finding, reference: Reference) -> Finding:
    """A program that does not build without OpenMP either is at fault itself."""
    serial = reference.build
    if serial is None:
        return judge_reference(reference) or refusal
    if serial.succeeded or _NAMES_OPENMP_API.search(serial.text):
        return refusal
    message = "the test does not build without OpenMP either"
    return Finding(Verdict.ERROR, message, excerpt(serial.text))


def judge_as_oracle(family: Family, test: Test, reference: Reference) -> Finding | None:
    """None when the reference can serve. Someone's own program may choose its exit status."""
    run = reference.run
    if not test.uses_reference or (test.compares_all and run and ends_by_itself(family, run)):
        return None
    if fault := judge_reference(reference):
        return fault
    if run and not "".join(split_lines(run.stdout)).strip():
        return Finding(Verdict.ERROR, "the serial reference prints nothing to compare with")
    return None


def judge_reference(reference: Reference) -> Finding | None:
    """None when each of its steps succeeded."""
    steps = (
        ("the build of the serial stubs", reference.stubs),
        ("the build of the serial reference", reference.build),
        ("the serial reference", reference.run),
    )
    for name, step in steps:
        if step and not step.succeeded:
            return Finding(Verdict.ERROR, f"{name} {step.describe()}", excerpt(step.text))
    return None


def judge_ending(family: Family, test: Test, run: Run) -> Finding | None:
    """None when the program ended as it should."""
    program = run.process
    if objection := _judge_simulator_report(test, run.simulator_report):
        return objection
    if errors := None if test.must_fail else _SANITIZER_ERRORS.search(program.stdout):
        report = "\n".join(SANITIZER_LINE.findall(program.text))
        return Finding(
            Verdict.CRASH, f"the sanitizer reports {errors[1].decode()}", excerpt(report)
        )
    if test.may_skip and program.ending is Ending.EXITED and program.status == SKIP_STATUS:
        return Finding(Verdict.SKIPPED, test.may_skip)
    if _was_not_its_own_doing(program):
        verdict = Verdict.ERROR
    elif program.ending is not Ending.EXITED:
        verdict = Verdict.HANG
    elif program.succeeded != test.must_fail:
        return None
    elif test.must_fail:
        return Finding(Verdict.WRONG_RESULT, "the program must end in failure, but it succeeded")
    elif test.compares_all and ends_by_itself(family, program):
        return None
    elif test.checks_itself and ends_by_itself(family, program):
        message = f"the program's own check failed: it {program.describe()}"
        return Finding(Verdict.WRONG_RESULT, message, last_words(family, run))
    else:
        verdict = Verdict.CRASH
    words = last_words if test.is_foreign else runtime_messages
    return Finding(verdict, f"the program {program.describe()}", words(family, run))


def last_words(family: Family, run: Run) -> str:
    printed = run.process.stdout.decode(errors="replace").rstrip("\n")
    return excerpt(f"{printed}\n{runtime_messages(family, run)}", tail=True)


def ends_by_itself(family: Family, program: Completed) -> bool:
    """Not by a signal, which a wrapper reports as 128 and more, nor as a runtime gave up."""
    if program.ending is not Ending.EXITED or _was_not_its_own_doing(program):
        return False
    by_signal = program.status < 0 or 128 < program.status < 128 + signal.NSIG
    said = program.stderr.decode(errors="replace")
    gave_up = program.status and family.runtime_failure.search(said)
    return not (by_signal or gave_up)


def _judge_simulator_report(test: Test, report: str) -> Finding | None:
    for kind, verdict in _SIMULATOR_VERDICTS.items():
        match = re.search(rf"^{kind}: (.*)", report, re.MULTILINE)
        if match and not (verdict is Verdict.CRASH and test.must_fail):
            lead = "the simulator cannot run it" if verdict is Verdict.ERROR else f"device {kind}"
            return Finding(verdict, f"{lead}: {match[1][:_LINE_COLUMNS]}", excerpt(report))
    return None


def runtime_messages(family: Family, run: Run) -> str:
    lines = run.process.stderr.decode(errors="replace").split("\n")
    kept = [
        line
        for line in lines
        if line.strip() and not (run.is_recorded and _is_of_the_record(family, line))
    ]
    return excerpt(run.simulator_report or "\n".join(kept), tail=True)


def _is_of_the_record(family: Family, line: str) -> bool:
    return bool(family.record_noise.search(line)) and not _LAST_WORDS.search(line)


def with_own_messages(failure: Finding, test: Test, run: Run) -> Finding:
    """What someone's program said on standard error, unless the failure quotes it already."""
    if test.invocation.prefix and (report := _VALGRIND_LINE.findall(run.process.stderr)):
        quoted = excerpt(b"\n".join(report).decode(errors="backslashreplace"))
        failure = replace(failure, details=f"{failure.details}\n{quoted}".lstrip("\n"))
    lines = [] if run.is_recorded else own_messages(test, run.process.stderr)
    said = excerpt("\n".join(lines), tail=True)
    if not lines or lines[-1][:_LINE_COLUMNS] in failure.details:
        return failure
    said = said.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return replace(failure, details=f"{failure.details}\nThe program says:\n{said}".lstrip("\n"))


def judge_stderr(rules: StderrRules, stderr: bytes) -> Finding | None:
    """None when standard error keeps the rules."""
    text = stderr.decode(errors="replace")
    lines = [line for line in text.split("\n") if line.strip()]
    unwanted = [
        line
        for line in lines
        if rules.must_be_empty or any(p.search(line) for p in rules.forbidden)
    ]
    if unwanted:
        message = f"{STDERR_LEAD} what it must not: {unwanted[0][:_LINE_COLUMNS]}"
    elif missing := [p.pattern for p in rules.required if not any(map(p.search, lines))]:
        message = f"{STDERR_LEAD} no line that matches '{missing[0]}'"
    else:
        return None
    return Finding(Verdict.WRONG_RESULT, message, excerpt(text))


def judge_repeats(findings: Sequence[Finding]) -> Finding:
    """One verdict for several runs of the same binary."""
    if any(finding.verdict in RUN_FAULTS for finding in findings):
        # A run that cannot be judged takes nothing from one that failed.
        findings = [finding for finding in findings if not finding.is_doubt]
    counts = Counter(finding.verdict for finding in findings)
    if Verdict.ERROR in counts:
        return next(finding for finding in findings if finding.verdict is Verdict.ERROR)
    if len(counts) == 1:
        return findings[0]
    failure = next(f for f in findings if f.verdict not in (Verdict.PASS, Verdict.UNPROVEN))
    tally = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
    message = f"{len(findings)} runs disagree ({tally}); first failure: {failure.message}"
    return replace(failure, verdict=Verdict.FLAKY, message=message)
