"""`offlit reduce`, from the command line to the smallest program."""

import argparse
import codecs
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from offlit.base.document import as_text
from offlit.base.errors import UsageError
from offlit.base.outputs import SOURCE
from offlit.base.process import Stopped
from offlit.base.terminal import printable, say
from offlit.base.writing import is_stream
from offlit.engine.pipeline import Context
from offlit.repro.account import Account
from offlit.repro.investigation import Findings, investigate
from offlit.repro.placing import Place, is_more_forgiving
from offlit.repro.reduction import cvise
from offlit.repro.reduction.guards import (
    Guard,
    KeepsFailing,
    KeepsPassing,
    RightOnHost,
    StaysDefined,
    StaysRaceFree,
)
from offlit.repro.reduction.interest import Interest, significant_size
from offlit.repro.session import Session, open_session
from offlit.repro.submission import Submission
from offlit.repro.trials import RUNS_FOR_RATE, Trial
from offlit.source.languages import Language
from offlit.verdicts.kinds import FAULTS, RUN_FAULTS, Verdict

_PROGRESS_SECONDS = 10
_FORMATTING_SECONDS = 120


def reduce(options: argparse.Namespace) -> int:
    cvise.find_cvise()
    original = options.files[0]
    output = options.output or Path(f"{original.stem}.reduced{original.suffix}")
    if is_stream(output):
        raise UsageError(f"{output} is no plain file, and reduce reads back what it writes")
    with open_session(
        options.files,
        options,
        outputs=[(output, SOURCE)],
        check=lambda submission: _check_reducible(original, submission),
    ) as session:
        findings = investigate(session.bench, session.run.parameters.opts, session.context)
        trial = _choose_failure(findings)
        interest = Interest(original.absolute(), _for_candidates(session, trial), output.absolute())
        text = original.read_bytes().removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
        guards = _choose_guards(trial, findings, options.passing, interest, text)
        print("Each smaller program must keep this true:")
        print(printable("".join(f"  - {guard.describe()}\n" for guard in guards)), flush=True)
        interest.keep(text)
        try:
            language = session.submission.files.sources[0].language
            finished = _shrink(language, interest, guards, options)
        except Stopped:
            say("note", f"interrupted; the smallest program so far is in {output}")
            raise
    how = "" if finished else "; the time ran out, so reduce that file to go on"
    print(printable(f"{_lines(text)} lines became {_lines(output.read_bytes())}: {output}{how}"))
    return 0


def _check_reducible(original: Path, submission: Submission) -> None:
    if submission.files.sources[0].path != original.absolute():
        raise UsageError(f"{original}: the first file is the one to reduce, and must be a source")
    if submission.test.refused_with:
        raise UsageError(f"{original}: a test with MUST-REFUSE cannot be reduced")
    if submission.test.checks:
        raise UsageError(f"{original}: CHECK lines would not fit a smaller program; give --expect")


def _choose_failure(findings: Findings) -> Trial:
    own_faults = {
        job for each in findings.conclusions if each.place is Place.PROGRAM for job in each.jobs
    }
    for trial in findings.trials:
        if trial.verdict in FAULTS and trial.name not in own_faults:
            return trial
    print(as_text(Account(findings, (), ()).blocks()))
    raise UsageError("there is nothing to reduce: no job shows a fault of a toolchain")


def _for_candidates(session: Session, trial: Trial) -> Context:
    """Many candidates loop for ever, and must not each cost the whole limit."""
    context = session.context
    slowest = max((s.seconds for s in trial.record.steps if s.name.endswith("run")), default=0)
    limits = replace(context.limits, run_seconds=min(context.limits.run_seconds, 5 + 10 * slowest))
    repeat = (
        max(context.repeat, RUNS_FOR_RATE) if trial.verdict is Verdict.FLAKY else context.repeat
    )
    return replace(context, limits=limits, repeat=1 if trial.verdict is Verdict.HANG else repeat)


def _choose_guards(
    trial: Trial, findings: Findings, passing: str | None, interest: Interest, text: bytes
) -> list[Guard]:
    """Those that the program keeps as it is, the cheapest first."""

    def first_kept(guards: Iterable[Guard]) -> list[Guard]:
        return next(([guard] for guard in guards if not interest.objection([guard], text)), [])

    failing = KeepsFailing.like(trial.job, trial.record)
    if objection := interest.objection([failing], text):
        raise UsageError(f"the failure does not come back in a second build: {objection}")
    jobs = list(filter(None, (trial.job, findings.witnesses.stranger_job(trial))))
    defined = first_kept(StaysDefined(job, strict) for strict in (True, False) for job in jobs)
    race_free = first_kept(StaysRaceFree(job, teams) for teams in (3, 1) for job in jobs)
    witnesses = _passing_trials(trial, findings, passing)
    fair = first_kept(KeepsPassing(each.job) for each in witnesses) or first_kept(
        map(RightOnHost, jobs)
    )
    _warn_of_gaps(trial, witnesses, defined, fair)
    return [*defined, failing, *fair, *race_free]


def _passing_trials(trial: Trial, findings: Findings, named: str | None) -> list[Trial]:
    """The best witness first: another toolchain, with memory as strict, at the same level."""
    if named:
        witness = findings.witnesses.named(named, trial)
        if not (witness and witness.verdict is Verdict.PASS):
            why = f"it is {witness.verdict}" if witness else "it has no device here"
            raise UsageError(f"--passing: {named} does not pass to begin with: {why}")
        return [witness]
    trials = [*findings.trials, *findings.witnesses.on_devices(trial, findings.trials)]
    return sorted(
        (each for each in trials if each.verdict is Verdict.PASS),
        key=lambda each: (
            is_more_forgiving(each, trial),
            each.record.toolchain == trial.record.toolchain,
            each.job.opt != trial.job.opt,
        ),
    )


def _warn_of_gaps(
    trial: Trial, witnesses: Sequence[Trial], defined: Sequence[Guard], fair: Sequence[Guard]
) -> None:
    if not fair and trial.job.test.expected_output is not None and trial.verdict in RUN_FAULTS:
        raise UsageError("no build prints the expected output, so any program at all would differ")
    if not defined:
        say(
            "warning",
            "no sanitizer can check this program, so it may drift into undefined behaviour",
        )
    if trial.verdict in RUN_FAULTS and all(is_more_forgiving(each, trial) for each in witnesses):
        say("warning", "no toolchain passes with such a memory model, so check the maps afterwards")


def _shrink(
    language: Language, interest: Interest, guards: Sequence[Guard], options: argparse.Namespace
) -> bool:
    """False if the time ran out."""
    deadline = time.monotonic() + options.time_limit
    progress = _Progress(interest.output)

    def finishes(schedule: cvise.Schedule, seconds: float) -> bool:
        best = interest.output.read_bytes()
        text = cvise.run_stage(schedule, interest, guards, best, seconds, progress.show)
        if text is not None:
            interest.keep(text)
        return text is not None

    stages = cvise.schedules(language, options.quick)
    finished = all(finishes(stage, deadline - time.monotonic()) for stage in stages)
    if language is not Language.FORTRAN:
        finishes(cvise.FORMATTING, _FORMATTING_SECONDS)
    return finished


class _Progress:
    def __init__(self, output: Path) -> None:
        self._output = output
        self._shown = time.monotonic()

    def show(self, _: bytes) -> None:
        if time.monotonic() > self._shown + _PROGRESS_SECONDS:
            self._shown = time.monotonic()
            say("note", f"down to {significant_size(self._output.read_bytes())} characters")


def _lines(text: bytes) -> int:
    return len(text.splitlines())
