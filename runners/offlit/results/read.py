"""Reads and checks a results file. Not for the lit path: it needs msgspec."""

import codecs
import gc
import os
import re
from dataclasses import dataclass, fields
from pathlib import Path

import msgspec

from offlit.base.errors import UsageError
from offlit.engine.records import Record
from offlit.results.format import FORMAT, DeviceInfo, Header, StoredRun, TestInfo, ToolchainInfo

MAX_RESULTS_BYTES = 8 << 30
_CHUNK_BYTES = 1 << 20
# Readers walk the header's free-form parts by recursion.
_MAX_DEPTH = 50
# An escaped backslash, a surrogate pair, or (captured) the half of one.
_ESCAPES = re.compile(rb"\\(?:\\|u(?i:d[89ab]..\\ud[c-f]..|(d[89a-f]..)))")


@dataclass(frozen=True)
class ResultsFile:
    """The header has every toolchain and device that a result names; `tests` may lack some."""

    path: Path
    header: Header
    tests: dict[str, TestInfo]
    results: list[Record]

    def gaps(self) -> list[str]:
        """Sentences on why the file is not a whole run."""
        gaps = [] if self.header.complete else [f"{self.path} is of a run that did not finish"]
        if (shard := self.header.shard) and shard.count > 1:
            gaps.append(f"{self.path} is only {shard}")
        return gaps


@dataclass(frozen=True)
class _AnyFormat:
    format: int
    offlit: object = None


def encodable(text: str) -> str:
    """A file's name need not be UTF-8, and msgspec writes nothing else."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


def read_results(path: Path) -> ResultsFile:
    """Raises UsageError for a file that is missing, too large, truncated, foreign or newer."""
    return decode_results(path, read_json_text(path))


def read_json_text(path: Path) -> bytearray:
    """Of a file or a pipe, as msgspec takes it. Raises UsageError."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            text = bytearray(file.read(_CHUNK_BYTES).removeprefix(codecs.BOM_UTF8))
            _check_start(path, text.lstrip())
            while size <= MAX_RESULTS_BYTES and (chunk := file.read(_CHUNK_BYTES)):
                text += chunk
                size = len(text)
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}") from None
    if size > MAX_RESULTS_BYTES:
        raise UsageError(f"{path}: larger than the limit of {MAX_RESULTS_BYTES >> 30} GiB")
    # Bytes that are not UTF-8 are stored as lone surrogates, which msgspec refuses.
    for escape in _ESCAPES.finditer(text):
        if escape[1]:
            text[escape.start(1) : escape.end(1)] = b"fffd"
    return text


def decode_results(path: Path, text: bytearray) -> ResultsFile:
    # Records hold no cycles, and looking for some would double the time.
    gc.disable()
    try:
        run = _decode(path, text)
    except RecursionError:
        raise _foreign(path, "it is nested too deeply") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        if "was truncated" in str(error):
            raise UsageError(
                f"{path}: is truncated: it ends after {len(text)} bytes, in the middle of its "
                "JSON; copy it again, or repeat the run"
            ) from None
        raise UsageError(f"{path}: is damaged: {error}") from None
    finally:
        gc.freeze()
        gc.enable()
    _describe_what_results_name(run)
    header = Header(**{field.name: getattr(run, field.name) for field in fields(Header)})
    if _depth(msgspec.to_builtins(header)) > _MAX_DEPTH:
        raise _foreign(path, "it is nested too deeply")
    return ResultsFile(path, header, run.tests, run.results)


def _check_start(path: Path, start: bytearray) -> None:
    if not start:
        raise UsageError(f"{path}: is empty; the run or the copy that made it did not finish")
    if not start.startswith(b"{"):
        advice = "if it is compressed or is UTF-16, make plain UTF-8 text of it"
        raise _foreign(path, f"it is not a JSON object ({advice})")


def _decode(path: Path, text: bytearray) -> StoredRun:
    try:
        return msgspec.json.decode(text, type=StoredRun)
    except msgspec.ValidationError as error:
        _check_format(path, text)
        raise UsageError(f"{path}: does not follow results format {FORMAT}: {error}") from None


def _check_format(path: Path, text: bytearray) -> None:
    try:
        stated = msgspec.json.decode(text, type=_AnyFormat)
    except msgspec.ValidationError:
        raise _foreign(path, "it has no 'format' number") from None
    if stated.format > FORMAT:
        by = f", written by offlit {stated.offlit}" if stated.offlit else ""
        raise UsageError(
            f"{path}: has the newer results format {stated.format}{by}; this offlit reads up to "
            f"format {FORMAT}, so upgrade it"
        )
    if stated.format < 1:
        raise _foreign(path, f"there is no format {stated.format}")


def _foreign(path: Path, why: str) -> UsageError:
    return UsageError(
        f"{path}: is not an offlit results file: {why}; `offlit run --results FILE` writes one"
    )


def _depth(value: object) -> int:
    level, depth = [value], 0
    while level := [each for each in level if isinstance(each, dict | list)]:
        level = [
            item for each in level for item in (each.values() if isinstance(each, dict) else each)
        ]
        depth += 1
    return depth


def _describe_what_results_name(run: StoredRun) -> None:
    """A file made by hand need not describe its toolchains and devices."""
    for toolchain, device in dict.fromkeys((each.toolchain, each.device) for each in run.results):
        run.toolchains.setdefault(toolchain, ToolchainInfo())
        run.devices.setdefault(device, DeviceInfo())
    for name, described in run.devices.items():
        described.kind = described.kind or name.partition(":")[0]
