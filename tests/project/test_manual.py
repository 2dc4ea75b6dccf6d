"""The manual's links lead somewhere, and its generated pages are current and readable."""

import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from support import CHECKOUT

pytestmark = pytest.mark.pure
DOCS = CHECKOUT / "docs"
PAGES = [*sorted(CHECKOUT.glob("*.md")), *sorted(DOCS.rglob("*.md"))]
# Fixtures are as an earlier version stored them.
NOT_OURS = {"build", "dist", "fixtures", "__pycache__"}


def name_of(path):
    return str(path.relative_to(CHECKOUT))


def own_files():
    for folder, subfolders, names in os.walk(CHECKOUT):
        subfolders[:] = [name for name in subfolders if name[0] != "." and name not in NOT_OURS]
        yield from (Path(folder, name) for name in names)


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors(page):
    """As GitHub makes them: a heading that comes again gets a number."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    counts = Counter(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)
    return {f"{name}-{n}" if n else name for name, count in counts.items() for n in range(count)}


def links(page):
    return re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))


def is_broken(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return not target.exists() or bool(anchor and anchor not in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_within_the_project(page):
    assert [link for link in links(page) if is_broken(page, link)] == []


def test_a_missing_page_or_anchor_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text(
        "# The `one`\n# The one\n```\n# Code\n[x](in-code.md)\n```\n"
        "[x](#the-one) [x](a.md#the-one-1) [x](#the-one-2) [x](#code) [x](b.md) [x](https://b)\n"
    )
    broken = [link for link in links(page) if is_broken(page, link)]
    assert broken == ["#the-one-2", "#code", "b.md"]


def test_the_contents_list_every_page():
    contents = DOCS / "README.md"
    listed = {contents, *(DOCS / link.partition("#")[0] for link in links(contents))}
    assert set(DOCS.rglob("*.md")) - listed == set()


def test_the_pages_that_code_and_data_name_exist():
    named = {
        (name_of(file), page.decode())
        for file in own_files()
        for page in re.findall(rb"(?<![\w/])docs/[\w/-]+\.(?:md|png)", file.read_bytes())
    }
    assert ("lit.cfg.py", "docs/reference/parameters.md") in named
    assert sorted(pair for pair in named if not (CHECKOUT / pair[1]).exists()) == []


def test_the_page_of_commands_is_current():
    tool = "tools/command_reference.py"
    made = subprocess.check_output([sys.executable, tool], cwd=CHECKOUT, text=True)
    page = "docs/reference/commands.md"
    assert (CHECKOUT / page).read_text() == made, f"run: .venv/bin/python {tool} > {page}"


@pytest.mark.parametrize("page", sorted((DOCS / "findings").glob("*.md")), ids=name_of)
def test_findings_can_be_read_as_plain_text(page):
    assert max(map(len, page.read_text().splitlines())) <= 150
