"""clang-tidy sees every file that a change can affect."""

import os
import runpy
import subprocess

import pytest

from support import CHECKOUT

pytestmark = pytest.mark.pure
files_to_check = runpy.run_path(str(CHECKOUT / "tools/tidy_files.py"))["files_to_check"]
EVERY_FILE = ["a.cpp", "b c.cpp", "new.cpp"]


def commit(folder, date, *names):
    for name in names:
        (folder / name).write_text(date)
    env = os.environ | {"GIT_COMMITTER_DATE": f"{date}T12:00:00Z"}
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "--allow-empty", "-m", "Change"]):
        subprocess.run([*git, *arguments], cwd=folder, env=env, check=True, capture_output=True)


def checked(folder):
    includes = {folder / name: [] for name in EVERY_FILE} | {folder / "a.cpp": [folder / "a.h"]}
    return [file.name for file in files_to_check(folder, includes)]


@pytest.mark.parametrize(
    ("changed", "expected"),
    [
        ("README.md", []),
        ("a.h", ["a.cpp"]),
        ("b c.cpp", ["b c.cpp"]),
        ("new.cpp", ["new.cpp"]),
        (".clang-tidy", EVERY_FILE),
    ],
)
def test_a_change_counts_until_a_day_after_its_commit(tmp_path, changed, expected):
    commit(tmp_path, "2024-01-01", "a.cpp", "a.h", "b c.cpp")
    commit(tmp_path, "2024-02-01")
    (tmp_path / changed).write_text("changed")
    assert checked(tmp_path) == expected
    commit(tmp_path, "2024-03-01")
    commit(tmp_path, "2024-03-01")
    assert checked(tmp_path) == expected
    commit(tmp_path, "2024-04-01")
    assert checked(tmp_path) == []


def test_without_git_all_are_checked(tmp_path):
    assert checked(tmp_path) == EVERY_FILE
