"""Rewrites the words that offlit keeps from compilers and programs, wherever they are held."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from pathlib import Path
from typing import Any, TypeVar, cast

T = TypeVar("T")

CUT_MARK = "..."
# A line this long may have been cut short without a mark.
_LONG_LINE = 200
_UNMARKED_CUT = re.compile(rf"^.{{{_LONG_LINE},}}?(?=\)?$)", re.MULTILINE)
# Shorter pieces would match by chance: of a text's start or end, and of its middle.
_LEAST_PIECE, _LEAST_MIDDLE = 2, 20


def rewrite_text(value: T, change: Callable[[str], str]) -> T:
    """Of each string, path and run of bytes in it. The keys of a mapping stay."""
    return cast(T, _rewrite(value, change))


def texts_in(value: object) -> set[str]:
    texts = set()

    def note(text: str) -> str:
        texts.add(text)
        return text

    rewrite_text(value, note)
    return texts


def _rewrite(value: Any, change: Callable[[str], str]) -> Any:
    match value:
        case Enum():
            return value
        case str():
            return change(value)
        case bytes():
            return change(value.decode(errors="surrogateescape")).encode(errors="surrogateescape")
        case Path():
            return Path(change(str(value)))
        case Mapping():
            return {key: _rewrite(item, change) for key, item in value.items()}
        case tuple() | list():
            return type(value)(_rewrite(item, change) for item in value)
    if is_dataclass(value) and not isinstance(value, type):
        changed = {f.name: _rewrite(getattr(value, f.name), change) for f in fields(value)}
        return replace(value, **changed)
    return value


def with_cuts_undone(text: str, wholes: Iterable[str]) -> str:
    """Completes any of `wholes` that was cut to fit a width, so that a mask will recognise it."""
    marks = [match.span() for match in re.finditer(re.escape(CUT_MARK), text)]
    marks += [(match.end(), match.end()) for match in _UNMARKED_CUT.finditer(text)]
    if not marks:
        return text
    candidates = sorted(wholes, key=len)
    parts: list[str] = []
    start = 0
    for first, last in [*sorted(marks), (len(text), len(text))]:
        piece, is_cut_at_end = text[start:first], len(parts) < 2 * len(marks)
        around = [w for w in candidates if len(piece) >= _LEAST_MIDDLE and piece in w]
        if parts and is_cut_at_end and around:
            piece = around[0]
        else:
            if parts:
                piece = _completed_at_end(piece[::-1], [w[::-1] for w in candidates])[::-1]
            if is_cut_at_end:
                piece = _completed_at_end(piece, candidates)
        parts += [piece, text[first:last]]
        start = max(start, last)
    return "".join(parts)


def _completed_at_end(text: str, wholes: Iterable[str]) -> str:
    best, missing = _LEAST_PIECE - 1, ""
    for whole in wholes:
        for size in range(min(len(whole), len(text)), best, -1):
            starts_a_word = not (whole[0].isalnum() and text[-size - 1 : -size].isalnum())
            if text.endswith(whole[:size]) and (starts_a_word or size > 2 * _LEAST_PIECE):
                best, missing = size, whole[size:]
                break
    return text + missing
