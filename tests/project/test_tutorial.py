"""The tutorial's commands print what its pages show. docs/contributing/testing.md has the rules."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import CHECKOUT, TIME_LIMIT

PAGES = [
    page for page in sorted(CHECKOUT.glob("docs/start/*.md")) if "```console" in page.read_text()
]
SHOW_STATUS = "echo $?"


def steps(text):
    """Each command, with the output that is shown for it."""
    console = "".join(re.findall(r"(?ms)^```console\n(.*?)^```$", text))
    return re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", console)


def agrees(shown, printed):
    patterns = (
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in shown.splitlines()
    )
    return bool(re.fullmatch("".join(patterns), printed))


@pytest.fixture
def checkout(tmp_path):
    """What the commands need of a checkout, with a build/ that they may write to."""
    (tmp_path / "build").mkdir()
    (CHECKOUT / "build/native").mkdir(parents=True, exist_ok=True)
    for name in ("docs", "expected", "build/native"):
        (tmp_path / name).symlink_to(CHECKOUT / name)
    return tmp_path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_print_what_the_page_shows(page, checkout, no_gpu):
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    env = os.environ | no_gpu | {"PATH": path, "OFFLIT_WORKDIR": str(checkout / "build")}
    status = 0
    for command, shown in steps(page.read_text()):
        assert status == 0 or command == SHOW_STATUS, f"the command before `{command}` failed"
        done = subprocess.run(
            ["bash", "-c", f"(exit {status}); {command}"],
            cwd=checkout,
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=TIME_LIMIT,
        )
        # Whichever test comes first in a new checkout builds the C++ tools.
        printed = re.sub(r"offlit: note: building .*, once\n", "", done.stdout)
        assert agrees(shown, printed), f"$ {command}\n{printed}"
        status = done.returncode
    assert status == 0


@pytest.mark.pure
def test_every_command_of_both_pages_is_found():
    assert [page.name for page in PAGES] == ["first-report.md", "first-run.md"]
    for page in PAGES:
        assert len(steps(page.read_text())) == page.read_text().count("\n$ ") > 0


@pytest.mark.pure
@pytest.mark.parametrize(
    ("printed", "is_right"),
    [
        ("a.c 1 s\nend\n", True),
        ("a.c 22 s\nmore\nlines\nend\n", True),
        ("abc 1 s\nend\n", False),
        ("a.c 1\n s\nend\n", False),
        ("first\na.c 1 s\nend\n", False),
        ("a.c 1 s\nend\nlast\n", False),
    ],
)
def test_only_dots_stand_for_other_text(printed, is_right):
    assert agrees("a.c ... s\n...\nend\n", printed) == is_right
