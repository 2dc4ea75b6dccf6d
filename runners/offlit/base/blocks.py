"""A report as blocks, which print for a terminal or as Markdown."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from offlit.base.markup import markdown_code, markdown_table, markdown_text
from offlit.base.terminal import format_table, printable

_WIDTH = 100


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Rows:
    """The first is the heading."""

    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Code:
    text: str
    language: str = ""


Block = Heading | Paragraph | Bullets | Rows | Code


def as_text(blocks: Iterable[Block]) -> str:
    def fill(text: str, first: str = "", rest: str = "") -> str:
        wrapper = textwrap.TextWrapper(
            _WIDTH, first, rest, break_long_words=False, break_on_hyphens=False
        )
        return wrapper.fill(text)

    def show(block: Block) -> str:
        match block:
            case Heading(text):
                return f"== {text}"
            case Paragraph(text):
                return fill(text)
            case Bullets(items):
                return "\n".join(fill(item, "  - ", "    ") for item in items)
            case Rows(rows):
                return format_table(rows)
            case Code(text):
                return textwrap.indent(text.strip("\n"), "    ")

    return printable("\n\n".join(map(show, blocks))) + "\n"


def as_markdown(blocks: Iterable[Block], clean: Callable[[str], str]) -> str:
    """`clean` sees every text but that of code in a named language, before it is escaped."""

    def show(block: Block) -> str:
        match block:
            case Heading(text):
                return f"### {markdown_text(clean(text))}"
            case Paragraph(text):
                return markdown_text(clean(text))
            case Bullets(items):
                return "\n".join(f"- {markdown_text(clean(item))}" for item in items)
            case Rows(rows):
                return markdown_table([clean(cell) for cell in row] for row in rows)
            case Code(text, language):
                return markdown_code(text if language else clean(text), language)

    return "\n\n".join(map(show, blocks)) + "\n"
