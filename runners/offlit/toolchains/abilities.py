"""What a device can do, as names in lit's boolean expressions."""

from collections.abc import Collection

from lit.BooleanExpression import BooleanExpression

from offlit.base.errors import unknown

FEATURES = (
    "cpu",
    "cuda",
    "amd",
    "intel",
    "sim",
    "gpu",
    "separate-memory",
    "shared-memory",
    "host-memory-access",
    "multi-device",
    "unlike-gpus",
    "unified-addressing",
    "managed-memory",
    "pageable-memory",
    "all-gpus-pageable",
    "integrated",
)
_SYNTAX = ("&&", "||", "!", "(", ")", "true", "false")
_MAX_NESTING = 100


def check_expression(expression: str) -> str:
    """Raises ValueError for bad syntax, and for a name that lit would quietly read as false."""
    # lit parses it by recursion.
    if expression.count("(") + expression.count("!") > _MAX_NESTING:
        raise ValueError("the expression is nested too deeply")
    try:
        BooleanExpression.evaluate(expression, [])
    except ValueError as error:
        raise ValueError(" ".join(str(error).split())) from None
    for token in BooleanExpression.tokenize(expression):
        if isinstance(token, str) and token not in (*FEATURES, *_SYNTAX):
            raise ValueError(unknown("feature", token, FEATURES))
    return expression


def holds(expression: str, features: Collection[str]) -> bool:
    return bool(BooleanExpression.evaluate(expression, features))
