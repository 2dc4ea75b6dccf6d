"""Which faults a test gets, what they are called, and how near they lie to its subject."""

import re
from types import SimpleNamespace

import pytest

from offlit.mutation.faults import Nearness, Race
from offlit.mutation.planting import faults_of
from offlit.mutation.sources import Sources
from offlit.source.languages import language_of
from offlit.suite.header import read_test

pytestmark = pytest.mark.pure


@pytest.fixture
def read(tmp_path):
    def sources(text, name="test.cpp"):
        path = tmp_path / name
        path.write_bytes(text.encode())
        return Sources(read_test(path, name, language_of(path)))

    return sources


@pytest.fixture
def plant(read):
    def faults(body, spelling="nothing", *, header="", before="", fortran=False):
        if fortran:
            sources = read(f"! COVERS: it\n{header}program p\n{body}\nend program\n", "test.f90")
        else:
            sources = read(f"// COVERS: it\n{header}{before}\nint main() {{\n{body}\n}}\n")
        catalogue = {"it": SimpleNamespace(spelling=re.compile(spelling, re.IGNORECASE))}
        return {fault.id: fault for fault in faults_of(sources, catalogue)}

    return faults


def omp(words, statement="a = 1;"):
    return f"#pragma omp {words}\n{statement}\n"


def change(faults, lead):
    (fault,) = [each for name, each in faults.items() if name.startswith(lead)]
    return " | ".join(fault.new_texts.values()).removeprefix("#pragma omp ")


def near(faults, nearness):
    return [name.partition("@")[0] for name, each in faults.items() if each.nearness is nearness]


@pytest.mark.parametrize(
    ("words", "fault", "mutant"),
    [
        ("target map(a)", "copy-in:a", "target map(from: a)"),
        ("target map(a)", "copy-out:a", "target map(to: a)"),
        (
            "target map(always, to: a, p[0:n], c)",
            "copy-in:p[0:n]",
            "target map(always, to: a) map(always, alloc: p[0:n]) map(always, to: c)",
        ),
        ("target map(from: N::a)", "copy-out:N::a", "target map(alloc: N::a)"),
        ("target enter data map(a)", "copy-in:a", "target enter data map(alloc: a)"),
        ("target exit data map(from: a)", "copy-out:a", "target exit data map(release: a)"),
        ("target update to(a, b)", "update:to(a)", "target update to(b)"),
        ("target update from(a) nowait", "update:from(a)", ""),
        ("parallel reduction(+: a, b)", "reduction:a", "parallel reduction(+: b)"),
        ("teams default(none) reduction(max: a)", "reduction:a", "teams default(none) shared(a)"),
        ("simd reduction(+: a)", "reduction:a", "simd private(a)"),
        ("parallel private(a)", "privatisation", "parallel"),
        ("target firstprivate(a)", "privatisation", "target map(tofrom: a)"),
        ("target firstprivate(a)", "copy-in", "target private(a)"),
        ("for lastprivate(a)", "privatisation", "for private(a)"),
        ("target nowait", "host", 'target nowait if(target: *(const volatile char *)"")'),
    ],
)
def test_a_fault_in_a_directive(plant, words, fault, mutant):
    assert change(plant(omp(words)), fault) == mutant


@pytest.mark.parametrize(
    ("loops", "guard"),
    [
        ("for (int i = 0; i < n; ++i)", "!((i + (1)) < n)"),
        ("for (int i = n; 0 <= i; i -= k)", "!(0 <= (i - (k)))"),
        ("for (i = 0; i < n; i++) for (j = 9; j; j--)", "!((j - (1))) && !((i + (1)) < n)"),
        # The last row of a triangle may be empty.
        ("for (i = 0; i < n; i++) for (j = i; j < n; j++)", "!((j + (1)) < n)"),
    ],
)
def test_a_lost_last_iteration(plant, loops, guard):
    faults = plant(omp("target", f"{loops} a += 1;"))
    assert change(faults, "last-iteration").endswith(f") if ({guard}) {{}} else")


def test_only_loops_on_the_device_lose_an_iteration(plant):
    loop = "for (int i = 0; i < 3; ++i) a += i;"
    functions = f"void deep() {{ {loop} }} void called() {{ deep(); }} void other() {{ {loop} }}"
    faults = plant(f"{loop} other();\n{omp('target', 'called();')}", before=functions)
    assert [name for name in faults if name.startswith("last")] == ["last-iteration:i@deep"]


