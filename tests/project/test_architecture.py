"""The architecture page agrees with the code."""

import re
import tomllib

import pytest

from support import CHECKOUT

pytestmark = pytest.mark.pure
PAGE = (CHECKOUT / "docs/contributing/architecture.md").read_text()


def test_its_layers_are_those_that_are_checked():
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    layers = reversed(settings["tool"]["importlinter"]["contracts"][0]["layers"])
    checked = {name: number for number, layer in enumerate(layers) for name in layer.split(" | ")}
    rows = re.findall(r"(?m)^\| (\d+) \|([^|]*)", PAGE)
    assert {name: int(n) for n, cell in rows for name in re.findall(r"\w+", cell)} == checked


def test_the_files_that_it_names_exist():
    named = set(re.findall(r"`([a-z_/]+/\w+\.py)`", PAGE)) - set(
        re.findall(r"`(\S*NAME\S*)`", PAGE)
    )
    folders = (CHECKOUT, CHECKOUT / "runners/offlit")
    assert named
    assert [name for name in named if not any((each / name).exists() for each in folders)] == []
