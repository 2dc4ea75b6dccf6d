"""Makes a toolchain of an uninstalled build tree, and sees that programs load its runtime."""

import os.path
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.discovery.errors import UnusableToolchain
from offlit.source.languages import Language
from offlit.toolchains.devices import Device
from offlit.toolchains.families.trees import LANDMARKS, tree_at
from offlit.toolchains.families.trees.base import BuildTree, MissingPart, TreeNeeds
from offlit.toolchains.toolchain import Toolchain


def open_tree(root: Path, where: str) -> BuildTree:
    if not os.path.isdir(root):
        raise UsageError(f"{where}: the build tree {root} is not a folder")
    if not (tree := tree_at(root)):
        raise UnusableToolchain(
            f"{where}: {root} is no configured build tree: it has no {LANDMARKS}"
        )
    return tree


def compilers_of(tree: BuildTree, where: str) -> dict[Language, str]:
    with _reported(tree, where):
        return tree.compilers()


def in_tree(
    toolchain: Toolchain, tree: BuildTree, offload_trees: Sequence[Path], scratch: Path, where: str
) -> Toolchain:
    """The user's own flags come last, where they override; the tree's folders come first."""
    roots = (tree.root, *offload_trees)
    for root in roots:
        if not os.path.isdir(root):
            raise UsageError(f"{where}: {root} is not a folder")
        if ":" in str(root):
            raise UsageError(f"{where}: the loader cannot search {root}, which has a : in it")
    own = toolchain.settings
    # Beside the runs' folders, so that a failure's commands still work afterwards.
    spare_folder = scratch.parent / "offload-compilers"
    with _reported(tree, where):
        added = tree.settings(
            TreeNeeds(toolchain.compilers, toolchain.version, offload_trees, own, spare_folder)
        )
    settings = replace(
        own,
        flags=(*added.flags, *own.flags),
        language_flags={
            each: (*added.language_flags.get(each, ()), *own.language_flags.get(each, ()))
            for each in Language
        },
        offload_flags=(*added.offload_flags, *own.offload_flags),
        link_flags=(*added.link_flags, *own.link_flags),
        env={**own.env, **added.env},
    )
    return replace(toolchain, settings=settings, build_trees=tuple(map(str, roots)))


def foreign_runtime(toolchain: Toolchain, device: Device, ldd_output: str) -> str | None:
    """Says what a program would take from elsewhere, in place of its build tree's own."""
    tree = tree_at(Path(toolchain.build_trees[0])) if toolchain.build_trees else None
    if not tree:
        return None
    folders = []
    for library in tree.own_libraries:
        loaded = re.search(rf"^\s*(?:\S+ => )?(/.*/{re.escape(library)}\S*) \(0x", ldd_output, re.M)
        if not loaded:
            return f"ldd does not show that its programs load the build tree's {library}"
        folders.append(Path(os.path.realpath(os.path.dirname(loaded[1]))))
        if not any(folders[-1].is_relative_to(os.path.realpath(r)) for r in toolchain.build_trees):
            return f"its programs load {loaded[1]}, which is not the build tree's"
    plugin = tree.plugins.get(device.kind)
    if plugin and not os.path.exists(folders[0] / plugin):
        return f"its build tree has no {plugin} in {folders[0]}, and the system's must not stand in"
    return None


@contextmanager
def _reported(tree: BuildTree, where: str) -> Iterator[None]:
    lead = f"{where}: the {tree.project} build tree {tree.root}"
    try:
        yield
    except MissingPart as part:
        raise UnusableToolchain(f"{lead} is only half built: it has no {part}") from None
    except OSError as error:
        raise UsageError(f"{lead} cannot be used: {error}") from None
