"""Generated programs are reproducible and well defined, and the model follows the mapping rules."""

import json
import os
import subprocess
import sys
from dataclasses import asdict, replace
from functools import cache

import msgspec
import pytest

from offlit.base.paths import SERIAL_STUBS, SUITES
from offlit.fuzz.generate import programs
from offlit.fuzz.generate.data import model
from offlit.fuzz.generate.data.kernel import ACCESSES, LAYOUTS, DataKernel, Item, Step, Variable
from offlit.fuzz.generate.kernels import GENERATOR, Kernel, generate
from offlit.fuzz.generate.loops import nests
from offlit.fuzz.generate.loops.kernel import EFFECTS, Directive, Effect, LoopKernel
from offlit.fuzz.generate.loops.shapes import COUNTERS, Loop, points
from offlit.fuzz.state import StoredKernel
from offlit.fuzz.triage import shrinking
from offlit.fuzz.triage.known_bugs import known_bugs
from offlit.source.languages import Language
from offlit.toolchains.families.base import SANITIZERS
from offlit_command import run_in
from support import CHECKOUT

# A seed must give the same programs for as long as the generator's number stays.
DIGESTS = {1: "3205380810dcb17d", 2: "27143af234979716"}
DIGEST_OF_SEED_7 = """
import hashlib
from offlit.fuzz.generate.kernels import generate
from offlit.fuzz.triage.reproducers import program_of
from offlit.source.languages import Language
texts = [program_of(generate(7, language, n)) for language in Language for n in range(100)]
print(hashlib.sha256("".join(texts).encode()).hexdigest()[:16])
"""
SANITIZED = {
    Language.C: ("gcc-12", "-std=c11", "-ftrivial-auto-var-init=pattern"),
    Language.CXX: ("g++-12", "-std=c++17", "-ftrivial-auto-var-init=pattern"),
    Language.FORTRAN: ("gfortran-12", "-std=f2018", "-fcheck=bounds,do,pointer"),
}


@cache
def sample(language):
    return [generate(3, language, number) for number in range(700)]


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_seed_gives_the_same_programs_in_every_process(hash_seed):
    done = run_in(
        CHECKOUT, sys.executable, "-c", DIGEST_OF_SEED_7, env={"PYTHONHASHSEED": hash_seed}
    )
    assert done.stdout.strip() == DIGESTS[GENERATOR]


def test_seeds_and_numbers_give_different_kernels():
    kernels = {generate(seed, Language.C, number) for seed in range(10) for number in range(10)}
    assert len(kernels) > 95