def test_fortran_mutants_keep_to_the_length_of_a_line(plant):
    items = ", &\n!$omp ".join(f"a_rather_long_name_{number}" for number in range(12))
    body = f"!$omp target loop map({items})\ndo i = n, 1, -2\na = 1\nend do"
    faults = plant(body, fortran=True)
    assert change(faults, "last") == "do i = n, 1, -2; if (abs((1) - i) < abs(-2)) cycle"
    mutant = faults["copy-in:a_rather_long_name_5@main/target-loop"].mutated_text()
    assert max(map(len, mutant.splitlines())) <= 132
    assert "map(from: a_rather_long_name_5)" in mutant.replace("&\n!$omp&", "")


def test_names_and_digests_outlast_layout_and_names_outlast_other_code(plant, read):
    compact = omp("target map(to:p[0:n])") + omp("target map(to:p[0:n])")
    loose = "// A comment.\n" + omp("target \\\n  map(to : p[0 : n])", "a  =  1;") * 2
    first, second = plant(compact), plant(loose)
    assert "copy-in:p[0:n]@main/target#2" in first
    assert {n: f.digest for n, f in first.items()} == {n: f.digest for n, f in second.items()}
    assert first.keys() <= plant(omp("target data map(b)", "b = 2;") + loose).keys()
    assert read(compact).digest() == read(f"// COVERS: other\n{loose}").digest()


@pytest.mark.parametrize(
    "other",
    ['puts("a  b");', '// CHECK: a\nputs("a b");', '// ENV: A=1\nputs("a b");'],
)
def test_what_can_change_a_verdict_changes_the_digest(read, other):
    assert read('puts("a b");').digest() != read(other).digest()


def test_other_files_get_faults_too(plant, tmp_path):
    (tmp_path / "Inputs").mkdir()
    (tmp_path / "Inputs/a.c").write_text(f'#include "a.h"\nvoid f() {{\n{omp("target map(a)")}}}')
    (tmp_path / "Inputs/a.h").write_text(f"void g() {{\n{omp('target update to(a)')}}}")
    faults = plant("f();", header="// SOURCES: Inputs/a.c\n")
    assert faults["copy-in:a@f/target"].outline.name == "Inputs/a.c"
    assert faults["update:to(a)@g/target-update"].outline.name == "Inputs/a.h"


def test_no_copy_is_lost_where_none_is_owed(plant):
    faults = plant(omp("target map(a)"), before="#pragma omp requires unified_shared_memory")
    assert not [name for name in faults if name.startswith("copy")]


_ENTER = "#pragma omp target enter data map(to: p[0:n])\n"
_EXIT = "#pragma omp target exit data map(release: p[0:n])\n"
_REGION = omp("target map(to: p[0:n])")


@pytest.mark.parametrize(
    ("body", "is_proven"),
    [
        (omp("target data map(alloc: p[0:n])", f"{{\n{_REGION}}}"), True),
        (_ENTER + _REGION + _EXIT, True),
        (omp("target data map(p[0:n])", "{}") + _REGION, False),
        (omp("target data map(p[0:n]) if(c)", f"{{\n{_REGION}}}"), False),
        (_ENTER + _EXIT + _REGION, False),
        (f"{_ENTER}for (;;) {{\n{_REGION}{_EXIT}}}", False),
        (f"if (c) {{\n{_ENTER}}}\n{_REGION}", False),
        (f"{_ENTER}p = q;\n{_REGION}", False),
        (_ENTER + _REGION.replace("to:", "always, to:"), False),
        (_ENTER + _REGION.replace("target", "target device(1)"), False),
    ],
)
def test_a_copy_is_proven_harmless_only_where_the_data_must_be_present(plant, body, is_proven):
    assert bool(plant(body)["copy-in:p[0:n]@main/target"].proof) is is_proven


