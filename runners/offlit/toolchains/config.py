"""Reads offlit.toml."""

import os
import re
import string
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from offlit.base.errors import unknown
from offlit.base.process import ENVIRONMENT_NAME
from offlit.base.toml_file import Table
from offlit.source.languages import Language
from offlit.toolchains.families import FAMILIES
from offlit.toolchains.families.base import Family
from offlit.toolchains.families.trees import tree_around
from offlit.toolchains.toolchain import Settings

FILE_NAME = "offlit.toml"
_KEYS = (
    *Language,
    "build_tree",
    "offload_trees",
    "family",
    "flags",
    *(f"{language}_flags" for language in Language),
    "offload_flags",
    "link_flags",
    "env",
    "wrap",
    "run_prefix",
)


@dataclass(frozen=True)
class ConfiguredToolchain:
    name: str
    family: Family | None
    compilers: Mapping[Language, str]
    # File and line of each compiler's key.
    origins: Mapping[Language, str]
    settings: Settings
    # File and line of its table.
    origin: str = ""
    build_tree: Path | None = None
    offload_trees: tuple[Path, ...] = ()


def find_config(named: Path | None, project: Path) -> Path | None:
    candidates = (Path.cwd() / FILE_NAME, project / FILE_NAME)
    return named or next((path for path in candidates if path.exists()), None)


def read_config(path: Path | None) -> dict[str, ConfiguredToolchain]:
    if path is None:
        return {}
    top = Table.load(path)
    top.check_keys(["toolchains"])
    toolchains = top.table("toolchains")
    folder = path.absolute().parent
    return {
        name: _read_toolchain(name, toolchains.table(name), folder) for name in toolchains.values
    }


def tree_tool_folders(configured: Mapping[str, ConfiguredToolchain]) -> list[str]:
    """Where build trees may have FileCheck."""
    folders = []
    for entry in configured.values():
        around = (tree.root for tree in map(tree_around, entry.compilers.values()) if tree)
        folders += [str(root / "bin") for root in (entry.build_tree, *around) if root]
    return list(dict.fromkeys(folders))


def _read_toolchain(name: str, table: Table, folder: Path) -> ConfiguredToolchain:
    if not re.fullmatch(r"\w[\w.+-]*", name):
        raise table.error(None, f"the name '{name}' may hold only letters, digits and . + - _")
    for key, value in table.values.items():
        if isinstance(value, dict) and key[:1].isdecimal():
            raise table.error(None, f'a name with a dot needs quotes: [toolchains."{name}.{key}"]')
    table.check_keys(_KEYS)
    for key in table.values:
        if key.endswith("flags") and any(
            re.fullmatch(r"-O(\d?|[gsz]|fast)", word) for word in table.words(key)
        ):
            raise table.error(key, "an -O flag would falsify each job's level; use -Dopt instead")
        if key in (*Language, "build_tree") and not table.text(key):
            raise table.error(key, f"'{key}' is empty")
    compilers = {
        language: _program(table.text(language), folder)
        for language in Language
        if table.text(language)
    }
    tree = _folder(table.text("build_tree"), folder) if table.text("build_tree") else None
    if not compilers.keys() & {Language.C, Language.CXX} and (compilers or not tree):
        choice = "" if tree else ", or 'build_tree'"
        raise table.error(None, f"toolchain '{name}' needs the key 'c' or 'cxx'{choice}")
    family = table.text("family")
    if family and family not in FAMILIES:
        raise table.error("family", unknown("family", family, FAMILIES))
    settings = Settings(
        flags=table.words("flags"),
        language_flags={language: table.words(f"{language}_flags") for language in Language},
        offload_flags=table.words("offload_flags"),
        link_flags=table.words("link_flags"),
        env=_environment(table.table("env")),
        wrap=_launcher(table.words("wrap"), folder),
        run_prefix=_launcher(table.words("run_prefix"), folder),
        env_as_written=_templates(table.table("env")),
    )
    origins = {language: table.where(language) for language in compilers}
    others = table.one_or_more("offload_trees", lambda text: _folder(text, folder))
    return ConfiguredToolchain(
        name, FAMILIES.get(family), compilers, origins, settings, table.where(), tree, others
    )


def _folder(text: str, folder: Path) -> Path:
    return Path(os.path.abspath(folder / os.path.expanduser(text)))


def _program(text: str, folder: Path) -> str:
    return str(folder / os.path.expanduser(text)) if "/" in text else text


def _launcher(words: tuple[str, ...], folder: Path) -> tuple[str, ...]:
    """Commands run in scratch folders, so anchor words such as ci.sif that name a file here."""
    return tuple(
        str(folder / word) if re.search(r"[./]", word) and os.path.exists(folder / word) else word
        for word in words
    )


def _templates(table: Table) -> dict[str, str]:
    written = {name: table.text(name) for name in table.values}
    return {n: text for n, text in written.items() if string.Template(text).get_identifiers()}


def _environment(table: Table) -> dict[str, str]:
    inherited = defaultdict(str, os.environ)
    for name in table.values:
        if not ENVIRONMENT_NAME.fullmatch(name):
            raise table.error(name, f"'{name}' is not a name for an environment variable")
    return {
        name: string.Template(table.text(name)).safe_substitute(inherited) for name in table.values
    }
