"""Uninstalled build trees: where each project leaves its parts."""

import os.path
from pathlib import Path

from offlit.toolchains.families.trees.base import BuildTree
from offlit.toolchains.families.trees.gcc import GccTree
from offlit.toolchains.families.trees.llvm import LlvmTree

_KINDS = (LlvmTree, GccTree)
LANDMARKS = " or ".join(f"{kind.landmark} ({kind.project})" for kind in _KINDS)


def tree_at(root: Path) -> BuildTree | None:
    """A configured tree, however little of it is built."""
    return next((kind(root) for kind in _KINDS if os.path.exists(root / kind.landmark)), None)


def tree_around(compiler: str) -> BuildTree | None:
    """The tree in which a driver lies, or into which it links."""
    if "/" not in compiler:
        return None
    for path in (Path(os.path.abspath(compiler)), Path(os.path.realpath(compiler))):
        tree = tree_at(path.parent.parent)
        if tree and tree.holds_driver(path):
            return tree
    return None
