"""The headers, types and routines that kernels share. A program gets only those that it uses."""

import re

from offlit.fuzz.generate.data.kernel import ELEMENTS
from offlit.fuzz.generate.text import indented
from offlit.source.languages import Language

_MEMBERS = ", ".join(f"m{k}" for k in range(ELEMENTS))
# Each with the pattern that shows its use.
_C_TYPES = {
    r"\bcreal\(": "#include <complex.h>",
    r"\bomp_get_": "#include <omp.h>",
    r"": "#include <stdio.h>",
    r"alloc\(|packed_": "#include <stdlib.h>",
    r"\bHolder\b": f"struct Holder {{ int before, values[{ELEMENTS}], after; }};",
    r"\bView\b": "struct View { int before, *values; };",
    r"\bRow\b": f"struct Row {{ int before, {_MEMBERS}; }};",
    r"\bNode\b": "struct Node { struct Row *spare, *left, *right; };",
    r"\b(Buffer|Slot)\b": """\
struct Buffer { int length, *values; };
#pragma omp declare mapper(struct Buffer b) map(b, b.values[0:b.length])""",
    r"\bSlot\b": "struct Slot { int before; struct Buffer buffer; };",
}
_C_ROUTINES = {
    r"\bopaque\(": """\
static long long opaque(long long value) {
  volatile long long copy = value;
  return copy;
}""",
    r"\bfill\(": """\
static void fill(int *values, int count, int first) {
  for (int k = 0; k < count; ++k)
    values[k] = first + k;
}""",
    r"\bshow\(": """\
static void show(const char *name, const int *values, int count) {
  printf("%s:", name);
  for (int k = 0; k < count; ++k)
    printf(" %d", values[k]);
  printf("\\n");
}""",
}
_FORTRAN_TYPES = {
    r"\bHolder\b": f"type Holder\n  integer :: before, values(0:{ELEMENTS - 1}), after\nend type",
    r"\bView\b": """\
type View
  integer :: before
  integer, pointer, contiguous :: values(:)
end type""",
    r"\bBuffer\b": """\
type Buffer
  integer :: before
  integer, allocatable :: values(:)
end type""",
    r"\bRow\b": f"type Row\n  integer :: before, {_MEMBERS}\nend type",
}
_FORTRAN_ROUTINES = {
    r"\bopaque\(": """\
integer(8) function opaque(value)
  integer(8), intent(in) :: value
  integer(8), volatile :: copy
  copy = value
  opaque = copy
end function""",
    r"\bfill\(": """\
subroutine fill(values, first)
  integer, intent(out) :: values(0:)
  integer, intent(in) :: first
  integer :: k
  do k = 0, size(values) - 1
    values(k) = first + k
  end do
end subroutine""",
    r"\bshow\(": """\
subroutine show(name, values)
  character(*), intent(in) :: name
  integer, intent(in) :: values(:)
  print '(2a, *(1x, i0))', name, ':', values
end subroutine""",
}


def preamble(language: Language, code: str, *, for_pack: bool) -> list[str]:
    def used(parts: dict[str, str]) -> list[str]:
        return [text for pattern, text in parts.items() if re.search(pattern, code)]

    if language is Language.FORTRAN:
        types = "".join(f"{text}\n" for text in used(_FORTRAN_TYPES)).splitlines()
        routines = "".join(f"{text}\n\n" for text in used(_FORTRAN_ROUTINES)).splitlines()
        inside = [*indented(["implicit none", *types]), "contains", *indented(routines)]
        return ["module kernels", *(line.rstrip() for line in inside)]
    # A copy in each of a pack's kernels would only cost time.
    lead = "__attribute__((noinline)) " if for_pack else ""
    parts = ["\n".join(used(_C_TYPES)), *(lead + text for text in used(_C_ROUTINES)), ""]
    return "\n\n".join(parts).split("\n")[:-1]
