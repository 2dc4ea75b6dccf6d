"""Reads and checks a results file. Not for the lit path: it needs msgspec.

Most of a file is commands, scripts and evidence that few readers want, so the file is mapped,
and those fields are decoded only when they are asked for.
"""

import codecs
import gc
import mmap
import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import UnionType
from typing import Any, Generic, TypeVar, cast

import msgspec
from msgspec import Raw, Struct, field

from offlit.base.errors import UsageError
from offlit.engine.records import ExpectationRecord, Step
from offlit.results.write import FORMAT
from offlit.toolchains.devices import GPU_KINDS, Kind
from offlit.verdicts.differences import Differences
from offlit.verdicts.kinds import UNJUDGED, Outcome, Verdict

T = TypeVar("T")

MAX_RESULTS_BYTES = 8 << 30
REAL_GPU = "real GPU"
_EVIDENCE: dict[str, str] = {
    **dict.fromkeys(GPU_KINDS, REAL_GPU),
    Kind.SIM: "simulated",
    Kind.CPU: "CPU offload",
    Kind.NONE: "build only",
}
_FIRST_BYTES = 4096
# Readers walk the header's free-form parts by recursion.
_MAX_DEPTH = 50
# Each mapped file holds a descriptor, and a run may have thousands of shards.
_LEAST_MAPPED_BYTES = 16 << 20
_EMPTY_LIST, _EMPTY_TEXT, _NULL = Raw(b"[]"), Raw(b'""'), Raw(b"null")
_UNRECORDED = cast(Outcome, None)
# An escaped backslash, a surrogate pair, or (captured) the half of one.
_ESCAPES = re.compile(rb"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.IGNORECASE)


class CompilerInfo(Struct):
    path: str = ""
    banner: str = ""


class ToolchainInfo(Struct):
    family: str = ""
    version: str = "unknown"
    compilers: dict[str, CompilerInfo] = {}
    settings: dict[str, Any] = {}


class DeviceInfo(Struct):
    kind: str = ""
    description: str = ""
    arch: str | None = None
    driver: str | None = None
    attributes: dict[str, Any] = {}

    @property
    def evidence(self) -> str:
        """What its results are worth, in a word or two."""
        return _EVIDENCE.get(self.kind, "unknown device")


class RuntimeInfo(Struct):
    path: str = ""
    version: str = "unknown"


class TargetInfo(Struct):
    toolchain: str
    device: str
    arch: str = ""
    features: list[str] = []
    launch_record: bool = False
    runtime: RuntimeInfo | None = None
    missing_languages: dict[str, str] = {}


class TestInfo(Struct):
    __test__ = False  # Keeps pytest from collecting it.

    language: str = ""
    openmp: str | None = None
    rule: str = ""
    reports: list[str] = []
    source: str = ""


class ShardInfo(Struct):
    number: int
    count: int
    jobs: int | None = None
    fingerprint: dict[str, str] | None = None


class Header(Struct, kw_only=True):
    """All but the tests and the results. It has every toolchain and device that a result names."""

    format: int
    offlit: str = ""
    started: str = ""
    finished: str = ""
    complete: bool = True
    parameters: dict[str, str] = {}
    machine: dict[str, Any] = {}
    notices: list[str] = []
    toolchains: dict[str, ToolchainInfo] = {}
    devices: dict[str, DeviceInfo] = {}
    targets: list[TargetInfo] = []
    shard: ShardInfo | None = None
    # None where the file does not say which tests its suite had.
    suite: frozenset[str] | None = None
    repro: dict[str, Any] | None = None

    def target(self, toolchain: str, device: str) -> TargetInfo:
        matches = (t for t in self.targets if (t.toolchain, t.device) == (toolchain, device))
        return next(matches, TargetInfo(toolchain, device))


class StepTime(Struct, gc=False):
    """The part of a step that is quick to decode."""

    name: str
    seconds: float


class _Lazy(Generic[T]):
    """An attribute that decodes the field `raw_NAME` each time that it is read."""

    def __init__(self, name: str, kind: type[T] | UnionType) -> None:
        self._name, self._field = name, f"raw_{name}"
        self._decode: Callable[[Raw], T] = msgspec.json.Decoder(kind).decode

    def __get__(self, result: "Result | None", owner: type) -> T:
        if result is None:
            return cast(T, self)
        try:
            return self._decode(getattr(result, self._field))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise UsageError(
                f"a results file is damaged: '{self._name}' of {result.name}: {error}"
            ) from None


class Result(Struct, gc=False):
    """A stored Record, with the same attributes. The `raw_` fields are their JSON, unchecked."""

    test: str
    toolchain: str
    device: str
    opt: str
    verdict: Verdict
    outcome: Outcome = _UNRECORDED
    message: str = ""
    details: str = ""
    runs: tuple[Verdict, ...] = ()
    seed: int | None = None
    seconds: float = 0.0
    raw_differences: Raw = field(name="differences", default=_NULL)
    raw_expectation: Raw = field(name="expectation", default=_NULL)
    raw_kernels: Raw = field(name="kernels", default=_EMPTY_LIST)
    raw_launched: Raw = field(name="launched", default=_EMPTY_LIST)
    raw_steps: Raw = field(name="steps", default=_EMPTY_LIST)
    raw_reproduce: Raw = field(name="reproduce", default=_EMPTY_TEXT)

    differences = _Lazy[Differences | None]("differences", Differences | None)
    expectation = _Lazy[ExpectationRecord | None]("expectation", ExpectationRecord | None)
    kernels = _Lazy("kernels", list[str])
    launched = _Lazy("launched", list[str])
    steps = _Lazy("steps", list[Step])
    step_times = _Lazy("steps", list[StepTime])
    reproduce = _Lazy("reproduce", str)

    @property
    def name(self) -> str:
        return f"{self.test} {self.toolchain} {self.device} {self.opt}"


class _Document(Header, kw_only=True):
    tests: dict[str, TestInfo] = {}
    results: list[Result]


class _Version(Struct):
    format: int
    offlit: Any = None


@dataclass(frozen=True)
class ResultsFile:
    """`tests` lacks a test whose source the file does not hold."""

    path: Path
    header: Header
    tests: dict[str, TestInfo]
    results: list[Result]
    _data: mmap.mmap | bytes = b""

    def gaps(self) -> list[str]:
        """Sentences on why the file is not a whole run."""
        gaps = [] if self.header.complete else [f"{self.path} is of a run that did not finish"]
        if (shard := self.header.shard) and shard.count > 1:
            gaps.append(f"{self.path} is only shard {shard.number} of {shard.count}")
        return gaps

    def as_stored(self, shape: type[T]) -> T:
        """The file again, in a shape with Raw for the JSON that is to be passed on as it is.

        A Raw points into the file, and keeps all that is unknown here.
        """
        text = _without_bom(self._data)
        try:
            return msgspec.json.decode(text, type=shape)
        except msgspec.DecodeError:
            return msgspec.json.decode(_without_lone_surrogates(text), type=shape)

    def release_memory(self) -> None:
        """Drops the pages that reading lazy fields brought in. They stay readable."""
        if isinstance(self._data, mmap.mmap):
            self._data.madvise(mmap.MADV_DONTNEED)


def encodable(text: str) -> str:
    """A file's name need not be UTF-8, and msgspec writes nothing else."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


@contextmanager
def without_collector() -> Iterator[None]:
    """Results hold no cycles, and looking for some would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()


def read_results(path: Path) -> ResultsFile:
    """Raises UsageError for a file that is missing, truncated, foreign or newer."""
    data = _load(path)
    with without_collector():
        document = _decode(path, data)
    _fill_in(document)
    header = Header(**{name: getattr(document, name) for name in Header.__struct_fields__})
    settings = [each.settings for each in header.toolchains.values()]
    attributes = [each.attributes for each in header.devices.values()]
    if _depth([header.machine, header.repro, settings, attributes]) > _MAX_DEPTH:
        raise _foreign(path, "it is nested too deeply")
    file = ResultsFile(path, header, document.tests, document.results, data)
    file.release_memory()
    return file


def _depth(value: object) -> int:
    level, depth = [value], 0
    while level := [each for each in level if isinstance(each, dict | list)]:
        level = [
            item for each in level for item in (each.values() if isinstance(each, dict) else each)
        ]
        depth += 1
    return depth


def _load(path: Path) -> mmap.mmap | bytes:
    too_large = UsageError(f"{path}: larger than the limit of {MAX_RESULTS_BYTES >> 30} GiB")
    try:
        with path.open("rb") as file:
            start = file.read(_FIRST_BYTES)
            _check_start(path, start)
            status = os.fstat(file.fileno())
            if status.st_size > MAX_RESULTS_BYTES:
                raise too_large
            if stat.S_ISREG(status.st_mode) and status.st_size >= _LEAST_MAPPED_BYTES:
                try:
                    return mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
                except OSError:
                    pass  # Some network file systems cannot map.
            parts, size = [start], len(start)
            while part := file.read(1 << 24):
                parts.append(part)
                if (size := size + len(part)) > MAX_RESULTS_BYTES:
                    raise too_large
            return b"".join(parts)
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}") from None


