"""When a run with nothing unexpected in it still fails."""

from xml.etree import ElementTree

import pytest

from offlit.engine.records import Record
from offlit.results.ending import why_evidence_is_lacking
from offlit.verdicts.kinds import Outcome, Verdict
from offlit_command import run_offlit
from repro_support import ON_SIM, repro, verdicts
from support import SIM

pytestmark = pytest.mark.pure

# The mute one has neither the runtime's record nor the tracer.
WITH_AND_WITHOUT_RECORD = """\
[toolchains.heard]
c = "gcc-12"
[toolchains.mute]
c = "gcc-12"
run_prefix = ["sh", "-c", 'exec env -u LD_AUDIT "$0" 2>/dev/null']
"""
COMPLAINT = "nothing proves that the device was used in these jobs: 1 with mute on sim"


def record(verdict, *runs):
    return Record("a.c", "gcc", "sim", "O0", Verdict(verdict), Outcome.OK, "", runs=list(runs))


@pytest.mark.parametrize(
    ("jobs", "build_only", "fails"),
    [
        ("unproven unproven crash", False, True),
        ("unproven pass", False, True),
        ("unproven built", True, True),
        ("flaky:unproven:crash", False, True),
        ("built rejected", False, True),
        ("skipped", True, True),
        ("crash rejected skipped", False, False),
        ("rejected", False, False),
        ("built rejected", True, False),
        ("pass skipped", False, False),
    ],
)
def test_evidence(jobs, build_only, fails):
    records = [record(*job.split(":")) for job in jobs.split()]
    assert bool(why_evidence_is_lacking(records, build_only)) == fails


@pytest.mark.compiles
def test_another_toolchains_pass_does_not_make_up_for_it(project):
    project.write("offlit.toml", WITH_AND_WITHOUT_RECORD)
    source = project.add("right.c")
    options = ("-Dtoolchains=heard,mute", "--num-shards=1", "--run-shard=1")
    run = project.lit(*SIM, *options, "--xunit-xml-output=lit.xml")
    assert (run.status, verdicts(run), COMPLAINT in run.output) == (1, ["pass", "unproven"], True)
    merged = run_offlit(project.root, "merge", "results.json", "--results=all", "--junit=all.xml")
    assert merged.returncode == 1
    for name in ("lit.xml", "all.xml"):
        (failure,) = ElementTree.parse(project.root / name).findall("*/testcase/failure")
        assert failure.get("message") == COMPLAINT
    run = repro(project, source, *ON_SIM, "--toolchains=heard,mute")
    assert (run.status, verdicts(run), COMPLAINT in run.output) == (1, ["pass", "unproven"], True)
