"""What a campaign has done and found, as campaign.json stores it."""

import json
import math
from dataclasses import asdict, dataclass, field
from pathlib import Path

import msgspec

from offlit.base.errors import UsageError
from offlit.base.writing import write_atomically
from offlit.fuzz.faults import signature
from offlit.fuzz.generate.data.kernel import DataKernel
from offlit.fuzz.generate.kernels import GENERATOR, Kernel
from offlit.fuzz.generate.loops.kernel import LoopKernel
from offlit.source.languages import Language
from offlit.toolchains.devices import DEFAULT_SEED
from offlit.verdicts.kinds import Verdict

FORMAT = 1
FILE = "campaign.json"
# A campaign keeps these, so that to resume it takes only its folder.
KEPT_OPTIONS = ("seed", "languages", "kernels", "shard", "toolchains", "device", "opt", "config")


@dataclass(frozen=True)
class StoredKernel:
    language: Language
    loops: LoopKernel | None = None
    data: DataKernel | None = None

    def __post_init__(self) -> None:
        if (self.loops is None) == (self.data is None):
            raise ValueError("a kernel has either loops or data")

    @classmethod
    def of(cls, kernel: Kernel) -> "StoredKernel":
        if isinstance(kernel.tree, LoopKernel):
            return cls(kernel.language, loops=kernel.tree)
        return cls(kernel.language, data=kernel.tree)

    def load(self) -> Kernel:
        tree = self.loops or self.data
        assert tree
        return Kernel(self.language, tree)


@dataclass(frozen=True)
class Failure:
    kernel: StoredKernel
    traits: tuple[str, ...]
    # Its number under the campaign's seed; None for a probe.
    number: int | None
    opt: str
    verdict: Verdict
    message: str
    # The simulator's seed in the run that failed.
    schedule: int = DEFAULT_SEED

    @property
    def signature(self) -> str:
        return signature(self.verdict, self.message)


@dataclass
class Group:
    """Failures that seem to have one cause."""

    # The smallest of them, and its program.
    example: Failure
    program: str
    # A failure with the same signature, and with all the traits of one of these, belongs here.
    shapes: list[list[str]]
    count: int = 1
    # A probe found it: the toolchain lacks a feature.
    is_refusal: bool = False


@dataclass
class Search:
    """The part of a campaign that is about one toolchain on one device."""

    toolchain: str
    device: str
    family: str
    version: tuple[int, ...]
    banner: str
    probed: list[Language] = field(default_factory=list)
    # All batches before this one are done, and so are those that are listed.
    next_batch: int = 0
    later_batches: list[int] = field(default_factory=list)
    verdicts: dict[str, int] = field(default_factory=dict)
    passed_over: int = 0
    # Kernels with all the traits of one of these are not tried.
    avoided: list[list[str]] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    waiting: list[Failure] = field(default_factory=list)
    # They failed in a pack, and not as programs of their own.
    unconfirmed: list[Failure] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def name(self) -> str:
        return f"{self.toolchain} {self.device}"

    @property
    def judged(self) -> int:
        return sum(self.verdicts.values())


@dataclass
class Campaign:
    # The options that decide what is tried, as they were typed.
    options: dict[str, str]
    searches: list[Search] = field(default_factory=list)
    wall_seconds: float = 0.0
    cpu_seconds: float = 0.0
    # False after an interrupt.
    is_finished: bool = False
    format: int = FORMAT
    generator: int = GENERATOR


def read_campaign(folder: Path) -> Campaign:
    path = folder / FILE
    try:
        data = json.loads(path.read_bytes())
        found = data.get("format") if isinstance(data, dict) else None
        if isinstance(found, int) and found > FORMAT:
            raise UsageError(f"{path}: has format {found}; upgrade offlit")
        campaign = msgspec.convert(data, Campaign)
        _check(campaign)
    except (FileNotFoundError, NotADirectoryError):
        raise UsageError(f"{folder} holds no campaign: it has no {FILE}") from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise UsageError(f"{path}: is damaged: {error}") from None
    return campaign


def _check(campaign: Campaign) -> None:
    """Raises ValueError for what has the right types, and yet no campaign could have written."""
    if campaign.format != FORMAT:
        raise ValueError(f"there is no format {campaign.format}")
    if unknown := campaign.options.keys() - set(KEPT_OPTIONS):
        raise ValueError(f"'{min(unknown)}' is no option that a campaign keeps")
    if not all(0 <= each < math.inf for each in (campaign.wall_seconds, campaign.cpu_seconds)):
        raise ValueError("a time is negative or not finite")
    for search in campaign.searches:
        if not all(group.shapes for group in search.groups):
            raise ValueError(f"a group of {search.name} has no traits")
        if search.next_batch < 0:
            raise ValueError(f"the next batch of {search.name} is negative")
        failures = (*search.waiting, *search.unconfirmed)
        if campaign.generator == GENERATOR and not all(map(_is_generated, failures)):
            raise ValueError(f"a failure of {search.name} has a kernel that does not conform")


def _is_generated(failure: Failure) -> bool:
    try:
        return failure.kernel.load().conforms
    except LookupError:
        return False


def write_campaign(folder: Path, campaign: Campaign) -> None:
    write_atomically(folder / FILE, json.dumps(asdict(campaign)) + "\n")
