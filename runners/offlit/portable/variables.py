"""`$NAME` travels unexpanded. It takes this shell's value, which the record must not hold."""

import collections
import os
import string
from typing import Iterable

# A shorter value, such as a count of threads, would match by chance.
LEAST_SECRET_LENGTH = 6


def expand(template: str) -> str:
    return string.Template(template).safe_substitute(collections.defaultdict(str, os.environ))


def hide_values(output: str, names: Iterable[str]) -> str:
    """`output` is Latin-1, as the record stores it."""
    values = {os.environb.get(name.encode(), b"").decode("latin-1"): name for name in names}
    for value in sorted(values, key=len, reverse=True):
        if len(value) >= LEAST_SECRET_LENGTH:
            output = output.replace(value, f"${{{values[value]}}}")
    return output
