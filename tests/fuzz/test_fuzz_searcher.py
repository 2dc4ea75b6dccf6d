"""What a search learns to pass over. The bench is a stand-in that fails kernels by their traits."""

import threading
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace

import pytest

from offlit.base.errors import UsageError
from offlit.base.limits import Limits
from offlit.engine.pipeline import Context
from offlit.engine.records import Record
from offlit.fuzz.campaign import searcher
from offlit.fuzz.campaign.plan import BATCH, CampaignPlan
from offlit.fuzz.state import Search
from offlit.fuzz.triage import packs, probing
from offlit.source.languages import Language
from offlit.verdicts.kinds import Outcome, Verdict

pytestmark = pytest.mark.pure

# A known bug of gfortran 12 has the first shape. Only some such kernels show it.
KNOWN = ["Fortran", "non-rectangular"]
REFUSAL = "does not form a rectangular iteration space"


def search_a_batch(monkeypatch, search, verdict_of):
    class PackJudge(packs.PackJudge):
        def can_judge(self, _):
            return True

        def judge_alone(self, kernel, *_):
            return Record("", "gcc-12", "sim", "O0", verdict_of(kernel), Outcome.OK, REFUSAL)

        def judge_packed(self, kernels):
            return list(map(self.judge_alone, kernels))

    monkeypatch.setattr(searcher, "PackJudge", PackJudge)
    monkeypatch.setattr(probing, "probes", lambda _: ())
    plan = CampaignPlan(1, (Language.FORTRAN,), ("O0",), kernels=BATCH)
    target = SimpleNamespace(missing_languages=())
    context = Context(Path(), Limits())
    worker = searcher.Searcher(
        search, target, plan, context, threading.Condition(), lambda *_: None
    )
    while task := worker.take_task():
        task()


def avoided_after_a_batch(monkeypatch, cause, verdict):
    search = Search("gcc-12", "sim", "gcc", (12, 2), "")
    shape = {*KNOWN, *cause}
    search_a_batch(monkeypatch, search, lambda k: verdict if shape <= k.traits else Verdict.PASS)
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


@pytest.mark.parametrize("verdict", [Verdict.ERROR, Verdict.CRASH])
def test_a_broken_machine_ends_the_search_and_is_not_stored(monkeypatch, verdict):
    search = Search("gcc-12", "sim", "gcc", (12, 2), "", probed=[Language.FORTRAN])
    before = deepcopy(search)
    with pytest.raises(UsageError, match=f"even a bare target region fails .*{REFUSAL}"):
        search_a_batch(monkeypatch, search, lambda _: verdict)
    assert search == before
