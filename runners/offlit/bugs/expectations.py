"""Reads expected/ and a site's baseline, and holds verdicts against it."""

import difflib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from offlit.base.errors import UsageError, one_of, unknown
from offlit.base.toml_file import Table
from offlit.base.versions import Version, VersionRange
from offlit.toolchains.abilities import check_expression, holds
from offlit.toolchains.devices import AMD_ARCH, INTEL_ARCH, NVIDIA_ARCH, Kind, split_device_name
from offlit.toolchains.families import FAMILIES
from offlit.toolchains.toolchain import Target
from offlit.verdicts.kinds import BUILD_FAULTS, FAULTS, UNJUDGED, Finding, Outcome, Verdict

OPT_LEVELS = ("O0", "O1", "O2", "O3", "Os")
BASELINE_FORMAT = 1
_REQUIRED = ("tests", "verdict", "reason", "evidence")
_OPTIONAL = (
    "compiler",
    "runtime",
    "driver",
    "device",
    "arch",
    "features",
    "opt",
    "message",
    "link",
)
_TOML_FILES = "[!.]*.[tT][oO][mM][lL]"
_BASELINE_ONLY = ("family", "toolchain")
_EXPECTABLE = [verdict for verdict in Verdict if verdict in FAULTS or verdict is Verdict.PASS]
_CPU_ARCHITECTURES = ("x86_64", "aarch64", "powerpc64le", "s390x", "riscv64")
# The faults that a verdict shows to be absent.
_DISPROVES = {
    Verdict.PASS: FAULTS - {Verdict.FLAKY},
    Verdict.UNPROVEN: FAULTS - {Verdict.FLAKY, Verdict.HOST_FALLBACK},
    Verdict.BUILT: BUILD_FAULTS,
}


def disproves(verdict: Verdict, fault: Verdict) -> bool:
    return fault in _DISPROVES.get(verdict, ())


@dataclass(frozen=True)
class Platform:
    """What expectations select on: from a target, or from a results file's account of one."""

    toolchain: str
    family: str
    compiler: Version | None
    runtime: Version | None
    driver: Version | None
    device: str
    kind: str
    arch: str
    features: frozenset[str]

    @classmethod
    def of(cls, target: Target) -> "Platform":
        toolchain, device = target.toolchain, target.device
        return cls(
            toolchain.name,
            toolchain.family.name,
            toolchain.version,
            target.runtime.version if target.runtime else None,
            device.driver,
            device.name,
            device.kind,
            target.offload.arch,
            target.features,
        )

    @property
    def exact_device(self) -> str:
        """As a selector, `sim` means every profile."""
        return "sim:default" if self.device == Kind.SIM else self.device


@dataclass(frozen=True)
class Expectation:
    """An empty selector selects everything; within one, any alternative may hold."""

    origin: str
    family: str
    tests: frozenset[str]
    verdicts: frozenset[Verdict]
    reason: str
    evidence: str
    link: str = ""
    messages: tuple[str, ...] = ()
    compiler: tuple[VersionRange, ...] = ()
    runtime: tuple[VersionRange, ...] = ()
    driver: tuple[VersionRange, ...] = ()
    devices: tuple[str, ...] = ()
    archs: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    opts: tuple[str, ...] = ()
    toolchains: tuple[str, ...] = ()
    in_baseline: bool = False
    # The patterns of `tests` that match no test.
    unmatched: tuple[str, ...] = ()

    def applies(self, test_name: str, target: Target, opt: str) -> bool:
        return test_name in self.tests and self.selects(Platform.of(target), opt)

    def selects(self, platform: Platform, opt: str) -> bool:
        device_names = (platform.kind, platform.exact_device)
        return (
            self.family in ("", platform.family)
            and (not self.toolchains or _matches_any(platform.toolchain, self.toolchains))
            and _in_any(self.compiler, platform.compiler)
            and _in_any(self.runtime, platform.runtime)
            and _in_any(self.driver, platform.driver)
            and (not self.devices or any(name in self.devices for name in device_names))
            and (not self.archs or _matches_any(platform.arch, self.archs))
            and (not self.features or any(holds(f, platform.features) for f in self.features))
            and (not self.opts or opt in self.opts)
        )

    def explains(self, finding: Finding) -> bool:
        words = f"{finding.message}\n{finding.details}"
        return finding.verdict in self.verdicts and (
            not self.messages or any(message in words for message in self.messages)
        )