@pytest.mark.parametrize(
    ("spelling", "body", "mutant"),
    [
        ("always", omp("target map(always, to: a)"), "target map(to: a)"),
        ("delete", omp("target exit data map(delete: a)"), "target exit data map(release: a)"),
        (r"target.*num_teams", omp("target teams num_teams(3)"), "target teams"),
        ("use_device_ptr", omp("target data use_device_ptr(p)"), ""),
        (r"\bif\b", omp("target if(target: n > 1)"), "target if(target: !(n > 1))"),
        ("scan", omp("scan inclusive(a)"), "scan exclusive(a)"),
        ("omp_set_lock", "omp_set_lock(&lock);", ";"),
        ("omp_get_num_teams", "n = omp_get_num_teams();", "n = (omp_get_num_teams() + 1);"),
        ("omp_target_memcpy", "s = omp_target_memcpy(a, f(b));", "s = 0;"),
        ("sin", omp("target", "y = std::sin(x);"), "y = (std::sin(x) * 1.0001f);"),
    ],
)
def test_the_subject_is_dropped_or_damaged(plant, spelling, body, mutant):
    direct = {n: f for n, f in plant(body, spelling).items() if not f.is_spare}
    assert change(direct, "subject") == mutant


def test_a_dropped_fortran_directive_takes_its_end_along(plant):
    faults = plant("!$omp critical\na = a + 1\n!$omp end critical", "critical", fortran=True)
    fault = faults["subject:directive@main/critical"]
    assert "critical" not in fault.mutated_text()
    assert fault.race is Race.DEVICE


def test_implicit_copies_are_lost_only_where_no_map_is_written(plant):
    lost = ["subject:implicit-aggregate", "subject:implicit-scalar"]
    assert near(plant(omp("target"), "target"), Nearness.DIRECT) == lost
    assert near(plant(omp("target map(to: a)"), "target"), Nearness.DIRECT) == ["copy-in:a"]


@pytest.mark.parametrize("spelling", ["target", r"map\(.*this"])
def test_words_beside_the_subject_are_left_alone(plant, spelling):
    assert not plant(omp("target exit data map(delete: this[0:1])", ""), spelling)


def test_the_counter_of_an_inner_loop_is_private_anyway_only_in_fortran(plant):
    body = "!$omp parallel private(k, t)\ndo k = 1, 2\nt = k\nend do\n!$omp end parallel"
    faults = plant(body, fortran=True)
    assert [fault.what for fault in faults.values() if fault.proof] == ["private(k)"]
    faults = plant(omp("parallel private(k)", "for (k = 0; k < 2; ++k) a = 1;"))
    assert not faults["privatisation:private(k)@main/parallel"].proof


def test_a_setting_can_be_the_subject(plant):
    faults = plant(omp("target"), "OMP_NUM_TEAMS", header="// ENV: OMP_NUM_TEAMS=2 A=1\n")
    assert near(faults, Nearness.DIRECT) == ["subject:OMP_NUM_TEAMS"]
    assert faults["subject:OMP_NUM_TEAMS"].lost_setting == "OMP_NUM_TEAMS=2"


def test_what_a_compiler_may_ignore_is_not_dropped(plant):
    loop = "for (i = 0; i < n; ++i) a[i] = 1;"
    body = omp("target simd simdlen(4) nowait map(from: a)", loop) + omp("target map(to: b)", "c;")
    assert near(plant(body, "simdlen"), Nearness.DIRECT) == ["last-iteration:i"]
    faults = plant(body, "nowait")
    assert near(faults, Nearness.DIRECT) == []
    nearest = ["copy-out:a", "last-iteration:i", "subject:a[i]=1"]
    assert near(faults, Nearness.SAME_CONSTRUCT) == nearest
    assert near(faults, Nearness.SAME_PROGRAM) == ["copy-in:b"]


def test_a_region_on_the_host_bears_only_on_the_choice_of_a_device(plant):
    body = omp("target device(d) map(a)")
    assert plant(body, "target")["host:region@main/target"].nearness is Nearness.UNRELATED
    assert plant(body, r"device\(")["host:region@main/target"].nearness is Nearness.DIRECT


def test_code_that_is_not_compiled_gets_only_the_fault_of_not_being_refused(plant):
    body = f"#ifdef BAD\n{omp('target map(b)')}#endif\n"
    assert list(plant(body, header="// MUST-REFUSE: BAD\n")) == ["subject:BAD"]
