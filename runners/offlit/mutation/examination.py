"""Chooses which of a test's faults are tried, and where, and says what came of each."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from offlit.mutation.attempts import Attempt
from offlit.mutation.faults import Fault, FaultKind, Nearness, Race
from offlit.mutation.targets import Configuration
from offlit.toolchains import devices
from offlit.verdicts.kinds import RUN_FAULTS, Verdict

# Misses, or mutants that do not build, after which no more are tried in their place.
_PATIENCE = 3
# The launch record catches these whatever a test does, so many would only flatter the share.
_TESTS_PER_HOST_FAULT = 4
SAME_PROGRAM = "the compiler makes the same program of it"


class Fate(StrEnum):
    CAUGHT = "caught"
    MISSED = "missed"
    HARMLESS = "harmless"
    INVALID = "invalid"
    NOT_TRIED = "not-tried"


class Standing(StrEnum):
    """Of a test."""

    CATCHES_SUBJECT = "catches-its-subject"
    MISSES_SUBJECT = "misses-its-subject"
    PASSES_NOWHERE = "passes-nowhere"
    UNRUN = "unrun"


@dataclass(frozen=True)
class Policy:
    # None for all.
    per_kind: int | None = 1
    every_toolchain: bool = False
    # Leave out what depends on the timing of real threads.
    repeatable: bool = False


@dataclass(frozen=True)
class FaultResult:
    fault: Fault
    fate: Fate
    attempts: Sequence[Attempt] = ()
    reason: str = ""
    # It was missed, but only a lucky schedule would have shown it.
    needed_luck: bool = False


@dataclass
class Examined:
    test: str
    standing: Standing = Standing.UNRUN
    # Of the nearest fault that was caught, or of those that were missed.
    nearness: Nearness | None = None
    originals: list[Attempt] = field(default_factory=list)
    results: list[FaultResult] = field(default_factory=list)


class NotRunError(Exception):
    """The evidence was not stored, and nothing may be run."""


class VerdictSource(Protocol):
    """Either may raise NotRunError."""

    def try_original(self, configuration: Configuration) -> Attempt: ...

    def try_mutant(
        self, fault: Fault, configuration: Configuration, original: Attempt
    ) -> Attempt: ...


def lottery(*words: object) -> bytes:
    """A place in an order that does not change when others join it."""
    return hashlib.sha256(ascii(words).encode()).digest()


class Examination:
    def __init__(
        self,
        test: str,
        faults: Sequence[Fault],
        harmless: Mapping[str, str],
        configurations: Sequence[Configuration],
        evidence: VerdictSource,
        policy: Policy,
    ) -> None:
        """`harmless` has the reason for each fault that is listed."""
        self._test = test
        self._faults = faults
        self._harmless = harmless
        self._configurations = configurations
        self._evidence = evidence
        self._policy = policy
        self._originals: dict[Configuration, Attempt] = {}
        self._results: dict[str, FaultResult] = {}
        self._queue = sorted(
            (fault for fault in faults if not fault.proof),
            key=lambda f: (f.is_spare, f.nearness is not Nearness.DIRECT, lottery(test, f.id)),
        )

    def carry_out(self) -> Examined:
        examined = Examined(self._test)
        try:
            if any(map(self._passes, self._configurations)):
                for kind in FaultKind:
                    self._try_kind(kind)
                examined.standing, examined.nearness = self._try_subject()
            else:
                examined.standing = Standing.PASSES_NOWHERE
        except NotRunError:
            examined.standing = Standing.UNRUN
        examined.originals = list(self._originals.values())
        if examined.standing is not Standing.PASSES_NOWHERE:
            examined.results = list(self._all_results())
        return examined

    def _all_results(self) -> Iterator[FaultResult]:
        for fault in self._faults:
            if fault.id in self._results:
                yield self._results[fault.id]
            elif reason := fault.proof or self._harmless.get(fault.id):
                yield FaultResult(fault, Fate.HARMLESS, reason=reason)
            elif not fault.is_spare:
                yield FaultResult(fault, Fate.NOT_TRIED)

    def _try_kind(self, kind: FaultKind) -> None:
        limit, counted, invalid = self._policy.per_kind, 0, 0
        if kind is FaultKind.HOST and limit and lottery(self._test)[0] % _TESTS_PER_HOST_FAULT:
            return
        for fault in (each for each in self._queue if each.kind is kind and not each.is_spare):
            if limit is not None and (counted >= limit or invalid >= _PATIENCE):
                return
            fate = self._try(fault).fate
            counted += fate not in (Fate.INVALID, Fate.NOT_TRIED)
            invalid += fate is Fate.INVALID

    def _try_subject(self) -> tuple[Standing, Nearness | None]:
        """Farther faults count only where none of the nearer ones could have been caught."""
        for nearness in (each for each in Nearness if each is not Nearness.UNRELATED):
            faults = [each for each in self._queue if each.nearness is nearness]
            faults.sort(key=lambda each: each.id not in self._results)
            failed: list[FaultResult] = []
            for fault in (each for each in faults if each.id not in self._harmless):
                if len(failed) >= _PATIENCE and fault.id not in self._results:
                    break
                result = self._try(fault)
                if result.fate is Fate.CAUGHT:
                    return Standing.CATCHES_SUBJECT, nearness
                failed += [result] if result.fate in (Fate.MISSED, Fate.INVALID) else []
            if any(each.fate is Fate.MISSED and not each.needed_luck for each in failed):
                return Standing.MISSES_SUBJECT, nearness
        return Standing.MISSES_SUBJECT, None

    def _try(self, fault: Fault) -> FaultResult:
        if fault.id not in self._results:
            self._results[fault.id] = self._result_of(fault)
        return self._results[fault.id]

    def _result_of(self, fault: Fault) -> FaultResult:
        attempts: list[Attempt] = []
        survived_on: set[devices.Kind] = set()
        for configuration in self._order_for(fault):
            is_seen = configuration.kind in survived_on and not self._policy.every_toolchain
            if is_seen or not self._passes(configuration):
                continue
            attempt = self._evidence.try_mutant(
                fault, configuration, self._originals[configuration]
            )
            attempts.append(attempt)
            is_accepted_breach = fault.is_in_breach and attempt.verdict is Verdict.IGNORED
            if attempt.verdict in RUN_FAULTS or is_accepted_breach:
                return FaultResult(fault, Fate.CAUGHT, attempts)
            if attempt.verdict is Verdict.PASS:
                survived_on.add(configuration.kind)
            elif not survived_on:
                return FaultResult(fault, Fate.INVALID, attempts)
        if reason := self._harmless.get(fault.id):
            return FaultResult(fault, Fate.HARMLESS, attempts, reason)
        if not attempts:
            return FaultResult(fault, Fate.NOT_TRIED)
        if all(each.is_same_program for each in attempts):
            return FaultResult(fault, Fate.HARMLESS, attempts, SAME_PROGRAM)
        is_scheduled = fault.race is Race.DEVICE and devices.Kind.SIM in survived_on
        needed_luck = fault.race is not Race.NONE and not is_scheduled
        return FaultResult(fault, Fate.MISSED, attempts, needed_luck=needed_luck)

    def _order_for(self, fault: Fault) -> Sequence[Configuration]:
        """The simulator's races come out the same each time."""
        if fault.race is Race.NONE:
            return self._configurations
        simulated = [each for each in self._configurations if each.kind is devices.Kind.SIM]
        if fault.race is Race.HOST:
            return () if self._policy.repeatable else self._configurations
        others = [each for each in self._configurations if each not in simulated]
        return simulated if self._policy.repeatable else simulated + others

    def _passes(self, configuration: Configuration) -> bool:
        if configuration not in self._originals:
            self._originals[configuration] = self._evidence.try_original(configuration)
        return self._originals[configuration].verdict is Verdict.PASS
