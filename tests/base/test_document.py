import pytest

from offlit.base.document import (
    Bullets,
    Code,
    Heading,
    OwnMarkdown,
    Paragraph,
    Rows,
    Strong,
    as_markdown,
    as_markdown_page,
    as_text,
)

pytestmark = pytest.mark.pure
EVERY_BLOCK = [
    Heading("Title", level=1),
    Strong("Failed."),
    Paragraph("Some words."),
    OwnMarkdown("Run `offlit`."),
    Bullets(["one", "two"]),
    Rows([["test", "level", "why"], ["long.c", "O0", "it hangs"], ["b.c", "O2", ""]], True),
    Code("int i;\n", "c"),
]


def test_every_block_on_a_terminal():
    assert as_text(EVERY_BLOCK).split("\n\n") == [
        "== Title",
        "Failed.",
        "Some words.",
        "Run `offlit`.",
        "  - one\n  - two",
        "test    level\nlong.c  O0\n    it hangs\nb.c     O2",
        "    int i;\n",
    ]


def test_a_page_lines_up_its_tables_and_wraps_its_own_words():
    rows = Rows([["test", "why"], ["a|long.c", "it hangs"], ["b.c", "-"]])
    assert as_markdown_page([rows, OwnMarkdown("`word` " * 15)]).splitlines() == [
        "| test      | why |",
        "| --------- | --- |",
        "| a\\|long.c | it hangs |",
        "| b.c       | -   |",
        "",
        " ".join(["`word`"] * 14),
        "`word`",
    ]


def test_one_huge_cell_does_not_widen_a_pages_other_rows():
    *others, _ = as_markdown_page([Rows([["a", "b"], ["x" * 9999, ""]])]).splitlines()
    assert max(map(len, others)) < 100


def test_every_block_in_markdown():
    assert as_markdown(EVERY_BLOCK).split("\n\n") == [
        "# Title",
        "**Failed.**",
        "Some words.",
        "Run `offlit`.",
        "- one\n- two",
        "| test | level | why |\n|---|---|---|\n| long.c | O0 | it hangs |\n| b.c | O2 |  |",
        "```c\nint i;\n```\n",
    ]


@pytest.mark.parametrize(
    ("block", "markdown"),
    [
        (Code("a\n````\n<b>"), "`````\na\n````\n<b>\n`````"),
        (Rows([["a|b"], ["<i>@x\n*"]]), "| a\\|b |\n|---|\n| \\<i\\>\\@x \\* |"),
        (Paragraph("- no list"), r"\- no list"),
        (Paragraph("---"), r"\---"),
        (Bullets(["12. no list"]), r"- 12\. no list"),
        (Paragraph("-O2 takes 1.5 s"), "-O2 takes 1.5 s"),
        (Strong("a** [b](c)"), r"**a\*\* \[b\](c)**"),
    ],
)
def test_text_stays_text_in_markdown(block, markdown):
    assert as_markdown([block]) == markdown + "\n"


@pytest.mark.parametrize("render", [as_text, as_markdown])
def test_text_adds_no_line_and_does_not_steer_the_terminal(render):
    text = "a\x1b[2J\nforged"
    tables = [Rows([[text, text]] * 2, has_remarks) for has_remarks in (False, True)]
    shown = render([Heading(text), Paragraph(text), Strong(text), Bullets([text]), *tables])
    assert "\x1b" not in shown + render([Code(text)])
    assert "\nforged" not in shown


def test_only_code_in_a_named_language_escapes_cleaning():
    blocks = [Paragraph("a"), Code("b"), Code("c", "sh")]
    assert as_markdown(blocks, str.upper) == "A\n\n```\nB\n```\n\n```sh\nc\n```\n"
