"""Which kernels a campaign tries, in which order, and which of them fall to a shard."""

from collections.abc import Mapping
from dataclasses import dataclass

from offlit.base.errors import UsageError, one_of, whole_number
from offlit.results.shards import MAX_SHARDS
from offlit.source.languages import Language
from offlit.toolchains.devices import DEFAULT_SEED, parse_seed

# Enough to make a compiler's start-up a small part of the cost.
BATCH = 400
LANGUAGES = {"c": Language.C, "c++": Language.CXX, "fortran": Language.FORTRAN}
MAX_KERNELS = 2**63


@dataclass(frozen=True)
class Batch:
    language: Language
    opt: str
    numbers: range


@dataclass(frozen=True)
class CampaignPlan:
    seed: int
    languages: tuple[Language, ...]
    opts: tuple[str, ...]
    shard: int = 1
    shards: int = 1
    # In each language, over all shards.
    kernels: int | None = None

    def batch(self, index: int) -> Batch | None:
        """Languages take turns, and then levels. None once there are no more."""
        turn, position = divmod(index, len(self.languages))
        size = self._batch_size
        start = (turn * self.shards + self.shard - 1) * size
        numbers = range(start, min(start + size, self.kernels or start + size))
        opt = self.opts[(turn + self.shard - 1) % len(self.opts)]
        return Batch(self.languages[position], opt, numbers) if numbers else None

    @property
    def _batch_size(self) -> int:
        """Few kernels still reach each shard and each level."""
        if not self.kernels:
            return BATCH
        return max(1, min(BATCH, self.kernels // (self.shards * len(self.opts))))


def read_plan(options: Mapping[str, str], opts: tuple[str, ...]) -> CampaignPlan:
    try:
        seed = parse_seed(options.get("seed", str(DEFAULT_SEED)))
        names = options.get("languages", ",".join(LANGUAGES)).split(",")
        languages = tuple(dict.fromkeys(map(parse_language, names)))
    except ValueError as error:
        raise UsageError(str(error)) from None
    try:
        kernels = whole_number(options["kernels"], 1, MAX_KERNELS) if "kernels" in options else None
    except ValueError as error:
        raise UsageError(f"--kernels: {error}") from None
    shard = parse_shard(options.get("shard", "1/1"))
    return CampaignPlan(seed, languages, opts, *shard, kernels)


def parse_language(text: str) -> Language:
    name = text.strip().lower().replace("cxx", "c++").replace("cpp", "c++")
    return LANGUAGES[one_of("language", LANGUAGES)(name)]


def parse_shard(text: str) -> tuple[int, int]:
    number, _, count = text.partition("/")
    try:
        shards = whole_number(count, 1, MAX_SHARDS)
        return whole_number(number, 1, shards), shards
    except ValueError:
        raise UsageError(f"--shard: '{text}' is not like 2/8, the second of eight") from None
