"""Is the oracle fair to this program? Pure. A doubt is a reason not to judge."""

import re
from collections.abc import Sequence

from offlit.base.process import Completed
from offlit.engine.host_results import HostResult
from offlit.engine.products.oracle import Oracle, agreeing_with
from offlit.engine.reference import Reference
from offlit.repro.trials import Trial
from offlit.suite.header import Test

_SIZING_CLAUSES = ("num_threads", "num_teams", "thread_limit")
_CONCURRENT_ALONE = ("nowait", r"task\w*", "simd", "loop")
_GIVE_AN_ORACLE = "give the right output with --expect, or leave lines out with --ignore"
# Where the serial stubs, by design, answer otherwise than a device's runtime.
_DEVICE_QUERY = re.compile(
    r"\bomp_(is_initial_device|get_(?!default_device|initial_device)\w*device\w*|target_is_\w+"
    r"|get_mapped_ptr|target_associate_ptr|get_\w*interop\w*)\b",
    re.IGNORECASE,
)
_SHAPE_QUERY = re.compile(
    r"\bomp_(get_\w*(thread|team|proc|level|place|schedule|cancellation)\w*|in_\w+"
    r"|\w+_affinity\w*)\b",
    re.IGNORECASE,
)
# Mostly handed on to omp_target_alloc and its like, and seldom printed.
_DEVICE_NUMBER = re.compile(r"\bomp_get_(default|initial)_device\b", re.IGNORECASE)
_MACHINE_WORDS = re.compile(r"device|host|[gc]pu|offload|initial|present|team|thread|proc", re.I)


def uses_firstprivate(test: Test) -> bool:
    """A serial build changes the original, so even a match with it may be wrong."""
    return test.directives.mention("firstprivate")


def machine_query(test: Test) -> str | None:
    """A routine that it calls, to which conforming toolchains give different answers."""
    query = _DEVICE_QUERY.search(test.text) or _SHAPE_QUERY.search(test.text)
    return query[0] if query else None


def is_serial_on_one_thread(test: Test) -> bool:
    """With one thread and one team nothing in it runs at once, so no race can show."""
    return not test.directives.mention(*_SIZING_CLAUSES, *_CONCURRENT_ALONE)


def agreed_run(
    test: Test, hosts: Sequence[HostResult], reference: Reference | None, *, is_race_free: bool
) -> tuple[Completed, list[str]] | None:
    """A run that is not the serial one, and that two families repeat without offloading."""
    # Two families may well lose a race in the same way.
    if _DEVICE_QUERY.search(test.text) or not (is_race_free or is_serial_on_one_thread(test)):
        return None
    steady = [(host, host.steady_run) for host in hosts if host.failures and host.steady_run]
    for _, run in steady:
        oracle = Oracle(agreeing_with(test, run), reference)
        alike = [host for host, other in steady if not oracle.judge(other)]
        if len({host.toolchain.family for host in alike}) > 1:
            return run, sorted({host.toolchain.name for host in alike})
    return None


def doubt_about_all(test: Test, hosts: Sequence[HostResult], status: int) -> str | None:
    """Whether even a match with the serial build, which has that exit status, means nothing."""
    if status and (query := machine_query(test)):
        return (
            f"its serial build exits with {status}, perhaps because of what {query} answers "
            "there; judge it with --self-checking, if it checks its own results"
        )
    dissenting = [host for host in hosts if host.failures and host.steady_run]
    if not dissenting or _DEVICE_QUERY.search(test.text):
        return None
    if status or uses_firstprivate(test):
        flaw = f"exits with {status}" if status else "ignores firstprivate"
        return (
            f"a serial build {flaw}, and {dissenting[0].toolchain.name} without offloading does "
            f"something else, which no second family confirms; {_GIVE_AN_ORACLE}"
        )
    return None


def doubt_about_serial(
    trial: Trial,
    oracle: Oracle,
    own: HostResult | None,
    others: Sequence[HostResult],
    peers: Sequence[Trial],
) -> str | None:
    """Whether the output may differ from a host's with no fault in the toolchain."""
    test = trial.job.test
    right_on_a_device = any(peer.is_right for peer in peers)
    assert trial.run
    about_the_machine = all(map(_MACHINE_WORDS.search, oracle.differing_lines(trial.run.process)))
    hosts_are_right = own and own.is_right and all(host.is_right for host in others)
    query = machine_query(test)
    if about_the_machine and not query and (number := _DEVICE_NUMBER.search(test.text)):
        return _depends_on_query(number[0])
    # Hosts that are right on one thread and on several show that the shape does not matter.
    may_matter = _DEVICE_QUERY.search(test.text) or not hosts_are_right
    if query and (about_the_machine if right_on_a_device else may_matter):
        return _depends_on_query(query)
    if test.expected_output is not None and test.directives.mention(*_SIZING_CLAUSES):
        return (
            "the host's builds had the teams and threads that the program asks for, and a device "
            f"may give it fewer; {_GIVE_AN_ORACLE}"
        )
    if not right_on_a_device and _two_families_differ_in_parallel(trial, own, others, peers):
        return (
            "it is right on one thread, and two families differ from that on several, so the "
            "output probably depends on the number of threads or teams, or on their order; "
            f"{_GIVE_AN_ORACLE}"
        )
    if own is None or own.is_right:
        return None
    strangers = [host for host in others if host.toolchain.family is not own.toolchain.family]
    if dissenter := next((host for host in strangers if host.failures), None):
        cause = "the number of threads" if own.right_on_one_thread else "OpenMP being on"
        if not is_serial_on_one_thread(test):
            cause = f"{cause}, or on a race"
        return (
            f"without offloading, {own.toolchain.name} and {dissenter.toolchain.name} both differ "
            f"from the serial build, so the output probably depends on {cause}; {_GIVE_AN_ORACLE}"
        )
    if right_on_a_device or any(host.is_right for host in others):
        return None
    return (
        f"{own.toolchain.name} differs from the serial build without offloading too. That is its "
        "fault, or serial execution is no oracle here (private scalars, thread counts, _OPENMP), "
        f"and no compiler of another family can build it to say which; {_GIVE_AN_ORACLE}"
    )


def _depends_on_query(routine: str) -> str:
    return f"the program calls {routine}, whose answer depends on where it runs; {_GIVE_AN_ORACLE}"


def _two_families_differ_in_parallel(
    trial: Trial, own: HostResult | None, others: Sequence[HostResult], peers: Sequence[Trial]
) -> bool:
    """Runs on devices count too, as libgomp starts a single team on the host."""
    hosts = [h for h in (own, *others) if h and h.failures and h.right_on_one_thread]
    devices = [each for each in (trial, *peers) if each.record.differences]
    toolchains = [*(h.toolchain for h in hosts), *(each.job.target.toolchain for each in devices)]
    return bool(hosts) and len({toolchain.family for toolchain in toolchains}) > 1
