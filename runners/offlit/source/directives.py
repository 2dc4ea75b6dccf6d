"""Which OpenMP directives a source text holds. Every branch of an #if counts."""

import re
from dataclasses import dataclass

from offlit.source.c_text import c_directives
from offlit.source.clauses import NAME_WORDS, read_directive
from offlit.source.fortran_text import fortran_directives
from offlit.source.languages import Language

_NAME_WORD = re.compile("|".join(sorted(NAME_WORDS, key=len, reverse=True)))
_RUN_TOGETHER = re.compile(rf"\b(?:{_NAME_WORD.pattern}){{2,8}}\b")


@dataclass(frozen=True)
class Directives:
    # Each on one line, in lower case, and without its sentinel.
    texts: tuple[str, ...]

    @property
    def has_target_region(self) -> bool:
        return any(read_directive(text, text).may_offload for text in self._that_mention("target"))

    @property
    def requires_unified_memory(self) -> bool:
        found = self._that_mention("unified_shared_memory", "self_maps")
        return any(read_directive(text, text).name == "requires" for text in found)

    @property
    def may_run_in_parallel(self) -> bool:
        return self.mention("parallel", "teams", "loop", "simd", "nowait", r"task\w*")

    def mention(self, *words: str) -> bool:
        """Anywhere, as a metadirective has others in its clauses. Words are regular expressions."""
        return bool(self._that_mention(*words))

    def _that_mention(self, *words: str) -> list[str]:
        wanted = re.compile(rf"\b(?:{'|'.join(words)})\b")
        return [text for text in self.texts if wanted.search(text)]


def find_directives(text: str, *languages: Language) -> Directives:
    """A program in several languages may come as one text."""
    found = []
    if Language.FORTRAN in languages:
        found += [_with_blanks(words.lower()) for words in fortran_directives(text)]
    if set(languages) - {Language.FORTRAN}:
        found += [words.lower() for words in c_directives(text)]
    return Directives(tuple(" ".join(words.split()) for words in found))


def _with_blanks(words: str) -> str:
    """Fortran may leave them out of a directive's name, as in `targetteams`."""
    name, *rest = words.partition("(")
    name = _RUN_TOGETHER.sub(lambda run: " ".join(_NAME_WORD.findall(run[0])), name)
    return "".join([name, *rest])
