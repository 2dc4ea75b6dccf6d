"""The work on one toolchain and device: probes, then batches, and the triage of what fails."""

import threading
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from offlit.base.errors import UsageError
from offlit.engine.pipeline import Context
from offlit.engine.records import Record
from offlit.fuzz.campaign.plan import Batch, CampaignPlan
from offlit.fuzz.faults import REFUSALS
from offlit.fuzz.generate.kernels import Kernel, Traits, generate
from offlit.fuzz.generate.loops.generator import plain_kernel
from offlit.fuzz.state import Failure, Group, Search
from offlit.fuzz.triage import grouping, probing
from offlit.fuzz.triage.isolation import failure_of, group_of, triage
from offlit.fuzz.triage.packs import PackJudge
from offlit.source.languages import Language
from offlit.toolchains.toolchain import Target
from offlit.verdicts.kinds import FAULTS, Verdict

Task = Callable[[], None]
_REMEMBERED_KERNELS = 3000
# One bad kernel costs about as much as its whole pack, so it is worth losing a few good ones.
_PASSES_WORTH_A_FAILURE = 2
_FAILURES = FAULTS | {Verdict.ERROR}


class Searcher:
    """Tasks run in several threads. Each changes the state in one step, under the lock."""

    def __init__(
        self,
        search: Search,
        target: Target,
        plan: CampaignPlan,
        context: Context,
        lock: threading.Condition,
        announce: Callable[[Search, Group], None],
    ) -> None:
        self.search = search
        self._plan = plan
        self._lock = lock
        self._announce = announce
        self._bench = partial(PackJudge, target, context=context)
        self.languages = [each for each in plan.languages if each not in target.missing_languages]
        # For each level, the traits of the latest kernels, with the signature of those that failed.
        self._seen: dict[str, deque[tuple[Traits, str | None]]] = defaultdict(
            lambda: deque(maxlen=_REMEMBERED_KERNELS)
        )
        self._begun = set(search.later_batches)
        # Two at a time would often find the same thing.
        self._is_learning = False

    def take_task(self) -> Task | None:
        """The caller holds the lock."""
        search = self.search
        unprobed = [each for each in self.languages if each not in search.probed]
        if (unprobed or search.waiting) and not self._is_learning:
            self._is_learning = True
            if unprobed:
                return partial(self._probe, unprobed[0])
            return partial(self._triage, min(search.waiting, key=lambda each: len(each.traits)))
        for index in count(search.next_batch) if self.languages else ():
            batch = self._plan.batch(index)
            if not batch or batch.language in unprobed:
                break
            if index not in self._begun:
                self._begun.add(index)
                return partial(self._try_batch, index, batch)
        return None

    def _probe(self, language: Language) -> None:
        bench = self._bench(self._plan.opts[0])
        kernels = [kernel for kernel in probing.probes(language) if self._is_wanted(kernel, bench)]
        judged = list(zip(kernels, bench.judge_packed(kernels), strict=True))
        self._check_health(bench, language)
        accepted = [kernel for kernel, record in judged if record.verdict not in REFUSALS]
        with self._lock:
            for kernel, record in judged:
                if record.verdict in REFUSALS:
                    group = group_of(failure_of(kernel, None, record))
                    group.is_refusal = True
                    group.shapes = [sorted(probing.to_blame(kernel, accepted))]
                    self._avoid(group.shapes[0])
                    grouping.add_group(self.search, group)
                else:
                    self._note(kernel, None, record)
            self.search.probed.append(language)
            self._is_learning = False

    def wanted_of(self, batch: Batch) -> dict[int, Kernel]:
        bench = self._bench(batch.opt)
        generated = ((n, generate(self._plan.seed, batch.language, n)) for n in batch.numbers)
        return {number: kernel for number, kernel in generated if self._is_wanted(kernel, bench)}

    def _try_batch(self, index: int, batch: Batch) -> None:
        search = self.search
        if batch.language not in self.languages:
            batch = replace(batch, numbers=range(0))
        wanted = self.wanted_of(batch)
        bench = self._bench(batch.opt)
        records = bench.judge_packed(list(wanted.values()))
        if any(record.verdict in _FAILURES for record in records):
            self._check_health(bench, batch.language)
        with self._lock:
            for (number, kernel), record in zip(wanted.items(), records, strict=True):
                self._note(kernel, number, record)
            verdicts = Counter(record.verdict.value for record in records)
            search.verdicts = dict(verdicts + Counter(search.verdicts))
            search.passed_over += len(batch.numbers) - len(wanted)
            grouping.count_duplicates(search)
            self._avoid_what_is_costly()
            search.later_batches.append(index)
            while search.next_batch in search.later_batches:
                search.later_batches.remove(search.next_batch)
                search.next_batch += 1

    def _triage(self, failure: Failure) -> None:
        bench = self._bench(failure.opt)
        group = triage(failure, bench, self.languages)
        self._check_health(bench, failure.kernel.language)
        with self._lock:
            self.search.waiting.remove(failure)
            if not group:
                self.search.unconfirmed.append(failure)
            else:
                if grouping.add_group(self.search, group):
                    self._announce(self.search, group)
                self._remember(group.example)
                self._avoid_what_is_costly()
                grouping.count_duplicates(self.search)
            self._is_learning = False

    def _check_health(self, bench: PackJudge, language: Language) -> None:
        """A full disk or a lost device must not be stored as the faults of many kernels."""
        record = bench.judge_alone(Kernel(language, plain_kernel(["target"], 1)))
        if record.verdict in _FAILURES:
            raise UsageError(
                f"{self.search.name}: even a bare target region fails in {language.label} at "
                f"-{record.opt}: {record.verdict}: {record.message}; once that is mended, the "
                "same command goes on with the campaign"
            )

    def _avoid_what_is_costly(self) -> None:
        """A wrong value spoils no pack. Traits that many right kernels have are not the cause."""
        for group in self.search.groups:
            example = group.example
            if example.verdict in (Verdict.WRONG_RESULT, Verdict.FLAKY):
                continue
            for shape in group.shapes:
                needed, seen = frozenset(shape), self._seen[example.opt]
                fates = Counter(fate for traits, fate in seen if needed <= traits)
                failures, passes = fates[example.signature], fates[None]
                if failures and passes <= failures * _PASSES_WORTH_A_FAILURE:
                    self._avoid(shape)

    def _avoid(self, shape: Sequence[str]) -> None:
        if not grouping.has_shape(shape, self.search.avoided):
            self.search.avoided.append(list(shape))

    def _is_wanted(self, kernel: Kernel, bench: PackJudge) -> bool:
        return not grouping.has_shape(kernel.traits, self.search.avoided) and bench.can_judge(
            kernel
        )

    def _note(self, kernel: Kernel, number: int | None, record: Record) -> None:
        if record.verdict in _FAILURES:
            self.search.waiting.append(failure := failure_of(kernel, number, record))
            self._remember(failure)
        else:
            self._seen[record.opt].append((kernel.traits, None))

    def _remember(self, failure: Failure) -> None:
        self._seen[failure.opt].append((frozenset(failure.traits), failure.signature))
