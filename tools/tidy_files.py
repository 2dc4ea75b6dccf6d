"""Prints the C++ files that clang-tidy should check, NUL-separated. usage: tidy_files.py BUILD

Those are the files that changed, or include one that did. A change counts if it is not committed,
not pushed, or was committed in the day before the last commit. That day is for CI, whose clone does
not say which commits are new.
"""

import json
import subprocess
import sys
from collections.abc import Collection, Mapping
from pathlib import Path

_DAY_SECONDS = 24 * 60 * 60
_AFFECT_ALL = (".clang-tidy", "cmake/compile_options.cmake")


def changed_files(checkout: Path) -> set[Path] | None:
    """None if git cannot tell."""

    def git(*arguments: str) -> str:
        command = ["git", "-C", str(checkout), *arguments]
        return subprocess.run(command, capture_output=True, text=True).stdout

    if not (last_commit := git("log", "-1", "--format=%ct")):
        return None
    log = ("log", "-z", "--name-only", "--format=", "--diff-merges=first-parent")
    names = [
        git(*log, f"--since=@{int(last_commit) - _DAY_SECONDS}"),
        git(*log, "@{upstream}..HEAD"),
        git("diff", "-z", "--name-only", "HEAD"),
        git("ls-files", "-z", "--others", "--exclude-standard"),
    ]
    return {checkout / name for name in "\0".join(names).split("\0") if name}


def files_to_check(checkout: Path, includes: Mapping[Path, Collection[Path]]) -> list[Path]:
    changed = changed_files(checkout)
    if changed is None or any(checkout / name in changed for name in _AFFECT_ALL):
        return sorted(includes)
    return sorted(file for file, read in includes.items() if changed & {file, *read})


def _includes(build: Path) -> dict[Path, set[Path]]:
    database = f"-compilation-database={build / 'compile_commands.json'}"
    scan = subprocess.check_output(["clang-scan-deps-22", "-format=experimental-full", database])
    commands = (each for unit in json.loads(scan)["translation-units"] for each in unit["commands"])
    return {
        Path(command["input-file"]).resolve(): {Path(f).resolve() for f in command["file-deps"]}
        for command in commands
    }


if __name__ == "__main__":
    includes = _includes(Path(sys.argv[1]))
    files = files_to_check(Path(__file__).resolve().parent.parent, includes)
    print(f"{len(files)} of {len(includes)} files are affected by changes", file=sys.stderr)
    print(*(f"{file}\0" for file in files), sep="", end="")
