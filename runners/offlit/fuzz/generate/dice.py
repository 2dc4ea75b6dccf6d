"""Random choices that are the same under every Python."""

import hashlib
import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Of the random module, only `random()` after an integer seed is promised not to change."""

    def __init__(self, name: str) -> None:
        self._next = random.Random(int.from_bytes(hashlib.sha256(name.encode()).digest())).random

    def chance(self, probability: float) -> bool:
        return self._next() < probability

    def between(self, low: int, high: int) -> int:
        return low + int(self._next() * (high - low + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._next() * len(choices))]

    def seldom(self, probability: float, choices: Sequence[T]) -> T:
        """The first choice, or with that probability one of the others."""
        return self.pick(choices[1:]) if choices[1:] and self.chance(probability) else choices[0]
