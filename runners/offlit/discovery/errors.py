"""Discovery's own kind of error."""

from offlit.base.errors import UsageError


class UnusableToolchain(UsageError):
    """The compiler is there, but broken or half-built: a bisection skips such a revision."""
