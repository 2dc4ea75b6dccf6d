"""What a search learns to pass over. The bench is a stand-in that fails kernels by their traits."""

import threading
from types import SimpleNamespace

import pytest

from offlit.fuzz import probing, searcher
from offlit.fuzz.plan import BATCH, Plan
from offlit.fuzz.state import Search
from offlit.languages import Language
from offlit.records import Record
from offlit.verdicts import Outcome, Verdict

# A known bug of gfortran 12 has the first shape. Only some such kernels show it.
KNOWN = ["Fortran", "non-rectangular"]
REFUSAL = "does not form a rectangular iteration space"


def avoided_after_a_batch(monkeypatch, cause, verdict):
    class Bench:
        def __init__(self, *_, **__):
            pass

        def can_judge(self, _):
            return True

        def judge_alone(self, kernel, *_):
            found = verdict if {*KNOWN, *cause} <= kernel.traits else Verdict.PASS
            return Record("", "gcc-12", "sim", "O0", found, Outcome.OK, REFUSAL)

        def judge_packed(self, kernels):
            return list(map(self.judge_alone, kernels))

    monkeypatch.setattr(searcher, "Bench", Bench)
    monkeypatch.setattr(probing, "probes", lambda _: ())
    search = Search("gcc-12", "sim", "gcc", (12, 2), "")
    plan = Plan(1, (Language.FORTRAN,), ("O0",), kernels=BATCH)
    target = SimpleNamespace(missing_languages=())
    worker = searcher.Searcher(search, target, plan, None, threading.Condition(), lambda *_: None)
    while task := worker.take_task():
        task()
    assert search.groups
    assert search.verdicts["pass"]
    return search.avoided


@pytest.mark.parametrize(
    ("cause", "is_avoided"), [(["collapse"], True), (["collapse 3", "simd", "teams"], False)]
)
def test_a_known_shape_is_passed_over_only_if_it_often_spoils_a_pack(
    monkeypatch, cause, is_avoided
):
    avoided = avoided_after_a_batch(monkeypatch, cause, Verdict.REJECTED)
    assert avoided
    assert (KNOWN in avoided) == is_avoided


def test_a_wrong_value_spoils_no_pack(monkeypatch):
    assert (
        avoided_after_a_batch(monkeypatch, ["collapse 3", "simd", "teams"], Verdict.WRONG_RESULT)
        == []
    )
