"""Turns dataclasses into JSON and back by their type hints, where msgspec cannot be had.

Empty fields are left out, so a field that is added later, with a default, breaks no stored bundle.
"""

import functools
import re
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from offlit.toolchains.families import FAMILIES
from offlit.toolchains.families.base import Family


def encode(value: Any) -> Any:
    match value:
        case Enum():
            return value.value if isinstance(value, str) else value.name
        case Family():
            return value.name
        case bytes():
            return value.decode("latin-1")
        case Path():
            return str(value)
        case re.Pattern():
            return [value.pattern, value.flags]
        case Mapping():
            return {encode(key): encode(item) for key, item in value.items()}
        case frozenset():
            return sorted(map(encode, value))
        case tuple() | list():
            return list(map(encode, value))
    if not is_dataclass(value):
        return value
    stored = {}
    for field in fields(value):
        item = getattr(value, field.name)
        default = field.default if field.default_factory is MISSING else field.default_factory()
        if item or item != default:
            stored[field.name] = encode(item)
    return stored


def decode(hint: Any, data: Any) -> Any:
    """Data of another shape raises one of portable.MALFORMED."""
    kind, inner = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        (present,) = set(inner) - {NoneType}
        return None if data is None else decode(present, data)
    if kind is tuple and inner[-1] is not ...:
        return tuple(decode(*pair) for pair in zip(inner, data, strict=True))
    if kind in (tuple, list, frozenset):
        return kind(decode(inner[0], item) for item in data)
    if kind in (Mapping, dict):
        return {decode(inner[0], key): decode(inner[1], item) for key, item in data.items()}
    if kind is re.Pattern:
        return re.compile(*data)
    if kind is Family:
        return FAMILIES[data]
    if kind is bytes:
        return data.encode("latin-1")
    if issubclass(kind, Enum) and not issubclass(kind, str):
        return kind[data]
    if is_dataclass(kind):
        hints = _hints(hint)
        return hint(**{name: decode(hints[name], item) for name, item in data.items()})
    return data if kind is object else kind(data)


_hints = functools.cache(get_type_hints)
