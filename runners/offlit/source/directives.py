"""The OpenMP directives in a source text, found without a preprocessor or a parser."""

import re

_CONTINUATION = re.compile(r"\\\r?\n|&[ \t]*\r?\n\s*!\$omp\s*&?|\r?\n[!c*]\$omp[^\s0]", re.I)
_DIRECTIVE = re.compile(
    r"""(?:^[ \t]*\#[ \t]*pragma[ \t]+omp | ^[ \t]*!\$omp | ^[c*]\$omp
        | _Pragma\s*\(\s*"\s*omp | \bomp::directive\s*\( ) [ \t]* (.*)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_REGION = re.compile(r"target\b(?![\s_]*(data|update|enter|exit)\b)|metadirective\b.*\btarget\b")
_PARALLEL = re.compile(r"\b(parallel|teams|loop|simd|nowait|task\w*)\b")


def directives(source: str) -> list[str]:
    """Each in lower case and on one line, without its sentinel."""
    return [text.lower() for text in _DIRECTIVE.findall(_CONTINUATION.sub(" ", source))]


def has_target_region(source: str) -> bool:
    return any(map(_REGION.match, directives(source)))


def may_run_in_parallel(source: str) -> bool:
    return any(map(_PARALLEL.search, directives(source)))


def directives_mention(source: str, *words: str) -> bool:
    return any(re.search(rf"\b({'|'.join(words)})\b", each) for each in directives(source))
