"""JUnit XML that carries verdicts. Only `pass` looks like a pass."""

from collections.abc import Sequence
from xml.etree import ElementTree

from offlit.jobs import Job
from offlit.records import Record
from offlit.summary import describe_job, fails_run, headline, printable
from offlit.verdicts import Outcome, Verdict


def junit_file(records: Sequence[Record], allow_unexpected_pass: bool, problem: str | None) -> str:
    """A whole file. What is wrong with the run itself, such as a lost shard, is a failure too."""
    suites = junit_suite(records, (), allow_unexpected_pass) + junit_problem(problem)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n{suites}</testsuites>\n'


def junit_problem(problem: str | None) -> str:
    if not problem:
        return ""
    suite = ElementTree.Element("testsuite", name="offlit-run", tests="1", failures="1")
    case = ElementTree.SubElement(suite, "testcase", classname="offlit", name="the whole run")
    ElementTree.SubElement(case, "failure", message=printable(problem))
    return ElementTree.tostring(suite, encoding="unicode") + "\n"


def junit_suite(
    records: Sequence[Record], not_run: Sequence[tuple[Job, str]], allow_unexpected_pass: bool
) -> str:
    """One <testsuite>. `not_run` has each job without a record, and the reason."""
    suite = ElementTree.Element("testsuite", name="offlit")
    for record in records:
        case = _add_case(suite, record, record.test, record.seconds)
        properties = ElementTree.SubElement(case, "properties")
        for name in ("verdict", "outcome", "toolchain", "device", "opt"):
            ElementTree.SubElement(properties, "property", name=name, value=getattr(record, name))
        message = headline(record)
        if record.outcome is not Outcome.OK:
            message = f"{record.outcome.replace('-', ' ')}, {message}"
        if fails_run(record, allow_unexpected_pass):
            failure = ElementTree.SubElement(case, "failure", type=record.verdict, message=message)
            failure.text = describe_job(record)
        elif record.verdict is not Verdict.PASS:
            ElementTree.SubElement(case, "skipped", message=message).text = describe_job(record)
    for job, reason in not_run:
        ElementTree.SubElement(_add_case(suite, job, job.test.name, 0), "skipped", message=reason)
    suite.set("tests", str(len(suite)))
    suite.set("failures", str(len(suite.findall("*/failure"))))
    suite.set("skipped", str(len(suite.findall("*/skipped"))))
    suite.set("time", f"{sum(record.seconds for record in records):.2f}")
    ElementTree.indent(suite)
    return ElementTree.tostring(suite, encoding="unicode") + "\n"


def _add_case(
    suite: ElementTree.Element, job: Job | Record, test: str, seconds: float
) -> ElementTree.Element:
    folder = printable(test).rpartition("/")[0]
    name = printable(job.name).removeprefix(f"{folder}/")
    classname = ".".join(filter(None, ("offlit", *folder.split("/"))))
    return ElementTree.SubElement(
        suite, "testcase", classname=classname, name=name, time=f"{seconds:.2f}"
    )
