"""Judges the records of a bundle into a results file: at home, or in the bundle itself."""

import argparse
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.limits import Limits
from offlit.base.outputs import RESULTS, CannotWrite, check_outputs
from offlit.base.terminal import say
from offlit.bundle.earlier import owner_of
from offlit.bundle.far import Json, Refusal
from offlit.bundle.far.archive import PLAN, Bundle
from offlit.bundle.far.main import FILECHECK
from offlit.bundle.far.record import read_record
from offlit.bundle.plan import BundlePlan
from offlit.bundle.replay import Recording, replay_job, understand
from offlit.engine.codec import decode
from offlit.engine.pipeline import Context
from offlit.engine.records import Record
from offlit.portable import MALFORMED
from offlit.results.ending import closing_report, why_evidence_is_lacking
from offlit.results.summary import fails_run
from offlit.results.write import results_document, write_results


def judge_records(
    bundle: Bundle,
    paths: Sequence[str],
    options: argparse.Namespace,
    scratch: Path,
    filecheck: str | None,
    *,
    one_part: bool = False,
) -> int:
    """Returns the status of a lit run. Raises UsageError and Refusal.

    `options` has results and unexpected_pass. With `one_part`, the others are not missed.
    """
    results = check_results(bundle, paths, options)
    bundle = owner_of(paths[0], bundle)
    plan = _read_plan(bundle)
    recordings = [_read_recording(path, bundle, plan) for path in paths]
    _check_they_belong_together(recordings)
    context = Context(scratch, Limits(), filecheck)
    records = sorted(
        (replay_job(number, each, plan, context) for each in recordings for number in each.runs),
        key=lambda record: record.name,
    )
    gaps = _gaps(recordings, 0 if one_part else bundle.manifest["parts"])
    write_results(results, _document(bundle, plan, recordings, records, complete=not gaps))
    print(closing_report(records, False))
    print(f"Results: {results}", flush=True)
    if one_part and bundle.manifest["parts"] > 1:
        place = "part {part} of {parts}".format(**bundle.manifest)
        say("note", f"this was {place}; 'judge' takes the records of all parts together")
    problem = "; ".join(gaps) or why_evidence_is_lacking(records, False)
    if problem:
        say("error", f"incomplete: {problem}" if gaps else problem)
    tolerant = options.unexpected_pass == "allow"
    return int(bool(problem) or any(fails_run(record, tolerant) for record in records))


def check_results(bundle: Bundle, paths: Sequence[str], options: argparse.Namespace) -> Path:
    """The results file that these records will become. Raises Refusal."""
    stem = Path(paths[0]).stem if len(paths) == 1 else "results"
    results = Path(options.results or f"{stem}.json")
    try:
        check_outputs([(results, RESULTS)], [bundle.path, *paths])
    except CannotWrite as error:
        raise Refusal(f"--results: {error}") from None
    return results


def judge_with_carried_tools(
    bundle: Bundle, paths: Sequence[str], options: argparse.Namespace, folder: str, one_part: bool
) -> int:
    """Raises Refusal."""
    bundle.unpack([pack for pack in bundle.manifest["packs"] if pack["holds"] == "judge"], folder)
    filecheck = Path(folder, FILECHECK, "FileCheck")
    # A bare machine need not have a shell, but a #! line cannot hold a space.
    launcher = f"#!{sys.executable}\n"
    if " " in sys.executable:
        launcher = f"#!/bin/sh\n''''exec {shlex.quote(sys.executable)} \"$0\" \"$@\" #'''\n"
    filecheck.write_text(f"{launcher}from filecheck.main import main\nmain()\n")
    filecheck.chmod(0o755)
    try:
        return judge_records(
            bundle, paths, options, Path(folder), str(filecheck), one_part=one_part
        )
    except UsageError as error:
        raise Refusal(str(error)) from None


def _read_plan(bundle: Bundle) -> BundlePlan:
    try:
        plan: BundlePlan = decode(BundlePlan, bundle.read_json(PLAN))
    except MALFORMED as error:
        raise UsageError(
            f"{bundle.path} holds what this offlit cannot read ({error!r}); it was made by offlit "
            f"{bundle.manifest.get('offlit')}, and 'python3 {bundle.path} judge RECORD' uses that"
        ) from None
    return plan


def _read_recording(path: str, bundle: Bundle, plan: BundlePlan) -> Recording:
    try:
        return understand(path, *read_record(path, bundle.manifest), plan)
    except MALFORMED as error:
        raise UsageError(f"{path} is damaged ({error!r}); copy it again") from None


def _check_they_belong_together(recordings: Sequence[Recording]) -> None:
    for index, later in enumerate(recordings):
        for earlier in recordings[:index]:
            one, other = earlier.device, later.device
            both = f"{earlier.path} and {later.path}"
            if one.name != other.name:
                continue
            if (one.description, one.features) != (other.description, other.features):
                raise UsageError(
                    f"{both} mean different devices by '{one.name}' ({one.description}; "
                    f"{other.description}); judge each by itself"
                )
            if earlier.runs.keys() & later.runs.keys():
                raise UsageError(f"{both} record the same jobs on {one.name}; judge each by itself")


def _gaps(recordings: Sequence[Recording], parts: int) -> list[str]:
    gaps = []
    for device in sorted({each.device.name for each in recordings}):
        own = [each for each in recordings if each.device.name == device]
        selected = {number for each in own for number in each.selected}
        if unfinished := selected - {number for each in own for number in each.runs}:
            gaps.append(f"{len(unfinished)} of {len(selected)} jobs did not finish on {device}")
        if absent := sorted(set(range(1, parts + 1)) - {each.part for each in own}):
            gaps.append(f"no record of part {', '.join(map(str, absent))} of {parts} on {device}")
    return gaps


def _document(
    bundle: Bundle,
    plan: BundlePlan,
    recordings: Sequence[Recording],
    records: Sequence[Record],
    *,
    complete: bool,
) -> Json:
    first = recordings[0]
    targets = {(n, each.device.name): t for each in recordings for n, t in each.targets.items()}
    parts = ", ".join(map(str, sorted({each.part for each in recordings})))
    notices = [
        f"built on another machine, as bundle {bundle.manifest['id'][:12]} of {plan.created[:10]}; "
        f"this is the record of part {parts} of {bundle.manifest['parts']}",
        *plan.notices,
    ]
    for (name, device), target in targets.items():
        if not target.has_launch_record:
            notices.append(
                f"{name} on {device} gives no launch record, so right answers are only 'unproven'"
            )
            say("warning", notices[-1])
    far_options = {name: str(value) for name, value in first.options.items() if value is not None}
    devices = ",".join(dict.fromkeys(each.device.name for each in recordings))
    document = results_document(
        records,
        list(targets.values()),
        tests=[plan.tests[record.test] for record in records],
        started=min(each.started for each in recordings),
        complete=complete,
        parameters={**plan.parameters, **far_options, "device": devices},
        notices=notices,
        suite=plan.suite,
    )
    finished = max(each.finished for each in recordings)
    return document | {"machine": first.machine, "finished": finished.isoformat(timespec="seconds")}