def _check_start(path: Path, start: bytes) -> None:
    text = start.removeprefix(codecs.BOM_UTF8).lstrip()
    if not text:
        raise UsageError(f"{path}: is empty; the run or the copy that made it did not finish")
    if text.startswith(b"\x1f\x8b"):
        raise UsageError(f"{path}: is compressed; unpack it with gunzip")
    if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise UsageError(f"{path}: is UTF-16; save it as UTF-8 text")
    if not text.startswith(b"{"):
        raise _foreign(path, "it is not a JSON object")


def _without_bom(data: mmap.mmap | bytes) -> memoryview:
    return memoryview(data)[len(codecs.BOM_UTF8) if data[:3] == codecs.BOM_UTF8 else 0 :]


def _without_lone_surrogates(text: memoryview) -> memoryview:
    return memoryview(_ESCAPES.sub(lambda match: rb"\ufffd" if match[1] else match[0], text))


def _decode(path: Path, data: mmap.mmap | bytes) -> _Document:
    text = _without_bom(data)
    try:
        try:
            return _decode_document(path, text)
        except msgspec.DecodeError:
            # A file name that is not UTF-8 is stored with lone surrogates, which msgspec refuses.
            if data.find(b"\\ud", 0) < 0:
                raise
            return _decode_document(path, _without_lone_surrogates(text))
    except RecursionError:
        raise _foreign(path, "it is nested too deeply") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        if "was truncated" in str(error):
            raise UsageError(
                f"{path}: is truncated: it ends after {len(data)} bytes, in the middle of its "
                "JSON; copy it again, or repeat the run"
            ) from None
        raise UsageError(f"{path}: is damaged: {error}") from None


