"""Discovery as a whole: from a run's parameters to its toolchain and device pairs."""

import functools
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from offlit.base.terminal import say
from offlit.discovery.canary import prove
from offlit.discovery.machine import Machine
from offlit.discovery.selection import Selection, select_targets
from offlit.discovery.toolchains import find_toolchains
from offlit.engine.parameters import Parameters
from offlit.source.languages import Language
from offlit.toolchains.config import ConfiguredToolchain


def discover_targets(
    parameters: Parameters,
    configured: Mapping[str, ConfiguredToolchain],
    search_path: Sequence[str],
    scratch: Path,
    *,
    languages: Collection[Language] = tuple(Language),
    compile_unlinked: bool = False,
) -> Selection:
    """Says what it chose, and what it passed over in these languages. Raises UsageError.

    With `compile_unlinked`, a language that cannot be linked is compiled on any device.
    """
    toolchains, notices = find_toolchains(parameters.toolchains, configured, search_path, scratch)
    for notice in notices:
        say("warning", notice)
    selection = select_targets(
        toolchains,
        parameters.devices,
        Machine(parameters.work_folder, parameters.launcher),
        functools.partial(prove, scratch=scratch, limits=parameters.limits),
        toolchains_named=bool(parameters.toolchains),
        languages=languages,
        compile_unlinked=compile_unlinked,
    )
    for warning in selection.warnings:
        say("warning", warning)
    for note in selection.notes:
        say("note", note)
    selection.warnings += notices
    return selection
