"""What `$NAME` in offlit.toml took from the user's shell. It may be secret, so no file shows it."""

import os
import re
import shlex
import string
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from offlit.base.process import Command
from offlit.engine.privacy.free_text import rewrite_text, with_cuts_undone
from offlit.engine.records import Record
from offlit.portable.variables import LEAST_SECRET_LENGTH, expand
from offlit.toolchains.toolchain import Settings

T = TypeVar("T")

_SHELL_WORD = re.compile(r"""(?:'[^']*'|"[^"]*"|[^\s'"])+""")
_ASSIGNED = re.compile(r"([A-Za-z_]\w*=)?(.*)", re.DOTALL)


class ShellValues:
    """Puts `${NAME}` back for each value; for a short one, only where it is assigned."""

    def __init__(self, settings: Iterable[Settings]) -> None:
        self.names: set[str] = set()
        self._assignments: dict[str, str] = {}
        for each in settings:
            for variable, written in each.env_as_written.items():
                template = string.Template(written)
                names = template.get_identifiers()
                self.names.update(names)
                shown = template.safe_substitute({name: f"${{{name}}}" for name in names})
                expanded = expand(written)
                self._assignments[f"{variable}={expanded}"] = f"{variable}={shown}"
        self.masks = {
            text: f"${{{name}}}"
            for name in sorted(self.names)
            for text in (os.environ.get(name, ""), *os.environ.get(name, "").splitlines())
            if len(text) >= LEAST_SECRET_LENGTH
        }
        longest_first = sorted(self.masks, key=len, reverse=True)
        self._value = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def hide(self, value: T) -> T:
        """In all the text that it holds."""
        return rewrite_text(value, self._in_text) if self.names else value

    def hide_in_record(self, record: Record) -> Record:
        if not self.names:
            return record
        steps = [
            replace(s, command=self._in_script(s.command), directory=self.hide(s.directory))
            for s in record.steps
        ]
        return replace(
            record,
            message=self.hide(record.message),
            details=self.hide(record.details),
            differences=self.hide(record.differences),
            steps=steps,
            reproduce=self._in_script(record.reproduce),
        )

    def hide_in_settings(self, settings: Settings) -> Settings:
        return replace(self.hide(settings), env=self.hide_in_env(settings.env), env_as_written={})

    def hide_in_env(self, env: Mapping[str, str]) -> dict[str, str]:
        return {name: self.hide(f"{name}={env[name]}").partition("=")[2] for name in env}

    def hide_in_command(self, command: Command) -> Command:
        after = command.after and self.hide_in_command(command.after)
        return replace(self.hide(command), env=self.hide_in_env(command.env), after=after)

    def quote(self, word: str) -> str:
        """For a shell, which will put the hidden values back."""
        names = "|".join(self.names) or "(?!)"
        pieces = re.split(rf"(\$\{{(?:{names})\}})", word)
        quoted = (f'"{p}"' if n % 2 else shlex.quote(p) for n, p in enumerate(pieces) if p)
        return "".join(quoted) or "''"

    def _in_text(self, text: str) -> str:
        whole = with_cuts_undone(self._assignments.get(text, text), self.masks)
        return self._value.sub(lambda match: self.masks[match[0]], whole)

    def _in_script(self, script: str) -> str:
        def hidden(match: re.Match[str]) -> str:
            if match[0].startswith('"'):
                return match[0]
            word = "".join(shlex.split(match[0]))
            shown = self._assignments.get(word, word)
            shown = self._value.sub(lambda value: self.masks[value[0]], shown)
            if shown == word:
                return match[0]
            parts = _ASSIGNED.fullmatch(shown)
            assert parts
            return (parts[1] or "") + self.quote(parts[2])

        return _SHELL_WORD.sub(hidden, script)
