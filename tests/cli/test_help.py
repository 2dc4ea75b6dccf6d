"""`offlit --help`."""

import pkgutil
import re

import pytest

from offlit import cli
from offlit.cli import subcommands

pytestmark = pytest.mark.pure


def test_each_command_is_listed_once_under_those_who_need_it(capsys):
    with pytest.raises(SystemExit):
        cli.command_parser().parse_args(["--help"])
    text = capsys.readouterr().out
    listed = re.findall(r"(?m)^  ([a-z][a-z-]*)  ", text)
    modules = {module.name for module in pkgutil.iter_modules(subcommands.__path__)}
    assert sorted(listed) == sorted({*modules, "judge-bundle", "check-sim"})
    assert re.search(r"bug report:\n  repro .*\n  reduce ", text)
    assert max(map(len, text.splitlines())) <= 80
