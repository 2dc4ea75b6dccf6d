"""The two functions of lit that offlit replaces, for want of an interface. lit may rename them."""

import lit
import lit.main
import lit.reports

from offlit.base.errors import UsageError


def require_internals(*, junit: bool, shards: bool) -> None:
    """A run that writes no JUnit file and has no shards needs neither."""
    for is_needed, owner, name, option in (
        (junit, lit.reports.XunitReport, "_write_testsuite", "--xunit-xml-output"),
        (shards, lit.main, "filter_by_shard", "--num-shards"),
    ):
        if is_needed and not hasattr(owner, name):
            raise UsageError(
                f"lit {lit.__version__} has no {owner.__name__}.{name}, which offlit needs for "
                f"{option}; leave that option out, or use an older lit or a newer offlit"
            )