@pytest.mark.parametrize("language", Language)
def test_programs_are_clean_under_the_sanitizers(language, tmp_path):
    kernels = sample(language)[:100]
    source = tmp_path / f"pack{programs.SUFFIXES[language]}"
    source.write_text(programs.pack(kernels).text)
    for command in (
        ["c++", "-std=c++17", "-c", SERIAL_STUBS, "-o", "stubs.o"],
        [*SANITIZED[language], *SANITIZERS, "-g0", source, "stubs.o", "-lm"],
    ):
        subprocess.run(command, cwd=tmp_path, check=True)
    environment = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
    done = subprocess.run([tmp_path / "a.out"], env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    outputs = programs.finished_outputs(done.stdout)
    assert len(outputs) == len(kernels)
    for number, kernel in enumerate(kernels):
        assert outputs[number] == (kernel.modelled_serial_output or outputs[number])
        if isinstance(tree := kernel.tree, LoopKernel) and tree.effects[0].kind == "store":
            # Each iteration has a slot to itself, which is what keeps the kernel free of races.
            values = list(map(int, outputs[number].splitlines()[0].split()[1:]))
            assert all(value in (0, slot + 1) for slot, value in enumerate(values))
            assert sum(map(bool, values)) == tree.iterations


@pytest.mark.parametrize("language", Language)
def test_kernels_conform_and_survive_json(language):
    for kernel in sample(language)[:100]:
        assert kernel.conforms
        stored = json.loads(json.dumps(asdict(StoredKernel.of(kernel))))
        assert msgspec.convert(stored, StoredKernel).load() == kernel


def test_every_dimension_is_reached():
    traits = set().union(*(kernel.traits for each in Language for kernel in sample(each)))
    wanted = {
        *EFFECTS[1:],
        *ACCESSES[1:],
        *(f"counter {name}" for name in COUNTERS[1:]),
        *(f"layout {name}" for names in LAYOUTS.values() for name in names[1:]),
        *("collapse 3", "non-rectangular", "tile", "unroll", "template", "lambda body"),
        *("schedule dynamic", "update stride", "no iterations"),
    }
    assert wanted - traits == set()
    known = {trait for bug in known_bugs() for shape in bug.shapes for trait in shape}
    assert known - traits == set()


def test_each_known_bug_names_a_test():
    assert known_bugs()
    assert [bug.test for bug in known_bugs() if not (SUITES / bug.test).is_file()] == []


@pytest.mark.parametrize(
    ("nest", "is_legal"),
    [
        ("target > teams > distribute > parallel > for > simd", True),
        ("target teams loop > parallel loop > loop", True),
        ("target teams distribute simd > loop", True),
        ("target teams > simd", False),
        ("target parallel > teams", False),
        ("target parallel for > for", False),
        ("target > distribute", False),
        ("target simd > loop > parallel", False),
    ],
)
def test_nesting(nest, is_legal):
    names = tuple(nest.split(" > "))
    assert nests.is_legal(names) == is_legal == (names in set(nests.every_nest()))


@pytest.mark.parametrize(
    ("loop", "values"),
    [
        (Loop(first=5, span=5, step=-2), [5, 3, 1]),
        (Loop(first=-5, span=12, bound_type="unsigned"), []),
        (Loop("signed char", first=120, span=7, step=3), None),
        (Loop("unsigned", first=2, span=2, step=-3), None),
        (Loop(step=2, test="unequal"), None),
    ],
)
def test_loops_that_could_overflow_or_run_away_are_refused(loop, values):
    found = points((loop,))
    assert (found if found is None else [value for (value,) in found]) == values


@pytest.mark.parametrize(
    ("nest", "effect"),
    [
        (["target parallel loop"], Effect("atomic")),
        (["target teams"], Effect("atomic")),
        (["target teams distribute", "parallel for"], Effect("lastprivate")),
        (["target teams distribute"], Effect("reduction", "signed char")),
        (["target teams distribute"], Effect("atomic", implicit_map=True)),
    ],
)
def test_races_and_overflows_are_refused(nest, effect):
    tree = LoopKernel(tuple(Directive(name, (Loop(),)) for name in nest))
    assert Kernel(Language.C, tree).conforms
    assert not Kernel(Language.C, replace(tree, effects=(effect,))).conforms


def step(action, map_type="tofrom", *body, **fields):
    return Step(action, (Item(map_type=map_type, **fields),), body)


ENTER, TARGET, HOST = step("enter", "to"), step("target"), step("host")


@pytest.mark.parametrize(
    ("steps", "first_two"),
    [
        ([TARGET], "10001 10002"),
        ([step("target", "to")], "1 2"),
        ([step("target", access="firstprivate")], "1 2"),
        ([ENTER, TARGET], "1 2"),
        ([ENTER, HOST, TARGET, step("exit", "from")], "10001 10002"),
        ([ENTER, HOST, step("target", modifier="always")], "11001 11002"),
        ([ENTER, ENTER, TARGET, step("exit", "from")], "1 2"),
        ([ENTER, ENTER, TARGET, step("exit", "delete"), TARGET], "10001 10002"),
        ([ENTER, TARGET, step("update", "from", first=1, stride=2)], "1 10002"),
        ([step("target", "alloc")], None),
        ([step("data", "from", step("target", first=1, overwrites=True))], None),
        ([step("enter", "to", first=1), TARGET], None),
        ([step("target", modifier="present")], None),
        ([step("data", "to", TARGET, step("exit", "delete"))], None),
    ],
)
def test_the_mapping_model(steps, first_two):
    kernel = DataKernel((Variable(),), tuple(steps))
    assert model.conforms(kernel, Language.C) == bool(first_two)
    if first_two:
        assert f"v0: {first_two} " in model.output(kernel)


def test_a_struct_cannot_be_mapped_around_its_mapped_member():
    steps = (step("enter", "to", as_section=True), TARGET)
    assert model.conforms(DataKernel((Variable("array"),), steps), Language.C)
    assert not model.conforms(DataKernel((Variable("member-array"),), steps), Language.C)


@pytest.mark.parametrize(
    "cause", [{"collapse", "stride"}, {"update stride"}, {"template", "local"}]
)
def test_shrinking_keeps_the_cause_and_little_else(cause):
    def fails(kernel):
        assert kernel.conforms
        return cause <= kernel.traits

    large = max(filter(fails, sample(Language.CXX)), key=lambda kernel: len(kernel.traits))
    for stages in (
        shrinking.one_by_one(large, fails),
        shrinking.in_packs(large, lambda kernels: list(filter(fails, kernels))),
    ):
        *_, small = stages
        assert cause <= small.traits
        assert len(small.traits) <= 8 < len(large.traits)
