"""Whole programs: one kernel that stands alone, or a pack of many."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from offlit.fuzz.generate import preambles
from offlit.fuzz.generate.data import as_c as data_as_c
from offlit.fuzz.generate.data import as_fortran as data_as_fortran
from offlit.fuzz.generate.kernels import Kernel
from offlit.fuzz.generate.loops import as_c as loops_as_c
from offlit.fuzz.generate.loops import as_fortran as loops_as_fortran
from offlit.fuzz.generate.loops.kernel import LoopKernel
from offlit.fuzz.generate.text import folded, indented
from offlit.source.languages import Language

SUFFIXES = {Language.C: ".c", Language.CXX: ".cpp", Language.FORTRAN: ".f90"}
# However a compiler mangles it, a device kernel's name holds that of its function.
NUMBER_IN_NAME = re.compile(r"packed_(\d+)x")
_SECTION = re.compile(rb"^begin (\d+)\n((?:(?!begin \d+\n).*\n)*?)end \1\n", re.MULTILINE)

_C_MAIN = """\
int main(int argc, char **argv) {{
  static void (*const kernels[])(void) = {{
{table}
  }};
{warm_up}  for (int n = 0; n < (argc > 1 ? argc - 1 : {count}); ++n) {{
    const int chosen = argc > 1 ? atoi(argv[n + 1]) : n;
    printf("begin %d\\n", chosen);
    fflush(stdout);
    kernels[chosen]();
    printf("end %d\\n", chosen);
    fflush(stdout);
  }}
}}"""
_FORTRAN_MAIN = """\
program main
  use kernels
  use iso_fortran_env, only: output_unit
  implicit none
  integer :: n, chosen
  character(12) :: word
{warm_up}  do n = 1, merge(command_argument_count(), {count}, command_argument_count() > 0)
    chosen = n - 1
    if (command_argument_count() > 0) then
      call get_command_argument(n, word)
      read (word, *) chosen
    end if
    print '(a, i0)', 'begin ', chosen
    flush (output_unit)
    select case (chosen)
{table}
    end select
    print '(a, i0)', 'end ', chosen
    flush (output_unit)
  end do
end program"""
# Loads the device code before any kernel begins, so that a failure to load is charged to none.
_C_WARM_UP = "#pragma omp target map(tofrom : argc)\n  argc += 0;\n"
_FORTRAN_WARM_UP = "  !$omp target map(from : n)\n  n = 0\n  !$omp end target\n"


@dataclass(frozen=True)
class PackSource:
    """It runs the kernels whose numbers are its arguments, or with none all of them."""

    text: str
    # Each kernel's first line, and then the line after the last kernel.
    first_lines: tuple[int, ...]

    def kernel_at(self, line: int) -> int | None:
        number = bisect_right(self.first_lines, line) - 1
        return number if 0 <= number < len(self.first_lines) - 1 else None


def standalone(kernel: Kernel) -> str:
    function = _function(kernel, "kernel")
    opening = preambles.preamble(kernel.language, "\n".join(function), for_pack=False)
    if kernel.language is Language.FORTRAN:
        ending = [
            "end module",
            "",
            "program main",
            "  use kernels",
            "  call kernel()",
            "end program",
        ]
    else:
        ending = ["", "int main(void) { kernel(); }"]
    return "\n".join([*opening, *function, *ending]) + "\n"


def pack(kernels: Sequence[Kernel]) -> PackSource:
    language, names = kernels[0].language, [f"packed_{n}x" for n in range(len(kernels))]
    functions = list(map(_function, kernels, names))
    used = "\n".join(line for function in functions for line in function)
    lines = preambles.preamble(language, used, for_pack=True)
    first_lines = []
    for function in functions:
        first_lines.append(len(lines) + 1)
        lines += function
    first_lines.append(len(lines) + 1)
    if language is Language.FORTRAN:
        lines.append("end module")
        main, warm_up = _FORTRAN_MAIN, _FORTRAN_WARM_UP
        table = (f"    case ({n}); call {name}()" for n, name in enumerate(names))
    else:
        main, warm_up = _C_MAIN, _C_WARM_UP
        table = (f"    {name}," for name in names)
    warm_up = warm_up if len(names) > 1 else ""
    lines.append(main.format(table="\n".join(table), count=len(names), warm_up=warm_up))
    return PackSource("\n".join(lines) + "\n", tuple(first_lines))


def finished_outputs(output: bytes) -> dict[int, bytes]:
    """What each kernel of a pack printed, for those that came to their end."""
    return {int(number): text for number, text in _SECTION.findall(output)}


def has_begun(output: bytes) -> bool:
    return b"begin " in output


def last_output(output: bytes, number: int) -> bytes:
    return output.partition(b"begin %d\n" % number)[2].removesuffix(b"end %d\n" % number)


def _function(kernel: Kernel, name: str) -> list[str]:
    tree = kernel.tree
    if kernel.language is not Language.FORTRAN:
        if isinstance(tree, LoopKernel):
            return list(folded(loops_as_c.function(tree, name), is_fortran=False))
        return list(folded(data_as_c.function(tree, name), is_fortran=False))
    if isinstance(tree, LoopKernel):
        body = loops_as_fortran.subroutine_body(tree)
    else:
        body = data_as_fortran.subroutine_body(tree)
    lines = indented([f"subroutine {name}()", *indented(body), "end subroutine"])
    return list(folded(lines, is_fortran=True))
