"""Which directives a source text holds, in every way of spelling them."""

import time

import pytest

from offlit.source.directives import find_directives
from offlit.source.languages import Language
from offlit.source.statements import statements

pytestmark = pytest.mark.pure

CXX, FORTRAN = Language.CXX, Language.FORTRAN

IN_C = [
    ("  #  pragma omp target teams", ["target teams"]),
    ("\ufeff#pragma omp target", ["target"]),
    ("#pragma omp \\\n target", ["target"]),
    ("#pragma omp tar\\\nget \\ \n map(x)\nx = 1;", ["target map(x)"]),
    ("/* a */ #pragma /* b\n */ omp target /* teams */ map(x) // nowait", ["target map(x)"]),
    ("#if 0\n#pragma omp target\n#else\n#pragma omp teams\n#endif", ["target", "teams"]),
    ("#pragma ompx target\n#pragma OMP target\n#pragma\nomp target;", []),
    ("// #pragma omp target", []),
    ("// a \\\n#pragma omp target", []),
    ("/*\n#pragma omp target\n*/", []),
    ("/* never closed\n#pragma omp target", []),
    ("/*\n!$omp target\n*/", []),
    ('// _Pragma("omp target") [[omp::directive(target)]]', []),
    ('s = "_Pragma(\\"omp target\\") [[omp::directive(target)]] (omp target)";', []),
    ('s = "a \\\n#pragma omp target";', []),
    ('s = R"(\n#pragma omp target\n)";', []),
    ('s = u8R"-(\n)"\n#pragma omp target\n)-";\n#pragma omp teams', ["teams"]),
    ('s = "/*";\n#pragma omp target\ns = "*/";', ["target"]),
    ("c = '\"'; /* \"\n#pragma omp target\n*/", []),
    ("n = 1'000; /* '\n#pragma omp target\n*/", []),
    ("#error don't\n#pragma omp target", ["target"]),
    ('_Pragma("omp target map(x)")', ["target map(x)"]),
    ('_Pragma ( L" omp target \\\n map(x)" ) x = 1;', ["target map(x)"]),
    ('case 1: _Pragma("omp target") _Pragma("omp teams") f();', ["target", "teams"]),
    ('_Pragma("GCC ivdep") _Pragma("omp_x")', []),
    ('#define OFFLOAD \\\n _Pragma("omp target") _Pragma("omp teams")', ["target", "teams"]),
    ("#define PRAGMA(x) _Pragma(#x)\nPRAGMA(omp target map(x)) f();", ["target map(x)"]),
    ("[[omp::directive(target)]]", ["target"]),
    ("[[ using omp : directive(target), directive(teams) ]] f();", ["target", "teams"]),
    ("[[likely, omp :: directive(target\n map(a[b[0]]))]] f();", ["target map(a[b[0]])"]),
    ("[[omp::sequence(directive(target), omp::directive(teams))]] f();", ["target", "teams"]),
    ("int x [[omp::decl(declare target)]];", ["declare target"]),
    ("[[acme::directive(target)]] omp::directive(target);", []),
]

IN_FORTRAN = [
    ("!$OMP TARGET TEAMS", ["target teams"]),
    ("\ufeff\t!$omp target ! nowait", ["target"]),
    ("!$omp target &\n  !$omp& firstprivate(x)\n", ["target firstprivate(x)"]),
    ("!$omp target & ! a\n\n! b\n!$omp map(x)\n!$omp end target", ["target map(x)", "end target"]),
    ("!$omp tar&\n!$omp&get", ["target"]),
    ("!$omp target&\n!$omp teams", ["target teams"]),
    ("!$omp target &\n#ifdef A\n!$omp map(x)\n#endif", ["target map(x)"]),
    ("!$omp error message('a ! b')", ["error message('a ! b')"]),
    ("! !$omp target\n!!$omp target\n! $omp target\nx = 1 !$omp target", []),
    ("print *, '!$omp target'\n!$ x = 1\n#pragma omp target", []),
    ("!$omp target\n!$ompx teams", ["target"]),
    ("C$OMP TARGET\n*$omp teams\n!$OMP0LOOP", ["target", "teams", "loop"]),
    ("C$OMP TARGET\nC it's a comment &\nC$OMP+MAP(X)\n*$OMP1 NOWAIT", ["target map(x) nowait"]),
    ("!$omp target\n!$omp&map(x)", ["target map(x)"]),
    (f"C$OMP{'TAR':>67}\nC$OMP*GET", ["target"]),
    ("C $OMP TARGET\nCC$OMP TARGET\n  C$OMP TARGET", []),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [*((CXX, *case) for case in IN_C), *((FORTRAN, *case) for case in IN_FORTRAN)],
)
def test_directives_are_found_alone_and_among_statements(language, source, expected, newline):
    text = source.replace("\n", newline)
    assert list(find_directives(text, language).texts) == expected
    held = (words for each in statements(text, language) for words in each.held_directives)
    assert [" ".join(words.lower().split()) for words in held] == expected