def hold_against(
    finding: Finding, expectations: Sequence[Expectation]
) -> tuple[Outcome, Expectation | None]:
    """The outcome, and the expectation that it rests on or breaks."""
    expectations = _in_force(finding.verdict, expectations)
    if finding.verdict is Verdict.PASS or finding.verdict in UNJUDGED:
        disproved = _DISPROVES.get(finding.verdict, frozenset())
        stale = next((entry for entry in expectations if entry.verdicts <= disproved), None)
        return (Outcome.UNEXPECTED_PASS, stale) if stale else (Outcome.OK, None)
    if known := next((entry for entry in expectations if entry.explains(finding)), None):
        return Outcome.EXPECTED_FAILURE, known
    return Outcome.UNEXPECTED_FAILURE, next(iter(expectations), None)


def _in_force(verdict: Verdict, expectations: Sequence[Expectation]) -> Sequence[Expectation]:
    """The baseline's last entry replaces all others, but never excuses a lack of evidence."""
    last = next((entry for entry in reversed(expectations) if entry.in_baseline), None)
    if last is None:
        return expectations
    if verdict in UNJUDGED and verdict not in last.verdicts:
        return [last, *(entry for entry in expectations if not entry.in_baseline)]
    return [last]


def read_expectations(
    folder: Path, test_names: Collection[str], baseline: Path | None = None
) -> list[Expectation]:
    """The shipped ones, each of which must name tests that exist, and then the baseline's."""
    shipped = read_shipped(folder, test_names)
    return shipped + read_baseline(Table.load(baseline), test_names) if baseline else shipped


def read_shipped(
    folder: Path, test_names: Collection[str], *, tests_must_exist: bool = True
) -> list[Expectation]:
    names, expectations = frozenset(test_names), []
    for path, family in _shipped_files(folder):
        top = Table.load(path)
        top.check_keys(["expect"])
        for table in top.tables("expect"):
            expectations.append(_read_shipped_entry(table, names, family, folder))
            if tests_must_exist and (unmatched := expectations[-1].unmatched):
                nearest = ", ".join(difflib.get_close_matches(unmatched[0], names, cutoff=0))
                message = f"'{unmatched[0]}' matches no test below suites/; nearest: {nearest}"
                raise table.error("tests", message)
    return expectations


def _shipped_files(folder: Path) -> Iterator[tuple[Path, str]]:
    """Each with its family: FAMILY.toml, and those in the folder FAMILY."""
    for path in sorted([*folder.glob(_TOML_FILES), *folder.glob(f"[!.]*/{_TOML_FILES}")]):
        is_on_top = path.parent == folder
        family = path.stem if is_on_top else path.parent.name
        if family in FAMILIES:
            yield path, family
        elif is_on_top or difflib.get_close_matches(family.lower(), FAMILIES):
            what = "file" if is_on_top else "folder"
            raise UsageError(
                f"{path}:1: the {what} is named for an {unknown('family', family, FAMILIES)}"
            )


def read_baseline(top: Table, test_names: Collection[str]) -> list[Expectation]:
    """A baseline outlives the suite's renamed tests, so an entry may match none."""
    number = top.values.get("format", BASELINE_FORMAT)
    if not isinstance(number, int) or abs(number) > 1000:
        raise top.error("format", "'format' must be a whole number such as 1, without quotes")
    if number != BASELINE_FORMAT:
        message = f"the baseline has format {number}; this offlit reads format {BASELINE_FORMAT}"
        raise top.error("format", message)
    top.check_keys(["format", "expect"])
    names = frozenset(test_names)
    return [_read_baseline_entry(table, names) for table in top.tables("expect")]


