"""The JSON Schema of a results file, derived from its definition."""

from dataclasses import is_dataclass
from typing import Any, get_args, get_type_hints

import msgspec

from offlit.results.format import FORMAT, StoredRun


def results_schema() -> dict[str, Any]:
    definitions = msgspec.json.schema(StoredRun)["$defs"]
    _describe_keys(StoredRun, definitions)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **definitions.pop(StoredRun.__name__),
        "title": f"offlit results, format {FORMAT}",
        "$defs": definitions,
    }


def _describe_keys(hint: Any, definitions: dict[str, Any]) -> None:
    """msgspec wants descriptions in a class of its own, which a bare llvm-lit cannot import."""
    for inner in get_args(hint):
        _describe_keys(inner, definitions)
    if isinstance(hint, type) and is_dataclass(hint):
        keys = definitions[hint.__name__]["properties"]
        for name, annotated in get_type_hints(hint, include_extras=True).items():
            kind, keys[name]["description"] = get_args(annotated)
            # Some only stand in for a value that the reader works out.
            keys[name].pop("default", None)
            _describe_keys(kind, definitions)