def test_a_macro_with_parameters_counts_where_it_is_used():
    source = """
        #define PRAGMA(x) _Pragma(#x)
        #define OMP(words) PRAGMA(omp words)
        #define COPY(kind, ...) PRAGMA(omp target data map(kind: __VA_ARGS__))
        #define OMP(words) PRAGMA(acc words)
        #define UNUSED(x) _Pragma("omp teams")
        OMP(target firstprivate(a, b)) COPY(to, a, b)
    """
    expected = ("target firstprivate(a, b)", "target data map(to: a, b)")
    assert find_directives(source, CXX).texts == expected


def test_fortran_may_leave_the_blanks_out_of_a_name():
    source = "C$OMP TARGETTEAMS PARALLELDO MAP(DODO)\n!$omp endtaskloop"
    expected = ("target teams parallel do map(dodo)", "end taskloop")
    assert find_directives(source, FORTRAN).texts == expected


def test_a_program_in_two_languages_is_read_as_both():
    found = find_directives("#pragma omp teams\n!$omp target", Language.C, FORTRAN)
    assert set(found.texts) == {"teams", "target"}


@pytest.mark.parametrize(
    ("words", "has_region"),
    [
        ("target", True),
        ("target teams map(data)", True),
        ("metadirective when(user={condition(x)}: target)", True),
        ("begin metadirective otherwise(target teams)", True),
        ("metadirective when(target_device={kind(gpu)}: parallel)", False),
        ("target data map(x)", False),
        ("target_enter_data map(to: x)", False),
        ("target update to(x)", False),
        ("declare target", False),
        ("end target", False),
        ("parallel shared(target)", False),
    ],
)
def test_only_a_target_construct_is_a_region(words, has_region):
    assert find_directives(f"#pragma omp {words}", CXX).has_target_region is has_region
    assert find_directives(f"!$OMP {words.upper()}", FORTRAN).has_target_region is has_region


@pytest.mark.parametrize(
    ("language", "source", "needs"),
    [
        (CXX, '_Pragma("omp requires unified_shared_memory")', True),
        (CXX, "[[omp::directive(requires self_maps)]];", True),
        (CXX, "/*\n#pragma omp requires unified_shared_memory\n*/", False),
        (CXX, "#pragma omp requires unified_address // not unified_shared_memory", False),
        (CXX, "#pragma omp target map(self_maps)", False),
        (FORTRAN, "  !$OMP REQUIRES &\n  !$OMP& UNIFIED_SHARED_MEMORY\n", True),
        (FORTRAN, "C$OMP REQUIRES\nC$OMP+UNIFIED_SHARED_MEMORY\n", True),
    ],
)
def test_unified_memory_is_required_in_any_spelling(language, source, needs):
    assert find_directives(source, language).requires_unified_memory is needs


@pytest.mark.parametrize(
    "part", ["/* ", 'R"(', "[[", "[[omp::directive(", "(omp a", "{1, 2},", "\n", "!$omp &\n", "1"]
)
def test_long_and_damaged_source_is_read_quickly(part):
    started = time.process_time()
    assert not find_directives(part * 20_000, CXX, FORTRAN).has_target_region
    assert time.process_time() - started < 5
