"""The code that runs a bundle. It needs Python 3.6 and nothing else, not even the rest of offlit.

Hence the quotes around annotations that 3.6 cannot evaluate.
"""

from typing import Any, Dict

Json = Dict[str, Any]


class Refusal(Exception):
    """Shown as one message, never as a traceback."""


def check_format(path: str, found: object, known: int) -> None:
    if found != known:
        raise Refusal(
            f"{path} has format {found}, and this offlit reads format {known}; use a newer offlit"
        )