def _read_shipped_entry(
    table: Table, test_names: frozenset[str], family: str, folder: Path
) -> Expectation:
    table.check_keys((*_REQUIRED, *_OPTIONAL), _REQUIRED)
    entry = _read_entry(table, test_names, _EXPECTABLE, one_of("device", Kind))
    if entry.verdicts == {Verdict.PASS}:
        raise table.error("verdict", "'pass' needs no expectation; list it only beside a fault")
    origin = f"{table.path.parent.relative_to(folder.parent)}/{entry.origin}"
    return replace(entry, origin=origin, family=family)


def _read_baseline_entry(table: Table, test_names: frozenset[str]) -> Expectation:
    table.check_keys((*_REQUIRED, *_OPTIONAL, *_BASELINE_ONLY), _REQUIRED)
    entry = _read_entry(table, test_names, [*_EXPECTABLE, Verdict.BUILT], _device_name)
    family, toolchains = table.text("family"), table.one_or_more("toolchain", str)
    if not (family or toolchains):
        raise table.error(None, "an entry of a baseline needs the key 'toolchain' or 'family'")
    if family and family not in FAMILIES:
        raise table.error("family", unknown("family", family, FAMILIES))
    if Verdict.BUILT in entry.verdicts and entry.devices != (Kind.NONE,):
        raise table.error("verdict", "'built' can be expected only with device = \"none\"")
    return replace(entry, family=family, toolchains=toolchains, in_baseline=True)


def _read_entry(
    table: Table,
    test_names: frozenset[str],
    verdicts: Sequence[Verdict],
    parse_device: Callable[[str], str],
) -> Expectation:
    expected = frozenset(map(Verdict, table.one_or_more("verdict", one_of("verdict", verdicts))))
    if not table.text("reason"):
        raise table.error("reason", "the reason is empty")
    if table.text("evidence") not in ("observed", "documented"):
        choices = ["observed", "documented"]
        raise table.error("evidence", unknown("evidence", table.text("evidence"), choices))
    matches = {each: _matching_tests(each, test_names) for each in table.one_or_more("tests", str)}
    return Expectation(
        origin=f"{table.path.name}:{table.line}",
        family="",
        tests=frozenset().union(*matches.values()),
        unmatched=tuple(pattern for pattern, tests in matches.items() if not tests),
        verdicts=expected,
        reason=" ".join(table.text("reason").split()),
        evidence=table.text("evidence"),
        link=table.text("link"),
        messages=table.one_or_more("message", str),
        compiler=table.one_or_more("compiler", VersionRange.parse),
        runtime=table.one_or_more("runtime", VersionRange.parse),
        driver=table.one_or_more("driver", VersionRange.parse),
        devices=table.one_or_more("device", parse_device),
        archs=table.one_or_more("arch", _architecture),
        features=table.one_or_more("features", check_expression),
        opts=table.one_or_more("opt", one_of("level", OPT_LEVELS)),
    )


def _matching_tests(pattern: str, test_names: frozenset[str]) -> Collection[str]:
    if not set(pattern) & set("*?["):
        return test_names & {pattern}
    return {name for name in test_names if fnmatchcase(name, pattern)}


def _matches_any(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _device_name(text: str) -> str:
    split_device_name(text)
    return text


def _architecture(text: str) -> str:
    is_pattern = text.startswith(("sm_", "gfx")) and text.endswith("*")
    if is_pattern or NVIDIA_ARCH.fullmatch(text) or AMD_ARCH.fullmatch(text):
        return text
    choices = ("sm_NN", "sm_*", "gfxNNN", "gfx*", INTEL_ARCH, *_CPU_ARCHITECTURES)
    return one_of("architecture", choices)(text)


def _in_any(ranges: Sequence[VersionRange], version: Version | None) -> bool:
    return not ranges or any(each.contains(version) for each in ranges)
