"""Runs someone's program, checks that the oracle is fair to it, and places each fault."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from offlit.base.parallel import in_parallel
from offlit.base.process import Completed
from offlit.engine.evidence.verdict import UNTRACED
from offlit.engine.host_results import HostResult, is_right, judge_host_runs
from offlit.engine.jobs import Job
from offlit.engine.judge import excerpt
from offlit.engine.pipeline import Context, references_of
from offlit.engine.products.oracle import Oracle, agreeing_with
from offlit.engine.reference import Reference
from offlit.repro import fairness
from offlit.repro.bench import Bench
from offlit.repro.placing import Conclusion, Evidence, Place, ProgramCheck, merge, place_fault
from offlit.repro.trials import Trial, run_trial, with_test
from offlit.repro.witnesses import Witnesses
from offlit.suite.header import Test
from offlit.toolchains.devices import GPU_KINDS
from offlit.verdicts.kinds import BUILD_FAULTS, CANNOT_TELL, RUN_FAULTS, Outcome, Verdict

_HOST_RUNS = 5
# A race may show once in a hundred runs on a few cores.
_HOST_RUNS_OF_A_RACE = 200
_STRANGER_RUNS_OF_A_RACE = 20
_NO_SERIAL_OUTPUT = ("the serial reference exited", "the serial reference was killed")
_MASKED_LINES_SHOWN = 3


@dataclass
class Findings:
    trials: list[Trial]
    witnesses: Witnesses
    conclusions: list[Conclusion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # By toolchain.
    oracles: dict[str, Oracle] = field(default_factory=dict)


def investigate(bench: Bench, opts: Sequence[str], context: Context) -> Findings:
    jobs = [bench.job(target, opt) for target in bench.targets for opt in opts]
    trials = in_parallel(lambda job: run_trial(job, context), jobs)
    return _Investigation(bench, context, trials).conclude()


class _Investigation:
    def __init__(self, bench: Bench, context: Context, trials: list[Trial]) -> None:
        self.test = bench.test
        self.context = context
        self.trials = trials
        self.notes: list[str] = []
        self.witnesses = Witnesses(bench, context)
        self.program = ProgramCheck()

    def conclude(self) -> Findings:
        if suspect := next(filter(_failed_in_running, self.trials), None):
            jobs = filter(None, (suspect.job, self.witnesses.stranger_job(suspect)))
            self.program = self.witnesses.check_program(list(jobs), self._is_not_the_serial_output)
        if self.test.uses_reference and self.test.is_foreign and not self.program.fault:
            self._cross_check_the_oracle()
        conclusions = [
            (trial.record.toolchain, conclusion)
            for index, trial in enumerate(self.trials)
            if trial.verdict in BUILD_FAULTS | RUN_FAULTS and (conclusion := self._place(index))
        ]
        ran = [trial for trial in self.trials if trial.record.runs]
        oracles = {trial.job.target.toolchain.name: self._oracle(trial.job) for trial in ran}
        notes = [*self.notes, *_how_it_was_judged(oracles.values()), *_advice(self.trials)]
        return Findings(self.trials, self.witnesses, merge(conclusions), notes, oracles)

    def _is_not_the_serial_output(self, job: Job, run: Completed) -> bool:
        return job.test.uses_reference and self._oracle(job).refutes(run)

    def _cross_check_the_oracle(self) -> None:
        compared = [trial for trial in self.trials if _was_compared(trial)]
        if not compared:
            return
        suspects = [trial for trial in compared if _has_other_output(trial)]
        status = self._oracle(compared[0].job).right.status
        if not suspects and (status or fairness.uses_firstprivate(self.test)):
            suspects = compared[:1]
        hosts = [host for trial in suspects for host in self._hosts(trial) if host]
        reference, is_race_free = self._reference(compared[0].job), self.program.is_race_free
        if agreed := fairness.agreed_run(self.test, hosts, reference, is_race_free=is_race_free):
            run, names = agreed
            self.notes.append(
                f"The serial build is no oracle for this program: without offloading, "
                f"{' and '.join(names)} agree on other output, which the runs are held against "
                "instead. If you expected the serial values, look for a private or an implicitly "
                "firstprivate variable, or for #ifdef _OPENMP."
            )
            self.trials = in_parallel(
                lambda trial: (
                    with_test(trial, agreeing_with(trial.job.test, run), self.context)
                    if trial.record.runs
                    else trial
                ),
                self.trials,
            )
        elif doubt := fairness.doubt_about_all(self.test, hosts, status):
            for index, trial in enumerate(self.trials):
                if _was_compared(trial):
                    self._withdraw(index, doubt)

    def _place(self, index: int) -> Conclusion | None:
        """None if it turns out that there may be no fault."""
        trial = self.trials[index]
        differs = _has_other_output(trial) and self.test.is_foreign and not self.program.fault
        facts = self._evidence(trial)
        if differs and self.test.uses_reference:
            hosts = (facts.own_host, facts.other_hosts)
            if doubt := fairness.doubt_about_serial(
                trial, self._oracle(trial.job), *hosts, facts.peers
            ):
                self._withdraw(index, doubt)
                return None
        return place_fault(facts)

    def _evidence(self, trial: Trial) -> Evidence:
        ignored = (Verdict.SKIPPED, Verdict.ERROR)
        peers = [each for each in self.trials if each is not trial and each.verdict not in ignored]
        if trial.verdict in (Verdict.HOST_FALLBACK, Verdict.COMPILER_CRASH):
            return Evidence(trial)
        if trial.only_stderr_is_wrong:
            return Evidence(trial, peers)
        if trial.verdict in BUILD_FAULTS:
            more = [] if self.test.recipe.exact else self.witnesses.on_devices(trial, self.trials)
            return Evidence(trial, [*peers, *more])
        if self.program.fault and not self.program.may_be_caused_by(trial):
            return Evidence(trial, program=self.program)
        if (bare := self.witnesses.without_device_prefix(trial)) and not bare.failures:
            return Evidence(trial, program=self.program, without_prefix=bare)
        own, other = self._hosts(trial)
        if self._only_endings_compare(trial, (own, other)):
            trial = replace(trial, job=replace(trial.job, test=_judged_by_ending(trial)))
            peers = [self._by_ending(each) for each in self.trials if each.name != trial.name]
            peers = [each for each in peers if each.verdict not in ignored]
            own, other = self._hosts(trial)
        facts = Evidence(trial, peers, own, [other] if other else [], self.program)
        if own and own.failures and trial.job.opt != "O0" and self.test.uses_reference:
            serial = self.witnesses.without_openmp(trial.job).runs
            test, family = trial.job.test, trial.job.target.toolchain.family
            wrong = test.uses_reference and any(
                not is_right(family, test, self._oracle(trial.job), run) for run in serial
            )
            facts = replace(facts, wrong_without_openmp=wrong)
        # The other family's host may have had one team, so it cannot vouch for several.
        is_settled = own and not own.right_on_one_thread
        if facts.wrong_without_openmp or (
            is_settled and place_fault(facts).place is Place.COMPILER
        ):
            return facts
        on_gpu = trial.job.target.device.kind in GPU_KINDS
        return replace(
            facts,
            peers=[*peers, *self.witnesses.on_devices(trial, self.trials)],
            simulated=self.witnesses.on_simulator(trial) if on_gpu else None,
        )

    def _only_endings_compare(self, trial: Trial, hosts: Sequence[HostResult | None]) -> bool:
        """A witness to a crash must not be called wrong for its timings or its rounding."""
        test = trial.job.test
        if not (test.is_foreign and test.uses_reference) or trial.record.differences:
            return False
        other_output = any(host and host.failures and host.ends_normally for host in hosts)
        is_unsteady = self._oracle(trial.job).is_unsteady
        return bool(is_unsteady or fairness.machine_query(test) or other_output)

    def _by_ending(self, trial: Trial) -> Trial:
        if not trial.record.differences:
            return trial
        return with_test(trial, _judged_by_ending(trial), self.context)

    def _hosts(self, trial: Trial) -> tuple[HostResult | None, HostResult | None]:
        """Without offloading: by the trial's own toolchain, and by one of another family."""

        def result(job: Job | None, runs_of_a_race: int) -> HostResult | None:
            # Only FileCheck can read CHECK lines, and those often need separate memory.
            if job is None or job.test.checks:
                return None
            runs = self.witnesses.on_host(job, runs_of_a_race if trial.varies else _HOST_RUNS)
            return judge_host_runs(job.test, self._reference(job), runs, job.opt)

        stranger = self.witnesses.stranger_job(trial)
        wanted = ((trial.job, _HOST_RUNS_OF_A_RACE), (stranger, _STRANGER_RUNS_OF_A_RACE))
        own, other = in_parallel(lambda pair: result(*pair), wanted)
        return own, other

    def _reference(self, job: Job) -> Reference | None:
        wanted = job.test.runs_reference
        return references_of(self.context).get(job.target, job.test) if wanted else None

    def _oracle(self, job: Job) -> Oracle:
        return Oracle(job.test, self._reference(job))

    def _withdraw(self, index: int, reason: str) -> None:
        trial = self.trials[index]
        record = replace(
            trial.record,
            verdict=Verdict.ERROR,
            outcome=Outcome.UNEXPECTED_FAILURE,
            message=CANNOT_TELL + reason,
        )
        self.trials[index] = replace(trial, record=record)