def _decode_document(path: Path, text: memoryview) -> _Document:
    try:
        document = msgspec.json.decode(text, type=_Document)
    except msgspec.ValidationError as error:
        try:
            version = msgspec.json.decode(text, type=_Version)
        except msgspec.ValidationError:
            raise _foreign(path, "it has no 'format' number") from None
        _check_format(path, version.format, version.offlit)
        raise UsageError(f"{path}: does not follow results format {FORMAT}: {error}") from None
    _check_format(path, document.format, document.offlit)
    return document


def _check_format(path: Path, number: int, writer: object) -> None:
    if number > FORMAT:
        by = f", written by offlit {writer}" if writer else ""
        raise UsageError(
            f"{path}: has the newer results format {number}{by}; this offlit reads up to "
            f"format {FORMAT}, so upgrade it"
        )
    if number < 1:
        raise _foreign(path, f"there is no format {number}")


def _foreign(path: Path, why: str) -> UsageError:
    return UsageError(
        f"{path}: is not an offlit results file: {why}; `offlit run --results FILE` writes one"
    )


def _fill_in(document: _Document) -> None:
    """A result needs only its job and its verdict; readers need not know that."""
    for result in document.results:
        if result.toolchain not in document.toolchains:
            document.toolchains[result.toolchain] = ToolchainInfo()
        if result.device not in document.devices:
            document.devices[result.device] = DeviceInfo()
        if result.outcome is _UNRECORDED:
            is_ok = result.verdict is Verdict.PASS or result.verdict in UNJUDGED
            result.outcome = Outcome.OK if is_ok else Outcome.UNEXPECTED_FAILURE
    for name, device in document.devices.items():
        device.kind = device.kind or name.partition(":")[0]
