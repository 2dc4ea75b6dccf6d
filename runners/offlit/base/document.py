"""A document as blocks, which print for a terminal or as Markdown.

Text stays text in both, whoever wrote it: it cannot add markup, a line, or a control sequence.
"""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from offlit.base.terminal import format_table, printable

_WIDTH = 100
# One huge cell must not widen every row of its table.
_WIDEST_PADDING = 70
# An underscore between two letters or digits is no emphasis, and is common in names.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_BEFORE_A_LIST_MARK = re.compile(r"^\d+(?=[.)](?: |$))|^(?=[-+] |[-+ ]+$)")


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 3


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Strong:
    """Bold in Markdown. On a terminal it stays on one line, where a script can find it."""

    text: str


@dataclass(frozen=True)
class OwnMarkdown:
    """offlit's own words, with links or code in them. It is not escaped, so it takes no input."""

    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Rows:
    """The first is the heading."""

    rows: Sequence[Sequence[str]]
    # The last column holds long remarks, so a terminal shows each below its row.
    has_remarks: bool = False


@dataclass(frozen=True)
class Code:
    text: str
    language: str = ""


Block = Heading | Paragraph | Strong | OwnMarkdown | Bullets | Rows | Code


def as_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block_as_text, blocks)) + "\n"


def as_markdown(blocks: Iterable[Block], clean: Callable[[str], str] = str) -> str:
    """`clean` sees every text but that of code in a named language, before it is escaped."""
    return "\n\n".join(_block_as_markdown(block, clean) for block in blocks) + "\n"


def as_markdown_page(blocks: Iterable[Block]) -> str:
    """Markdown that is also read as a plain file, so its tables line up and its own words wrap."""
    return "\n\n".join(map(_block_on_a_page, blocks)) + "\n"


def _block_on_a_page(block: Block) -> str:
    match block:
        case OwnMarkdown(text):
            return _filled(text)
        case Rows(rows):
            cells = [[*map(_escaped, row)] for row in rows]
            widths = [
                min(max(map(len, each)), _WIDEST_PADDING) for each in zip(*cells, strict=True)
            ]
            # The last column has nothing to line up after it.
            widths[-1] = len(cells[0][-1])
            cells.insert(1, ["-" * max(width, 1) for width in widths])
            return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
        case _:
            return _block_as_markdown(block, str)


def _block_as_text(block: Block) -> str:
    match block:
        case Heading(text):
            return f"== {_on_one_line(text)}"
        case Paragraph(text) | OwnMarkdown(text):
            return _filled(text)
        case Strong(text):
            return _on_one_line(text)
        case Bullets(items):
            return "\n".join(_filled(item, "  - ", "    ") for item in items)
        case Rows(rows, has_remarks):
            cells = [[*map(_on_one_line, row)] for row in rows]
            return "\n".join(_with_remarks_below(cells)) if has_remarks else format_table(cells)
        case Code(text):
            return textwrap.indent(printable(text).strip("\n"), "    ")


def _on_one_line(text: str) -> str:
    return printable(text.replace("\n", " "))


def _filled(text: str, first: str = "", rest: str = "") -> str:
    wrapper = textwrap.TextWrapper(
        _WIDTH, first, rest, break_long_words=False, break_on_hyphens=False
    )
    return printable(wrapper.fill(text))


def _with_remarks_below(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    heading, *lines = format_table([row[:-1] for row in rows]).split("\n")
    yield heading
    for line, (*_, remark) in zip(lines, rows[1:], strict=True):
        yield f"{line}\n    {remark}" if remark else line


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split())))


def _block_as_markdown(block: Block, clean: Callable[[str], str]) -> str:
    def escaped(text: str) -> str:
        return _escaped(clean(text))

    def paragraph(text: str) -> str:
        return _BEFORE_A_LIST_MARK.sub(r"\g<0>\\", escaped(text))

    match block:
        case Heading(text, level):
            return f"{'#' * level} {escaped(text)}"
        case Paragraph(text):
            return paragraph(text)
        case Strong(text):
            return f"**{escaped(text)}**"
        case OwnMarkdown(text):
            return text
        case Bullets(items):
            return "\n".join(f"- {paragraph(item)}" for item in items)
        case Rows(rows):
            heading, *body = (f"| {' | '.join(map(escaped, row))} |" for row in rows)
            return "\n".join([heading, "|---" * len(rows[0]) + "|", *body])
        case Code(text, language):
            code = printable(text if language else clean(text)).strip("\n")
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
            return f"{fence}{language}\n{code}\n{fence}"