def _how_it_was_judged(oracles: Iterable[Oracle]) -> Iterator[str]:
    oracle = next(iter(oracles), None)
    if oracle is None:
        return
    lines = [f"'{line}'" for line in dict.fromkeys(oracle.masked_lines)]
    if masked := [*(f"parts of the {name}" for name in oracle.masked_files), *lines]:
        more = len(masked) - _MASKED_LINES_SHOWN
        yield (
            "Masked, because it changes when the serial build runs again under another clock: "
            + ", ".join(masked[:_MASKED_LINES_SHOWN])
            + (f" and {more} more." if more > 0 else ".")
        )
    if status := oracle.right.status:
        said = oracle.right.text.strip().rpartition("\n")[2]
        yield (
            f"The serial build exits with {status}, so that status counts as right."
            + (f" Its last words: {excerpt(said)}" if said else "")
        )


def _advice(trials: Sequence[Trial]) -> Iterator[str]:
    untraced = [t for t in trials if t.is_right and t.record.message.endswith(UNTRACED)]
    if untraced:
        ranks = ", and one rank for all ranks" if untraced[0].job.test.runs_ranks else ""
        yield (
            f"For {', '.join(trial.name for trial in untraced)}, {UNTRACED}{ranks}. To be sure, "
            "let each region test omp_is_initial_device()."
        )
    said = [trial.record.message for trial in trials if trial.verdict is Verdict.ERROR]
    if any(each.startswith(_NO_SERIAL_OUTPUT) for each in said):
        yield (
            "For a program that needs a device, give its right output with --expect, or judge it "
            "by its exit status with --self-checking."
        )


def _judged_by_ending(trial: Trial) -> Test:
    return replace(trial.job.test, checks_itself=True)


def _failed_in_running(trial: Trial) -> bool:
    return trial.verdict in RUN_FAULTS - {Verdict.HOST_FALLBACK} and not trial.only_stderr_is_wrong


def _has_other_output(trial: Trial) -> bool:
    return _failed_in_running(trial) and trial.record.differences is not None


def _was_compared(trial: Trial) -> bool:
    return trial.is_right or _has_other_output(trial)
