"""`offlit repro`, from the command line to the exit status."""

import argparse
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from offlit.base.document import as_text
from offlit.base.outputs import BUG_REPORT, RESULTS, Output
from offlit.base.parallel import in_parallel
from offlit.base.terminal import printable, say
from offlit.engine.privacy.shell_values import ShellValues
from offlit.launches import LaunchReport, measure_launches
from offlit.repro.account import Account
from offlit.repro.bug_report import bug_report
from offlit.repro.investigation import investigate
from offlit.repro.session import Session, open_session
from offlit.repro.trials import Trial
from offlit.repro.troubles import recognise
from offlit.results.ending import is_build_only, why_evidence_is_lacking
from offlit.results.format import ConclusionInfo, ReproInfo, TroubleInfo
from offlit.results.summary import is_unexpected
from offlit.results.write import as_json

STANDARD_OUTPUT = "-"


def repro(options: argparse.Namespace) -> int:
    report = None if options.markdown in (None, STANDARD_OUTPUT) else Path(options.markdown)
    with open_session(
        options.files, options, outputs=[(report, BUG_REPORT)], keep_files=options.keep
    ) as session:
        parameters = session.run.parameters
        findings = investigate(session.bench, parameters.opts, session.context)
        launches = _measure(findings.trials, session, options.launches)
        account = Account(findings, recognise(findings.trials), launches)
        # The files are written even if printing fails, or the other file does.
        with ExitStack() as outputs:
            if parameters.results:
                outputs.callback(_write_results, parameters.results, session, account)
            if report:
                outputs.callback(_write_report, report, session, account)
            if options.markdown == STANDARD_OUTPUT:
                print(bug_report(session, account), end="")
            else:
                print(as_text(account.blocks()), end="")
    records = [trial.record for trial in findings.trials]
    if any(map(is_unexpected, records)):
        return 1
    if problem := why_evidence_is_lacking(records, is_build_only(parameters.devices)):
        say("error", problem.replace("-Ddevice=none", "--device none"))
        return 1
    return 0


def _write_report(path: Path, session: Session, account: Account) -> None:
    text = bug_report(session, account)
    Output(path, BUG_REPORT).write_or_set_aside(text, session.run.parameters.work_folder)
    print(printable(f"\nReport: {path}"))


def _measure(trials: Sequence[Trial], session: Session, wanted: bool | None) -> list[LaunchReport]:
    """For each toolchain and device, at the last level that has something to show."""

    def shows(trial: Trial) -> bool:
        if wanted is None:
            return bool(trial.run and trial.run.launched and trial.run.process.succeeded)
        return wanted and bool(trial.build and trial.build.kernels)

    chosen = {(t.record.toolchain, t.record.device): t for t in trials if shows(t)}
    context = session.context
    return in_parallel(
        lambda t: measure_launches(t.job, t.directory, context.limits, context.seed),
        chosen.values(),
    )


def _write_results(path: Path, session: Session, account: Account) -> None:
    selection, findings = session.run.selection, account.findings
    records = [trial.record for trial in findings.trials]
    document = session.run.document(records, [session.submission.test])
    repro = ReproInfo(
        conclusions=[ConclusionInfo(**asdict(each)) for each in findings.conclusions],
        troubles=[TroubleInfo(**asdict(each)) for each in account.troubles],
        notes=findings.notes,
        launches=[report.to_json() for report in account.launches],
    )
    values = ShellValues(target.toolchain.settings for target in selection.targets)
    text = as_json(document | {"repro": values.hide(asdict(repro))})
    Output(path, RESULTS).write_or_set_aside(text, session.run.parameters.work_folder)
