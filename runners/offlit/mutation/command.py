"""`offlit mutate`, from its options to its exit status."""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from fnmatch import fnmatchcase

from offlit.base.errors import UsageError
from offlit.base.outputs import MUTATION_RESULTS, CannotWrite, Output, check_outputs
from offlit.base.parallel import open_pool
from offlit.base.terminal import printable, say
from offlit.base.writing import is_stream
from offlit.engine.parameters import Parameters
from offlit.engine.project import Suite
from offlit.mutation import harmless, report, stored
from offlit.mutation.attempts import Facilities, Workshop
from offlit.mutation.examination import Examination, Examined, Fate, Policy, Standing, lottery
from offlit.mutation.faults import Fault
from offlit.mutation.planting import faults_of
from offlit.mutation.sources import Sources
from offlit.mutation.targets import Targets, parse_pairs
from offlit.results.write import as_json
from offlit.run.chosen_tests import select_tests
from offlit.run.options import read_parameters
from offlit.run.setup import open_run
from offlit.suite.features import read_catalogue
from offlit.toolchains.devices import DEFAULT_SEED

# A batch system may end a long run without warning.
_TESTS_BETWEEN_SAVES = 10


@dataclass(frozen=True)
class _Case:
    sources: Sources
    faults: Sequence[Fault]
    entries: Sequence[harmless.Entry]

    @property
    def name(self) -> str:
        return self.sources.test.name

    @property
    def reasons(self) -> dict[str, str]:
        return {entry.fault: entry.reason for entry in self.entries}


def mutate(options: argparse.Namespace) -> int:
    parameters = _read_options(options)
    tests, suite = select_tests(options.tests, None, parameters.wanted)
    project = suite.project
    if options.sample:
        drawn = sorted(tests, key=lambda test: lottery(parameters.seed, test.name))
        tests = sorted(drawn[: options.sample], key=lambda test: test.name)
    catalogue = read_catalogue(suite.folder)
    entries = harmless.read_harmless(project, {harmless.area_of(test.name) for test in tests})
    cases = [
        _Case(each, faults_of(each, catalogue), [e for e in entries if e.test == each.test.name])
        for each in map(Sources, tests)
    ]
    if options.list or options.show:
        _list(cases, options.show, options.verbose)
        return 0
    examined = _examine(cases, suite, parameters, options)
    print(f"\n{report.summary(examined)}", flush=True)
    complaints = [
        *harmless.entries_of_no_test(project, entries),
        *(line for pair in zip(cases, examined, strict=True) for line in _wrong_entries(*pair)),
        *_shortfalls(examined, options.threshold),
    ]
    for complaint in complaints:
        say("error", complaint)
    return 1 if complaints else 0


def _read_options(options: argparse.Namespace) -> Parameters:
    if options.targets is not None and (options.toolchains or options.device):
        raise UsageError("--targets names toolchains and devices itself; leave the others out")
    if options.seed is not None and not options.sample:
        raise UsageError("--seed draws a sample, so it needs --sample N")
    if options.no_run and not (options.resume and options.targets):
        raise UsageError("--no-run reports on stored results, so it needs --resume and --targets")
    parameters = read_parameters(options)
    return parameters if options.opt else replace(parameters, opts=("O0",))


def _list(cases: Sequence[_Case], shown: str | None, with_spares: bool) -> None:
    found = False
    for case in cases:
        if shown:
            faults = [f for f in case.faults if f.id == shown or fnmatchcase(f.id, shown)]
        else:
            faults = [fault for fault in case.faults if with_spares or not fault.is_spare]
        lines = [case.name] if faults else []
        for fault in faults:
            reason = fault.proof or case.reasons.get(fault.id)
            notes = f"{fault.nearness.label}{f'; harmless: {reason}' if reason else ''}"
            lines.append(f"  {report.describe_fault(fault)} {notes}")
            lines += [fault.diff()] if shown else []
        found = found or bool(faults)
        for line in lines:
            print(printable(line))
    if shown and not found:
        raise UsageError(f"no mutation of these tests is '{shown}'; --list names them")


def _examine(
    cases: Sequence[_Case], suite: Suite, parameters: Parameters, options: argparse.Namespace
) -> list[Examined]:
    pairs = [] if options.targets is None else parse_pairs(options.targets)
    earlier = stored.files_in(options.resume)
    remembered = stored.read_remembered(earlier)
    policy = Policy(options.per_kind, options.every_toolchain, repeatable=bool(options.sample))
    codes = {case.name: case.sources.digest() for case in cases}
    check_outputs([(parameters.results, MUTATION_RESULTS)], [*earlier, *parameters.input_files])
    examined: list[Examined] = []
    facts: dict[str, object] = {**asdict(policy), "sample": options.sample, "seed": parameters.seed}

    output = parameters.results and Output(parameters.results, MUTATION_RESULTS)

    def text_so_far() -> str:
        facts["complete"] = len(examined) == len(cases)
        return as_json(stored.document(examined, codes, facts))

    def save() -> None:
        try:
            if output and not is_stream(output.path):
                output.write(text_so_far())
        except CannotWrite as error:
            say("warning", f"{error}; going on, to try again later")

    try:
        with open_run(parameters, suite.project) as run, open_pool(options.jobs) as pool:
            targets = Targets(run, pairs)
            facts["configurations"] = [each.name for each in targets.configurations]
            # Here --seed draws the sample, so it must not pick the simulator's schedule.
            facilities = Facilities(suite, targets, replace(run.context, seed=DEFAULT_SEED))

            def examine(case: _Case) -> Examined:
                workshop = None if options.no_run else Workshop(facilities, case.sources)
                evidence = stored.ResumedEvidence(remembered, codes[case.name], workshop)
                return Examination(
                    case.name, case.faults, case.reasons, targets.configurations, evidence, policy
                ).carry_out()

            for each in pool.map(examine, cases):
                examined.append(each)
                print(printable(report.describe_test(each, options.verbose)), flush=True)
                if len(examined) % _TESTS_BETWEEN_SAVES == 0:
                    save()
    finally:
        # What was finished before an interruption can be resumed from.
        if output and examined:
            output.write_or_set_aside(text_so_far(), parameters.work_folder)
    return examined


def _wrong_entries(case: _Case, examined: Examined) -> Iterator[str]:
    yield from harmless.entries_of_no_fault(case.entries, case.faults)
    caught = {result.fault.id for result in examined.results if result.fate is Fate.CAUGHT}
    for entry in (each for each in case.entries if each.fault in caught):
        yield f"{entry.origin}: {entry.test} catches '{entry.fault}', so it is not harmless"


def _shortfalls(examined: Sequence[Examined], threshold: float) -> Iterator[str]:
    share = report.share_caught(examined)
    if share is None:
        yield "no mutation could be judged"
    elif share < threshold:
        yield f"{report.format_percent(share)} of the mutations are caught, under {threshold:g}%"
    problems: Mapping[Standing, str] = {
        Standing.MISSES_SUBJECT: "catch no mutation in their subject",
        Standing.UNRUN: "have no stored result",
    }
    for standing, problem in problems.items():
        if count := sum(each.standing is standing for each in examined):
            yield f"tests that {problem}: {count}"
