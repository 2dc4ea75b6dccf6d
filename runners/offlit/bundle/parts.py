"""Shares packs out among files of bounded size, and writes those files."""

import contextlib
import hashlib
import io
import itertools
import json
import os
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from offlit import __version__
from offlit.base.errors import UsageError
from offlit.base.outputs import BUNDLE, check_outputs
from offlit.base.terminal import say
from offlit.base.writing import is_stream, replacing
from offlit.bundle import earlier
from offlit.bundle.far.archive import FORMAT, MANIFEST, PREAMBLE
from offlit.bundle.packs import Pack

MB = 1_000_000
# Upper bounds on what a member, and a job's number, add to the archive and its manifest.
_BYTES_PER_MEMBER = 400
_BYTES_PER_JOB = 16


@dataclass
class Part:
    packs: list[Pack]
    jobs: list[int] = field(default_factory=list)

    def size_with(self, packs: Sequence[Pack]) -> int:
        return sum(pack.size + _BYTES_PER_MEMBER for pack in {*self.packs, *packs})


@dataclass(frozen=True)
class Share:
    """One toolchain's contents. Each part that has some of its jobs needs its runtime."""

    toolchain: str
    runtime: Sequence[Pack]
    jobs: Pack


def fixed_size(members: Mapping[str, bytes], jobs: int) -> int:
    """Of what every part holds besides its packs."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.tell() + sum(len(name) + 100 for name in members) + jobs * _BYTES_PER_JOB + 1000


def split(
    common: Sequence[Pack],
    shares: Sequence[Share],
    fixed: int,
    limit: int,
    pack_jobs: Callable[[Sequence[int]], Pack],
) -> list[Part]:
    """Raises UsageError when the limit cannot be kept."""
    parts: list[Part] = []
    for share in shares:
        base = fixed + Part([*common]).size_with(share.runtime) + _BYTES_PER_MEMBER
        waiting = [share.jobs]
        while waiting:
            pack = waiting.pop(0)
            assert isinstance(pack.of, tuple)
            if base + pack.size > limit:
                if len(pack.of) == 1 or base >= limit:
                    least = base + (pack.size if len(pack.of) == 1 else 0)
                    raise UsageError(
                        f"a part with {share.toolchain}'s libraries and one job takes more than "
                        f"{least / MB:.1f} MB; raise --max-size, which is {limit / MB:g}"
                    )
                pieces = min(pack.size // (limit - base) + 1, len(pack.of))
                ends = [len(pack.of) * piece // pieces for piece in range(pieces + 1)]
                waiting[:0] = [pack_jobs(pack.of[a:b]) for a, b in itertools.pairwise(ends)]
                continue
            packs = [*share.runtime, pack]
            part = next((p for p in parts if fixed + p.size_with(packs) <= limit), None)
            if part is None:
                parts.append(part := Part([*common]))
            part.packs += [each for each in packs if each not in part.packs]
            part.jobs += pack.of
    return parts


def check_names(output: Path, inputs: Sequence[Path | str | None] = ()) -> None:
    """How many parts there will be is not known until they are built. Raises UsageError."""
    if is_stream(output):
        raise UsageError(f"{output} is not a plain file; name one, such as suite.pyz")
    paths = dict.fromkeys([output, *earlier.files_of(output)])
    check_outputs([(path, BUNDLE) for path in paths], inputs)


def write_parts(
    output: Path, parts: Sequence[Part], members: Mapping[str, bytes], identity: str
) -> list[Path]:
    """No file gets its name until all are whole."""
    paths = [
        output.with_stem(f"{output.stem}-{number}of{len(parts)}") if len(parts) > 1 else output
        for number in range(1, len(parts) + 1)
    ]
    with contextlib.ExitStack() as stack:
        for number, (path, part) in enumerate(zip(paths, parts, strict=True), 1):
            place = {"id": identity, "part": number, "parts": len(parts)}
            _write(stack.enter_context(replacing(path)), part, members, place)
        check_names(output)
        replaced = earlier.files_of(output)
        for kept in filter(None, dict.fromkeys(map(earlier.keep_for_judging, replaced))):
            say("note", f"records of the bundle that this replaces can still be judged, by {kept}")
    for stale in set(replaced) - set(paths):
        stale.unlink()
    return paths


def _write(
    path: Path, part: Part, members: Mapping[str, bytes], place: Mapping[str, object]
) -> None:
    checksums = {name: hashlib.sha256(data).hexdigest() for name, data in members.items()}
    packs = []
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o777), "wb") as file:
        file.write(PREAMBLE)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members.items():
                archive.writestr(name, data)
            for number, pack in enumerate(part.packs):
                name = f"packs/{number}-{pack.holds}.tar.xz"
                archive.write(pack.path, name, zipfile.ZIP_STORED)
                with pack.path.open("rb") as packed:
                    checksums[name] = hashlib.file_digest(packed, "sha256").hexdigest()
                about = {"holds": pack.holds, "of": pack.of, "bytes": pack.unpacked_bytes}
                packs.append({"member": name, **about})
            contents = {"jobs": sorted(part.jobs), "packs": packs, "sha256": checksums}
            manifest = {"format": FORMAT, "offlit": __version__, **place, **contents}
            archive.writestr(MANIFEST, json.dumps(manifest))
