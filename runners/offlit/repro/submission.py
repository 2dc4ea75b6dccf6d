"""Turns the command line's account of someone's program into a test."""

import argparse
import codecs
import os
import re
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from offlit.base.errors import UsageError, unknown
from offlit.base.process import ENVIRONMENT_NAME, OUTPUT_LIMIT
from offlit.base.versions import parse_version
from offlit.engine.judge import SANITIZER_LINE
from offlit.repro.sources import Files, read_file, read_files
from offlit.source.directives import find_directives
from offlit.source.languages import Language
from offlit.suite.header import OPENMP_VERSIONS, Test, read_test
from offlit.suite.recipe import Invocation, Recipe, StderrRules, starts_ranks
from offlit.verdicts.tolerance import Tolerance

MAX_DATA_BYTES = 1 << 30
_LEVEL = re.compile(r"-O(\d?|[gsz]|fast)")
_PATH_FLAG = re.compile(
    r"(-I|-L|-isystem|-iquote|-include|-Wl,-rpath[,=]|--[\w-]+-path=|)(.*)", re.S
)
_SANITIZER_PREFIXES = ("compute-sanitizer", "cuda-memcheck")
_SUITE_HEADER = re.compile(r"^\s*(//|!) OPENMP: \d", re.MULTILINE)
_MAIN = re.compile(r"\bint\s+main\s*\(|^\s*program\s+\w+", re.IGNORECASE | re.MULTILINE)
# The one with the largest run-time library links.
_LINK_ORDER = (Language.FORTRAN, Language.CXX, Language.C)


@dataclass(frozen=True)
class Submission:
    test: Test
    files: Files
    # The level that the flags name, if they do.
    level: str | None


def read_submission(
    paths: Sequence[Path], options: argparse.Namespace, scratch: Path
) -> Submission:
    """Raises UsageError."""
    flags = {language: _anchored(getattr(options, f"{language}_flags")) for language in Language}
    common = _anchored(options.flags)
    every_flag = [*common, *(flag for words in flags.values() for flag in words)]
    _refuse_unusable_flags(every_flag, options)
    files = read_files(paths, _include_folders(every_flag))
    levels = [flag[1:] for flag in every_flag if _LEVEL.fullmatch(flag)]
    if not options.exact:
        common = _without_levels(common)
        flags = {language: _without_levels(words) for language, words in flags.items()}
    test = _plain_test(files)
    named_in_header = test.recipe
    others = (*named_in_header.other_sources, *(s for s in files.sources if s not in test.sources))
    test = replace(
        test,
        flags=(*test.flags, *common),
        env=(*test.env, *map(_setting, options.env)),
        recipe=Recipe(
            others, flags, _anchored(options.link_flags), options.exact, named_in_header.libraries
        ),
        invocation=_invocation(options, scratch),
        ranks=options.ranks or test.ranks,
    )
    if options.openmp:
        if options.openmp not in OPENMP_VERSIONS:
            raise UsageError(unknown("OpenMP version", options.openmp, OPENMP_VERSIONS))
        test = replace(test, openmp=parse_version(options.openmp))
    level = levels[-1] if levels else "O0" if options.exact else None
    return Submission(_with_oracle(test, options), files, level)


def _refuse_unusable_flags(flags: Sequence[str], options: argparse.Namespace) -> None:
    if options.opt and (options.exact or any(map(_LEVEL.fullmatch, flags))):
        raise UsageError("the flags decide the level here, so leave out --opt")
    if options.exact and not flags:
        raise UsageError("--exact needs --flags, with the OpenMP and offload flags among them")
    if clash := next((flag for flag in flags if flag in ("-o", "-c", "-S", "-E")), None):
        raise UsageError(f"leave {clash} out of the flags: offlit links and names the program")


def _plain_test(files: Files) -> Test:
    languages = {source.language for source in files.sources}
    language = next(each for each in _LINK_ORDER if each in languages)
    path = [source.path for source in files.sources if source.language is language][-1]
    with_main = (s.path for s in files.sources if _MAIN.search(files.texts[s.path]))
    name = next(with_main, path).name
    if len(files.sources) == 1 and _SUITE_HEADER.search(files.texts[path]):
        return read_test(path, name, language)
    text = "\n".join(files.texts.values())
    unified = find_directives(text, *languages).requires_unified_memory
    return Test(name, path, language, text=text, is_foreign=True, needs_unified_memory=unified)


