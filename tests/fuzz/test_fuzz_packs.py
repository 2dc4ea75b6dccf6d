"""Each kernel of a pack gets its own verdict, whatever its neighbours do."""

from dataclasses import replace

import pytest

from offlit.base.limits import Limits
from offlit.engine import steps
from offlit.engine.pipeline import Context
from offlit.fuzz.generate import programs
from offlit.fuzz.generate.data import model
from offlit.fuzz.generate.data.kernel import DataKernel, Item, Step, Variable
from offlit.fuzz.generate.kernels import Kernel
from offlit.fuzz.generate.loops.generator import plain_kernel
from offlit.fuzz.triage.packs import PackJudge
from offlit.source.languages import Language
from support import proven_target


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("packs")
    target = proven_target(scratch, toolchains="clang-22", device="cpu")
    return PackJudge(target, "O0", Context(scratch, Limits()))


def verdicts_with(plants, bench, monkeypatch):
    """Each plant is a line at the start of a kernel of its own, in the OpenMP build only."""
    kernels = [Kernel(Language.C, plain_kernel(["target simd"], n + 1)) for n in range(len(plants))]
    write = programs._function

    def planted(kernel, name):
        opening, *rest = write(kernel, name)
        return [opening, "#ifdef _OPENMP", plants[kernels.index(kernel)], "#endif", *rest]

    monkeypatch.setattr(programs, "_function", planted)
    return [record.verdict for record in bench.judge_packed(kernels)]


def test_faults_at_run_time_hide_nothing(bench, monkeypatch):
    plants = {
        "if (rand() >= 0) abort();": "crash",
        "": "pass",
        'puts("more");': "wrong-result",
        'while (rand() >= 0) puts("a flood ends as a hang does, and much sooner");': "hang",
        "#pragma omp target if(rand() < 0)\n;": "host-fallback",
        " ": "pass",
    }
    assert verdicts_with(list(plants), bench, monkeypatch) == list(plants.values())


def test_faults_in_the_build_hide_nothing(bench, monkeypatch):
    plants = {
        "#pragma omp target no_such_clause(1)\n;": "ignored",
        "": "pass",
        "#error refused": "rejected",
        "void nowhere(void); nowhere();": "link-error",
    }
    assert verdicts_with(list(plants), bench, monkeypatch) == list(plants.values())


def test_a_kernel_that_another_harmed_is_not_called_wrong(bench, monkeypatch):
    plants = ['setenv("HARM", "", 1);', 'if (getenv("HARM")) abort();', ""]
    assert verdicts_with(plants, bench, monkeypatch) == ["pass", "flaky", "pass"]


@pytest.mark.parametrize(
    ("plants", "verdicts"),
    [
        (['setenv("HARM", "", 1);', 'if (getenv("HARM")) usleep(1e9);'], ["pass", "flaky"]),
        (["usleep(11e5);"] * 3, ["pass"] * 3),
    ],
)
def test_a_late_kernel_is_excused_only_if_others_used_up_the_time(
    plants, verdicts, bench, monkeypatch
):
    three_seconds = bench.with_run_limit(3 / bench.context.limits.run_seconds)
    plants = [f"int usleep(unsigned); {plant}" for plant in plants]
    assert verdicts_with(plants, three_seconds, monkeypatch) == verdicts


def test_a_kernel_is_run_alone_with_the_seed_that_failed(bench, monkeypatch):
    run = steps.run

    def telling_the_seed(target, test, folder, limits, seed):
        return run(target, replace(test, env=(("SEED", str(seed)),)), folder, limits, seed)

    monkeypatch.setattr(steps, "run", telling_the_seed)
    repeating = replace(bench, context=replace(bench.context, repeat=6))
    plants = ["", 'if (atoi(getenv("SEED")) == 6) puts("wrong");']
    assert verdicts_with(plants, repeating, monkeypatch) == ["pass", "wrong-result"]


def test_the_model_is_the_oracle_and_is_itself_checked(bench, monkeypatch):
    tree = DataKernel((Variable(),), (Step("target", (Item(map_type="to"),)),))
    kernel = Kernel(Language.C, tree)
    assert kernel.own_output
    misled = replace(kernel)
    assert misled.own_output
    monkeypatch.setitem(vars(misled), "modelled_serial_output", model.output(tree).encode())
    assert [record.verdict for record in bench.judge_packed([kernel, misled])] == ["pass", "error"]
    shared = replace(bench, target=replace(bench.target, features=frozenset({"shared-memory"})))
    assert bench.can_judge(kernel)
    assert not shared.can_judge(kernel)
