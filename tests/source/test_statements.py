"""The scanner of statements, and the outline that is built on it."""

import pytest

from offlit.source.clauses import read_directive
from offlit.source.languages import Language
from offlit.source.outline import Outline
from offlit.source.statements import statements

pytestmark = pytest.mark.pure


def texts(source, language=Language.CXX):
    return [each.text for each in statements(source, language)]


def test_continuations_are_joined_and_comments_dropped_in_c():
    source = (
        "\ufeff// a\r\n#  pragma omp target /* b */ \\\r\n  map(a) // c\r\nx = /* d\r\n*/ 1;\r\n"
    )
    directive, assignment = statements(source, Language.C)
    assert (directive.text, directive.line) == ("#pragma omp target map(a)", 2)
    assert directive.directive == "target map(a)"
    assert source[directive.start : directive.end].endswith("map(a)")
    assert (assignment.text, assignment.line, assignment.is_directive) == ("x = 1;", 4, False)


def test_strings_are_neither_comments_nor_ends():
    source = """puts("a; // {  b"); c = '"'; r = R"x(;")x"; n = 1'000;"""
    assert texts(source) == ['puts("a; // {  b");', "c = '\"';", 'r = R"x(;")x";', "n = 1'000;"]


def test_heads_and_blocks_stand_alone_but_initialisers_do_not():
    source = "int f() { int a[] = {1, {2}}; T t{3}; for (;;) if (a) b(); else { c(); } }"
    assert " | ".join(texts(source)) == (
        "int f() { | int a[] = {1, {2}}; | T t{3}; | for (;;) | if (a) | b(); | else | { | c(); "
        "| } | }"
    )


def test_a_lambda_in_a_call_has_its_own_statements():
    source = "each(n, [=](int i) {\n#pragma omp atomic\n a += i; }, 2); b;"
    expected = ["each(n, [=](int i) {", "#pragma omp atomic", "a += i;", "}", ", 2);", "b;"]
    assert texts(source) == expected


@pytest.mark.parametrize(
    "spelling", ["[[omp::directive(target map(a))]]", '_Pragma("omp target map(a)")']
)
def test_other_spellings_of_a_directive(spelling):
    directive, _ = statements(f"{spelling} a = 1;", Language.CXX)
    assert directive.directive == "target map(a)"


def test_continuations_are_joined_and_comments_dropped_in_fortran():
    source = (
        "!$OMP target & ! a\n! b\n!$omp& map(a) &\n  !$omp map(b)\n"
        "x = 'it''s ! &\n  &so' ! c\n!$ y = 1; z = 2\n#ifdef A\n"
    )
    assert texts(source, Language.FORTRAN) == [
        "!$omp target map(a) map(b)",
        "x = 'it''s ! so'",
        "y = 1",
        "z = 2",
        "#ifdef A",
    ]


@pytest.mark.parametrize(
    ("words", "name", "clauses"),
    [
        ("target enter data map(to: a), nowait", "target enter data", ["map", "nowait"]),
        ("target_data map(a)", "target data", ["map"]),
        ("parallel for ordered", "parallel for", ["ordered"]),
        ("ordered simd", "ordered", ["simd"]),
        ("atomic update", "atomic", ["update"]),
        ("declare target enter(a)", "declare target", ["enter"]),
        ("declare mapper(T t) map(t)", "declare mapper", ["map"]),
    ],
)
def test_a_directive_is_a_name_and_clauses(words, name, clauses):
    directive = read_directive(f"#pragma omp {words}", words)
    assert (directive.name, [each.name for each in directive.clauses]) == (name, clauses)


def last_of_first(source, language):
    outline = Outline("file", source, language, {"_OPENMP": True})
    return outline.text_at(outline.reach(0)[-1])


@pytest.mark.parametrize(
    ("source", "last"),
    [
        ("#pragma omp target\nfor (;;) if (a) b; else c; d;", "c;"),
        ("#pragma omp target\ndo a; while (b); c;", ";"),
        ("#pragma omp target update to(a)\nb;", "#pragma omp target update to(a)"),
        ("#pragma omp target\n#ifndef _OPENMP\na;\n#else\nb;\n#endif\nc;", "b;"),
    ],
)
def test_the_reach_of_a_c_construct(source, last):
    assert last_of_first(source, Language.C) == last


@pytest.mark.parametrize(
    ("source", "last"),
    [
        ("!$omp target\n!$omp target\n!$omp end target\na = 1\n!$omp endtarget", "!$omp endtarget"),
        ("!$omp target loop\ndo i = 1, 2\ndo j = 1, 2\nend do\nenddo\na = 1", "enddo"),
        ("!$omp target\nblock\na = 1\nend block\nb = 1", "end block"),
        ("!$omp atomic\na = a + 1\nb = 1", "a = a + 1"),
    ],
)
def test_the_reach_of_a_fortran_construct(source, last):
    assert last_of_first(source, Language.FORTRAN) == last