def _with_oracle(test: Test, options: argparse.Namespace) -> Test:
    ignored = list(options.ignore)
    if _sanitizer_in(options.prefix) is not None:
        ignored.append(SANITIZER_LINE)
    stderr = StderrRules(
        options.stderr_empty, tuple(options.stderr_lacks), tuple(options.stderr_has)
    )
    test = replace(
        test,
        any_line_order=test.any_line_order or options.any_order,
        ignored_lines=tuple(ignored),
        ignored_files=tuple(options.ignore_file),
        host_executions=options.on_host or test.host_executions,
        judged_whole=test.is_foreign,
        stderr=stderr or test.stderr,
        tolerance=Tolerance(options.rtol, options.atol) or test.tolerance,
    )
    if test.is_foreign and stderr and not test.directives.has_target_region:
        # Standard error is then what the program is about.
        test = replace(test, launches=0)
    if options.expect:
        expected = read_file(options.expect).removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
        return replace(test, checks=(), expected_output=expected)
    return replace(test, checks=(), checks_itself=True) if options.self_checking else test


def _invocation(options: argparse.Namespace, scratch: Path) -> Invocation:
    prefix = _launcher(options.prefix, "--prefix")
    sanitizer = _sanitizer_in(prefix)
    if options.host_prefix is not None:
        host_prefix = _launcher(options.host_prefix, "--host-prefix")
    else:
        host_prefix = prefix[:sanitizer] if starts_ranks(prefix[:sanitizer]) else ()
    if sanitizer is not None and not any(word.startswith("--error-exitcode") for word in prefix):
        # Or it would report errors, and exit with 0.
        prefix = (*prefix[: sanitizer + 1], "--error-exitcode", "1", *prefix[sanitizer + 1 :])
    named = [Path(word) for word in options.args if _is_inside(word) and os.path.isfile(word)]
    data = {_data_name(path): path.absolute() for path in (*options.data, *named)}
    if sum(map(_size, data.values())) > MAX_DATA_BYTES:
        raise UsageError(
            f"each run copies the data, which is beyond the limit of {MAX_DATA_BYTES >> 30} GiB; "
            "give the program an absolute path instead"
        )
    arguments = tuple(w if _is_inside(w) else _absolute_if_there(w) for w in options.args)
    return Invocation(arguments, _stdin(options.stdin, scratch), data, prefix, host_prefix)


def _launcher(words: Sequence[str], option: str) -> tuple[str, ...]:
    if words and not shutil.which(words[0]):
        raise UsageError(f"{option}: '{words[0]}' is not a program")
    return tuple(_absolute_if_there(word) if re.search("[./]", word) else word for word in words)


def _sanitizer_in(words: Sequence[str]) -> int | None:
    return next((n for n, word in enumerate(words) if Path(word).name in _SANITIZER_PREFIXES), None)


def _stdin(name: str | None, scratch: Path) -> Path | None:
    if name is None:
        return None
    if name != "-":
        if not (os.path.isfile(name) and os.access(name, os.R_OK)):
            raise UsageError(f"--stdin: {name} is not a file that can be read")
        return Path(name).absolute()
    data = sys.stdin.buffer.read(OUTPUT_LIMIT + 1)
    if len(data) > OUTPUT_LIMIT:
        raise UsageError(f"--stdin -: more than {OUTPUT_LIMIT >> 20} MiB; put it in a file")
    (scratch / "stdin.txt").write_bytes(data)
    return scratch / "stdin.txt"


def _data_name(path: Path) -> str:
    if not path.exists():
        raise UsageError(f"--data: there is no file or folder {path}")
    return os.path.normpath(path) if _is_inside(str(path)) else path.resolve().name


def _is_inside(word: str) -> bool:
    return not os.path.isabs(word) and ".." not in Path(word).parts


def _size(path: Path) -> int:
    return sum(each.stat().st_size for each in (path, *path.rglob("*")) if each.is_file())


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not ENVIRONMENT_NAME.fullmatch(name):
        raise UsageError(f"--env: '{text}' is not of the form NAME=VALUE")
    return name, value


def _anchored(flags: Sequence[str]) -> tuple[str, ...]:
    """Builds happen in other folders, so paths from this one are spelt out."""

    def anchor(previous: str, flag: str) -> str:
        match = _PATH_FLAG.fullmatch(flag)
        assert match
        is_path = match[1] or re.search("[./]", flag) or previous in ("-I", "-L", "-isystem")
        return match[1] + _absolute_if_there(match[2]) if is_path else flag

    return tuple(map(anchor, ["", *flags], flags))


def _absolute_if_there(word: str) -> str:
    return os.path.abspath(word) if word and os.path.exists(word) else word


def _include_folders(flags: Sequence[str]) -> list[Path]:
    pairs = zip(flags, [*flags[1:], ""], strict=False)
    return [Path(flag[2:] or following) for flag, following in pairs if flag.startswith("-I")]


def _without_levels(flags: Sequence[str]) -> tuple[str, ...]:
    return tuple(flag for flag in flags if not _LEVEL.fullmatch(flag))
