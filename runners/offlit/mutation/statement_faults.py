"""Statements that are lost, and calls that do nothing or give a wrong result."""

import re

from offlit.mutation.faults import Fault, FaultKind, Race, rewritten
from offlit.source.brackets import closing, top_level
from offlit.source.outline import Outline

_C_EFFECT = re.compile(
    r"""(?!(?:return|typedef|using|static_assert|_Static_assert|sizeof|decltype|alignas|void|char
             |short|int|long|unsigned|float|double|auto|__attribute__)\b)
        (?:\+\+|--|[*(]|[\w:]+\ ?(?:(?:[-+*/%|&^]|<<|>>)?=|\+\+|--|[\[(.]|->)).*;$""",
    re.VERBOSE,
)
_FORTRAN_EFFECT = re.compile(
    r"(?:call|print|write|stop|error stop)\b|(?!do\b|\w+ ?:|use\b|procedure\b|data\b)[\w%() ]+=",
    re.IGNORECASE,
)
_RETURNS_NUMBER = re.compile(r"\b(?:int|long|short|unsigned|float|double|\w+_t) [\w:]+ ?\(")
_MATH = re.compile(
    r"(a?(sin|cos|tan)h?|atan2|exp(2|10|m1)?|log(2|10|1p|_gamma)?|pow|sqrt|cbrt|hypot|erfc?"
    r"|erfc_scaled|[lt]?gamma|fma|fmod|remainder|fdim|ldexp|scalbn|bessel_\w+|[jy][01n])[fl]?"
)
# What a routine's wrong result is, in C and in Fortran. The first match holds.
_WRONG_RESULTS = (
    (
        r".*(free|destroy|init_|pause|display|allocator|memspace|uid|_str$|_name$|_desc$|bind)",
        "",
        "",
    ),
    (r"omp_target_(memcpy|(dis)?associate)", "0", "0"),
    (r".*(alloc|_ptr|memset)$", "(void *)0", "transfer(0_8, {})"),
    (r"omp_target_memset", "(void *)0", "transfer(0_8, {})"),
    (r"omp_target_is_", "(!{})", "merge(0, 1, {} /= 0)"),
    (r"omp_(in_|is_|test_lock|get_(cancellation|dynamic|nested))", "(!{})", "(.not. {})"),
    (r"omp_get_wti", "(0 * {})", "(0 * {})"),
    (r"omp_", "({} + 1)", "({} + 1)"),
)


def lost_statement(outline: Outline, index: int) -> Fault | None:
    """None where the program would not build without it."""
    text, function = outline.text_at(index), outline.function_of(index)
    if not function or index in outline.directives:
        return None
    if not outline.is_fortran and text.startswith("return "):
        if not _RETURNS_NUMBER.search(outline.text_at(function.reach.start)):
            return None
        texts = rewritten(outline, index, f"return ({text[len('return ') : -1]}) + 1;")
        return Fault(FaultKind.SUBJECT, text, "the result is one too large", outline, index, texts)
    if not (_FORTRAN_EFFECT if outline.is_fortran else _C_EFFECT).match(top_level(text)):
        return None
    bound = [each for each in outline.around(index) if _binds_statement(outline, each)]
    lost = outline.reach(bound[0] if bound else index)
    texts = {outline.statements[each]: "" for each in lost}
    texts |= rewritten(outline, lost[-1], "" if outline.is_fortran else ";")
    return Fault(FaultKind.SUBJECT, text, "the statement is lost", outline, index, texts)


def spoilt_call(outline: Outline, index: int, place: range, on_device: bool) -> Fault | None:
    """Of the routine whose name lies in `place`, if it is OpenMP's or a mathematical one."""
    text = outline.text_at(index)
    calls = re.finditer(r"(?:std::)?\b(\w+) ?\(", text)
    call = next((c for c in calls if c.start(1) < place.stop and c.end(1) > place.start), None)
    if not call or not outline.function_of(index):
        return None
    name, end = call[1].lower(), closing(text, call.end() - 1) + 1
    before, after = text[: call.start()], text[end:]
    wrong = _wrong_result(outline, name, on_device)
    if not wrong or re.search(r"\b(function|subroutine) $", before, re.IGNORECASE):
        return None
    if re.fullmatch(r"(.*\b(call) |\(void\) ?|)", before, re.IGNORECASE) and after in ("", ";"):
        effect, new = "is not called", after
    else:
        effect, new = "goes wrong", before + wrong.format(text[call.start() : end]) + after
    race = Race.DEVICE if name.endswith("_lock") else Race.NONE
    texts = rewritten(outline, index, new)
    return Fault(FaultKind.SUBJECT, name, f"{name} {effect}", outline, index, texts, race=race)


def _wrong_result(outline: Outline, name: str, on_device: bool) -> str:
    if name.startswith("omp_"):
        _, in_c, in_fortran = next(each for each in _WRONG_RESULTS if re.match(each[0], name))
        return in_fortran if outline.is_fortran else in_c
    # std::complex<double> cannot be multiplied by a float.
    if not (on_device and _MATH.fullmatch(name)) or "std::complex" in outline.text:
        return ""
    return "({} * 1.0001)" if outline.is_fortran else "({} * 1.0001f)"


def _binds_statement(outline: Outline, index: int) -> bool:
    return index in outline.directives and outline.directives[index].name in ("atomic", "dispatch")
