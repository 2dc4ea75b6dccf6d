"""JUnit XML that carries verdicts. Only `pass` looks like a pass.

It is written a case at a time, as a tree of a large run would take several times its memory.
"""

import functools
import html
from collections.abc import Iterator, Sequence

from offlit.base.terminal import printable
from offlit.engine.jobs import Job
from offlit.engine.records import Record
from offlit.results.summary import describe_job, fails_run, headline
from offlit.verdicts.kinds import Outcome, Verdict


def junit_file(
    records: Sequence[Record], allow_unexpected_pass: bool, problem: str | None
) -> Iterator[str]:
    """A whole file. What is wrong with the run itself, such as a lost shard, is a failure too."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n'
    yield from junit_suite(records, (), allow_unexpected_pass)
    yield f"{junit_problem(problem)}</testsuites>\n"


def junit_problem(problem: str | None) -> str:
    if not problem:
        return ""
    return (
        '<testsuite name="offlit-run" tests="1" failures="1">\n'
        '  <testcase classname="offlit" name="the whole run">\n'
        f"    <failure message={_attribute(printable(problem))} />\n"
        "  </testcase>\n</testsuite>\n"
    )


def junit_suite(
    records: Sequence[Record], not_run: Sequence[tuple[Job, str]], allow_unexpected_pass: bool
) -> Iterator[str]:
    """One <testsuite>. `not_run` has each job without a record, and the reason."""
    failing = [fails_run(record, allow_unexpected_pass) for record in records]
    passes = sum(r.verdict is Verdict.PASS and not f for r, f in zip(records, failing, strict=True))
    tests = len(records) + len(not_run)
    yield (
        f'<testsuite name="offlit" tests="{tests}" failures="{sum(failing)}" '
        f'skipped="{tests - passes - sum(failing)}" '
        f'time="{sum(record.seconds for record in records):.2f}">\n'
    )
    for record, fails in zip(records, failing, strict=True):
        about = _properties(
            record.verdict, record.outcome, record.toolchain, record.device, record.opt
        )
        yield _case(record.name, record.test, record.seconds, about + _finding(record, fails))
    for job, reason in not_run:
        yield _case(job.name, job.test.name, 0, f"    <skipped message={_attribute(reason)} />\n")
    yield "</testsuite>\n"


def _case(job: str, test: str, seconds: float, content: str) -> str:
    folder = test.rpartition("/")[0]
    name = _attribute(printable(job.removeprefix(f"{folder}/")))
    start = f'<testcase classname={_class_name(folder)} name={name} time="{seconds:.2f}">'
    return f"  {start}\n{content}  </testcase>\n"


@functools.cache
def _class_name(folder: str) -> str:
    return _attribute(".".join(filter(None, ("offlit", *printable(folder).split("/")))))


@functools.cache
def _properties(*values: str) -> str:
    named = zip(("verdict", "outcome", "toolchain", "device", "opt"), values, strict=True)
    lines = (f'      <property name="{n}" value={_attribute(printable(v))} />\n' for n, v in named)
    return f"    <properties>\n{''.join(lines)}    </properties>\n"


def _finding(record: Record, fails: bool) -> str:
    if record.verdict is Verdict.PASS and not fails:
        return ""
    message = headline(record)
    if record.outcome is not Outcome.OK:
        message = f"{record.outcome.replace('-', ' ')}, {message}"
    tag, kind = ("failure", f' type="{record.verdict}"') if fails else ("skipped", "")
    text = html.escape(describe_job(record), quote=False)
    return f"    <{tag}{kind} message={_attribute(message)}>{text}</{tag}>\n"


def _attribute(text: str) -> str:
    return '"' + html.escape(text).replace("\n", "&#10;").replace("\t", "&#9;") + '"'
