"""Which faults are tried, where, and how they count, with made-up verdicts."""

import pytest

from offlit.mutation.attempts import Attempt
from offlit.mutation.examination import Examination, Fate, Policy, Standing
from offlit.mutation.faults import Fault, FaultKind, Nearness, Race
from offlit.mutation.report import format_percent, share_caught
from offlit.mutation.targets import Configuration
from offlit.source.languages import Language
from offlit.source.outline import Outline
from offlit.verdicts.kinds import Verdict

pytestmark = pytest.mark.pure
CONFIGURATIONS = [
    Configuration("clang", "cpu", "O0"),
    Configuration("old", "sim", "O0"),
    Configuration("new", "sim", "O0"),
]
WRONG = Verdict.WRONG_RESULT


class Script:
    """Verdicts by fault, or by fault and toolchain; the test itself is `test`. The rest pass."""

    def __init__(self, verdicts):
        self.verdicts = verdicts
        self.tried = []

    def try_original(self, configuration):
        return self._attempt("test", configuration)

    def try_mutant(self, fault, configuration, original):
        self.tried.append(f"{fault.id} {configuration.toolchain}")
        return self._attempt(fault.id, configuration)

    def _attempt(self, name, configuration):
        verdict = self.verdicts.get(f"{name} {configuration.toolchain}") or self.verdicts.get(name)
        return Attempt(configuration.name, verdict or Verdict.PASS, "")


def fault(name, kind=FaultKind.COPY_IN, nearness=Nearness.DIRECT, **fields):
    outline = Outline("test.c", "", Language.C, {})
    return Fault(kind, name, "", outline, None, nearness=nearness, id=name, **fields)


def examine(faults, verdicts, harmless=None, **policy):
    script = Script(verdicts)
    examination = Examination("t", faults, harmless or {}, CONFIGURATIONS, script, Policy(**policy))
    examined = examination.carry_out()
    return examined, {each.fault.id: each.fate for each in examined.results}, script.tried


def test_a_miss_goes_on_to_one_toolchain_of_each_device():
    _, fates, tried = examine([fault("a")], {"a new": WRONG})
    assert (fates, tried) == ({"a": Fate.MISSED}, ["a clang", "a old"])
    assert examine([fault("a")], {"a new": WRONG}, every_toolchain=True)[1] == {"a": Fate.CAUGHT}


def test_a_test_is_mutated_only_where_it_passes():
    assert examine([fault("a")], {"test clang": WRONG, "test old": WRONG})[2] == ["a new"]
    examined, _, tried = examine([fault("a")], {"test": Verdict.UNPROVEN, "a": WRONG})
    assert (examined.standing, tried) == (Standing.PASSES_NOWHERE, [])
    assert share_caught([examined]) is None


def test_a_mutant_that_does_not_build_is_no_catch_and_gives_way():
    verdicts = {"a": Verdict.REJECTED, "b": Verdict.CRASH}
    examined, fates, _ = examine([fault("a"), fault("b", nearness=Nearness.UNRELATED)], verdicts)
    assert fates == {"a": Fate.INVALID, "b": Fate.CAUGHT}
    assert examined.standing is Standing.MISSES_SUBJECT


def test_the_faults_of_a_kind_are_bounded_and_the_rest_are_said_to_be_untried():
    faults, verdicts = list(map(fault, "abc")), dict.fromkeys("abc", WRONG)
    assert sorted(examine(faults, verdicts)[1].values()) == [Fate.CAUGHT, *[Fate.NOT_TRIED] * 2]
    assert examine(faults, verdicts)[2] == examine(faults[::-1], verdicts)[2]
    assert set(examine(faults, verdicts, per_kind=None)[1].values()) == {Fate.CAUGHT}


def test_a_farther_catch_does_not_make_up_for_a_missed_subject():
    faults = [fault("a"), fault("b", FaultKind.COPY_OUT, Nearness.SAME_CONSTRUCT)]
    examined = examine(faults, {"b": WRONG})[0]
    assert (examined.standing, share_caught([examined])) == (Standing.MISSES_SUBJECT, 50)
    examined = examine(faults, {"b": WRONG}, {"a": "A reason."})[0]
    assert (examined.standing, share_caught([examined])) == (Standing.CATCHES_SUBJECT, 100)
    assert examined.nearness is Nearness.SAME_CONSTRUCT


def test_a_fault_that_is_listed_as_harmless_is_still_tried():
    assert examine([fault("a")], {"a": WRONG}, {"a": "A reason."})[1] == {"a": Fate.CAUGHT}


def test_a_spare_fault_is_tried_only_for_want_of_another():
    spare = fault("spare", FaultKind.SUBJECT, Nearness.SAME_CONSTRUCT, is_spare=True)
    verdicts = {"a": WRONG, "spare": WRONG}
    assert examine([fault("a"), spare], verdicts)[1] == {"a": Fate.CAUGHT}
    fates = examine([fault("a", proof="Shown."), spare], verdicts)[1]
    assert fates == {"a": Fate.HARMLESS, "spare": Fate.CAUGHT}


def test_races_go_to_the_simulator_first_and_a_sample_trusts_nothing_else():
    faults = [fault("a", race=Race.DEVICE), fault("b", FaultKind.SUBJECT, race=Race.HOST)]
    assert examine(faults, {})[2] == ["a old", "a clang", "b clang", "b old"]
    _, fates, tried = examine(faults, {"a clang": WRONG, "b": WRONG}, repeatable=True)
    assert (fates, tried) == ({"a": Fate.MISSED, "b": Fate.NOT_TRIED}, ["a old"])


def test_a_race_that_needs_luck_is_a_miss_but_does_not_decide_the_subject():
    near = fault("b", FaultKind.COPY_OUT, Nearness.SAME_CONSTRUCT)
    examined, fates, _ = examine([fault("a", race=Race.HOST), near], {"b": WRONG})
    assert (fates["a"], examined.standing) == (Fate.MISSED, Standing.CATCHES_SUBJECT)
    examined = examine([fault("a", race=Race.DEVICE), near], {"b": WRONG})[0]
    assert examined.standing is Standing.MISSES_SUBJECT


def test_a_share_is_never_rounded_up_to_the_threshold():
    assert format_percent(94.99) == "94.9%"
