"""Finds toolchains on PATH and in offlit.toml, and identifies them by their banners."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from offlit.base import process
from offlit.base.errors import UsageError, unknown
from offlit.base.versions import Version, format_version, parse_version
from offlit.discovery.build_trees import compilers_of, in_tree, open_tree
from offlit.discovery.errors import UnusableToolchain
from offlit.engine.judge import excerpt
from offlit.portable.supervision import Ending
from offlit.source.languages import Language
from offlit.toolchains.config import ConfiguredToolchain
from offlit.toolchains.families import FAMILIES
from offlit.toolchains.families.base import Family
from offlit.toolchains.families.trees import tree_around
from offlit.toolchains.families.trees.base import BuildTree
from offlit.toolchains.toolchain import Compiler, Settings, Toolchain
from offlit.toolchains.unpacked import prefer_unpacked, with_unpacked

_BANNER_SECONDS = 60
_DRIVERS = [
    (family, language, re.compile(rf"(?:{driver})(?:-\d+(?:\.\d+)*)?"))
    for family in FAMILIES.values()
    for language, driver in family.drivers.items()
]


def find_toolchains(
    names: Sequence[str],
    configured: Mapping[str, ConfiguredToolchain],
    folders: Sequence[str],
    scratch: Path,
) -> tuple[list[Toolchain], list[str]]:
    """The named toolchains, or all; and notices of compilers on PATH that are passed over."""
    on_path: dict[str, Toolchain] = {}
    notices: list[str] = []
    if not names or not configured.keys() >= set(names):
        on_path, notices = _search_path(with_unpacked(folders), scratch)
    available = sorted({*configured, *on_path})
    for name in names:
        if name not in available:
            raise UsageError("\n".join([unknown("toolchain", name, available), *notices]))
    toolchains = [
        _configured(configured[name], scratch) if name in configured else on_path[name]
        for name in names or available
    ]
    return toolchains, [] if names else notices


def _search_path(folders: Sequence[str], scratch: Path) -> tuple[dict[str, Toolchain], list[str]]:
    drivers = list(_drivers_in(folders))
    paths = list(dict.fromkeys(path for _, _, path in drivers))
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda path: _banner(path, Settings(), scratch), paths)
    banners = dict(zip(paths, answers, strict=True))
    groups: dict[tuple[Family, Version], dict[Language, Compiler]] = {}
    strangers: dict[str, Family] = {}
    for family, language, path in drivers:
        banner = banners[path]
        if banner.succeeded and (version := family.identify(banner.text)):
            compiler = Compiler(path, banner.text.strip())
            groups.setdefault((family, version), {}).setdefault(language, compiler)
        elif not family.drivers_are_generic:
            strangers.setdefault(path, family)
    notices = [
        _passing_over(path, family, banners[path])
        for path, family in strangers.items()
        # A vendor's clang is in use already, under this name or the vendor's own.
        if not banners[path].succeeded or _identify(banners[path].text, None) not in groups
    ]
    toolchains: dict[str, Toolchain] = {}
    for (family, version), compilers in groups.items():
        name = family.toolchain_name(version)
        if name in toolchains:
            name = f"{name.partition('-')[0]}-{format_version(version)}"
        toolchain = Toolchain(name, family, version, compilers)
        tree = _tree_around(each.path for each in compilers.values())
        try:
            toolchains[name] = in_tree(toolchain, tree, (), scratch, name) if tree else toolchain
        except UsageError as error:
            notices.append(str(error))
    return toolchains, notices


def _passing_over(path: str, family: Family, banner: process.Completed) -> str:
    said = next(iter(banner.text.strip().splitlines()), banner.describe())
    return (
        f"{path} is passed over, as it is no working {family.name} compiler: {said[:200]}; "
        "to use it all the same, name it in offlit.toml with 'family'"
    )


def _drivers_in(folders: Sequence[str]) -> Iterator[tuple[Family, Language, str]]:
    seen = set()
    for folder in folders:
        try:
            # Versioned names first: in a printed command they say more.
            entries = sorted(
                os.listdir(folder or "."), key=lambda n: (not n[-1].isdigit(), len(n), n)
            )
        except OSError:
            continue
        for family, language, pattern in _DRIVERS:
            for name in filter(pattern.fullmatch, entries):
                path = os.path.abspath(os.path.join(folder, name))
                real = os.path.realpath(path)
                # Links to one compiler are one compiler; links to a wrapper such as ccache are not.
                links_to_compiler = re.search(r"gcc|g\+\+|fortran|lang", os.path.basename(real))
                identity = (family, language, real, None if links_to_compiler else name)
                if identity not in seen and os.path.isfile(path) and os.access(path, os.X_OK):
                    seen.add(identity)
                    yield family, language, path


def _tree_around(compilers: Iterable[str]) -> BuildTree | None:
    return next(filter(None, map(tree_around, compilers)), None)


def _configured(entry: ConfiguredToolchain, scratch: Path) -> Toolchain:
    where = f"{entry.origin}: toolchain '{entry.name}'"
    if not entry.settings.wrap and "PATH" not in entry.settings.env:
        compilers = {language: prefer_unpacked(name) for language, name in entry.compilers.items()}
        entry = replace(entry, compilers=compilers)
    tree = _tree_around(entry.compilers.values())
    if entry.build_tree:
        tree = open_tree(entry.build_tree, where)
    if not tree:
        if entry.offload_trees:
            raise UsageError(f"{where} has offload_trees, but is no build tree itself")
        return _identify_configured(entry, scratch)
    built = compilers_of(tree, where)
    if not entry.compilers:
        entry = replace(entry, compilers=built, origins=dict.fromkeys(built, entry.origin))
    toolchain = _identify_configured(entry, scratch, is_in_tree=True)
    return in_tree(toolchain, tree, entry.offload_trees, scratch, where)


def _identify_configured(
    entry: ConfiguredToolchain, scratch: Path, *, is_in_tree: bool = False
) -> Toolchain:
    compilers = {}
    identities = []
    for language, path in entry.compilers.items():
        banner = _banner(path, entry.settings, scratch)
        where = f"{entry.origins[language]}: toolchain '{entry.name}': {path}"
        if not banner.succeeded:
            if banner.ending is Ending.NOT_STARTED:
                # In a tree, it is a build that left the file out or cut it short.
                error = UnusableToolchain if is_in_tree else UsageError
                raise error(f"{where} {banner.describe()}")
            raise UnusableToolchain(f"{where} {banner.describe()}\n{excerpt(banner.text)}".rstrip())
        identity = _identify(banner.text, entry.family)
        if not identity:
            raise UsageError(
                f"{where} has a banner of no known family; set 'family' to one of: "
                f"{', '.join(FAMILIES)}\n{excerpt(banner.text)}"
            )
        identities.append(identity)
        if identity[0] is not identities[0][0]:
            raise UsageError(
                f"{where} is of the family {identity[0].name}, but the toolchain's first compiler "
                f"is of {identities[0][0].name}"
            )
        compilers[language] = Compiler(path, banner.text.strip())
    family, version = identities[0]
    return Toolchain(entry.name, family, version, compilers, entry.settings)


def _identify(banner: str, forced: Family | None) -> tuple[Family, Version] | None:
    for family in [forced] if forced else FAMILIES.values():
        if version := family.identify(banner):
            return family, version
    dotted = re.search(r"\d+\.\d+\S*", banner)
    if forced and dotted and (version := parse_version(dotted[0])):
        return forced, version
    return None


def _banner(path: str, settings: Settings, scratch: Path) -> process.Completed:
    return process.run(settings.command([path, "--version"], scratch), _BANNER_SECONDS)
