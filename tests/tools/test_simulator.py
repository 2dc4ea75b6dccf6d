"""Real compilers' programs on the simulated GPU."""

import os
import subprocess
import tomllib
from pathlib import Path

import pytest

from support import CHECKOUT, SIM


def add_misbehaving(project, how):
    header = f"// FLAGS: -D{how} -g -foffload-options=-g\n"
    project.add(f"{how}.c", "misbehaves_on_device.c", header)


def test_gcc_runs_all_three_languages_on_sim_by_default(project, no_gpu):
    for name in ("right.c", "right.f90", "lost_copy.c", "one_of_three_on_host.c"):
        project.add(name)
    project.add("right.cpp", "right.c", "// REQUIRES: sim && gpu && !cuda && separate-memory\n")
    stray = {"CUDA_VISIBLE_DEVICES": "", "OFFLIT_SIM_SEED": "x"}
    run = project.lit("-Dtoolchains=gcc-12", "-Dopt=O2", env=no_gpu | stray)
    assert {(r["test"], r["device"], r["verdict"]) for r in run.results} == {
        ("right.c", "sim", "pass"),
        ("right.cpp", "sim", "pass"),
        ("right.f90", "sim", "pass"),
        ("lost_copy.c", "sim", "wrong-result"),
        ("one_of_three_on_host.c", "sim", "host-fallback"),
    }
    assert "Simulated, not a GPU's result" in run.output


def test_device_faults_and_the_simulators_own_limits_get_their_verdicts(project):
    for how in ("OVERRUN", "HOST_POINTER", "DEADLOCK", "NOT_IMPLEMENTED"):
        add_misbehaving(project, how)
    run = project.lit(*SIM)
    assert {result["test"]: result["verdict"] for result in run.results} == {
        "OVERRUN.c": "crash",
        "HOST_POINTER.c": "crash",
        "DEADLOCK.c": "hang",
        "NOT_IMPLEMENTED.c": "error",
    }
    for part in ("kernel main$_omp_fn$0, block (0,0,0), thread (0,0,0)", "OVERRUN.c:15"):
        assert part in run["OVERRUN.c"]["details"]
    assert "host memory, which this GPU cannot reach" in run["HOST_POINTER.c"]["message"]
    assert "waiting at barrier 5" in run["DEADLOCK.c"]["details"]
    assert "pmevent" in run["NOT_IMPLEMENTED.c"]["message"]


def test_profiles_decide_what_a_kernel_can_reach(project):
    add_misbehaving(project, "HOST_POINTER")
    shipped = CHECKOUT / "tools" / "sim" / "profiles" / "sm86-hmm.toml"
    project.write("profiles/mine.toml", "\ufeff" + shipped.read_text().replace("\n", "\r\n"))
    run = project.lit(*SIM, "-Ddevice=sim:sm75,sim:mine,sim:profiles/mine.toml,sim:two-gpus")
    assert {result["device"]: result["verdict"] for result in run.results} == {
        "sim:sm75": "crash",
        "sim:mine": "pass",
        "sim:profiles/mine.toml": "pass",
        "sim:two-gpus": "pass",
    }
    targets = {target["device"]: target for target in run.document["targets"]}
    assert targets["sim:sm75"]["arch"] == "sm_75"
    assert set(targets["sim:two-gpus"]["features"]) ^ set(targets["sim:mine"]["features"]) == {
        "multi-device",
        "unlike-gpus",
        "all-gpus-pageable",
    }

    project.write("profiles/mine.toml", 'cuda_version = "12.6"\n[[gpu]]\nsms = 4\n')
    run = project.lit(*SIM, "-Ddevice=sim:mine")
    assert run.status == 2
    assert "mine.toml:3: unknown key" in run.output


def test_repeat_tries_schedules_and_the_printed_seed_replays_the_failure(project):
    project.add("rare_race.c")
    run = project.lit(*SIM, "-Drepeat=60")
    result = run["rare_race.c"]
    assert result["verdict"] == "flaky"
    assert result["seed"] == 1 + result["runs"].index("wrong-result")
    assert f"-Dseed={result['seed']} replays" in run.output
    assert (
        project.lit(*SIM, f"-Dseed={result['seed']}")["rare_race.c"]["runs"] == ["wrong-result"] * 3
    )
    shell = subprocess.run(["sh"], input=result["reproduce"], capture_output=True, text=True)
    assert "< 2\n---\n> 1\n" in shell.stdout


def test_offlit_sim_runs_any_program_and_passes_on_its_status(project):
    source = CHECKOUT / "tools" / "canaries" / "device.c"
    flags = ["-fopenmp", "-foffload=nvptx-none", "-foffload-options=-march=sm_75"]
    subprocess.run(["gcc-12", *flags, source, "-o", project.root / "a b"], check=True)
    run = project.offlit("sim", "--profile", "two-gpus", "--", "./a b")
    assert (run.status, run.output) == (
        0,
        "on_host=0 devices=2 copies=1\nofflit: note: 1 kernel ran on the simulator, in 1 launch\n",
    )
    assert project.offlit("sim", "--", "sh", "-c", "exit 7").status == 7
    run = project.offlit("sim", "--", "./absent")
    assert (run.status, "cannot run ./absent" in run.output) == (2, True)


def test_a_saved_profile_brings_back_the_gpus(project, mock_driver, no_gpu):
    assert project.offlit("doctor", "--save-profile", "card.toml", env=no_gpu).status == 2
    assert project.offlit("doctor", "--save-profile", "card.toml", env=mock_driver).status == 0
    assert project.offlit("doctor", "--save-profile", "card.toml", env=mock_driver).status == 2
    assert "uuid" not in tomllib.loads((project.root / "card.toml").read_text())["gpu"][0]
    probe = max(project.work.glob("native/offlit-probe-*/offlit-probe"), key=os.path.getmtime)
    real = subprocess.run([probe], env=mock_driver, capture_output=True, text=True).stdout
    simulated = project.offlit("sim", "--profile", "card.toml", "--", probe).output
    assert "cuda:1" in real
    assert simulated.splitlines()[1:-1] == real.splitlines()[1:]


@pytest.fixture
def gcc_14():
    config = Path(os.environ.get("OFFLIT_TOOLCHAINS", "unset")) / "offlit.toml"
    assert config.exists(), "tools/selftest sets up GCC 14.2 and names its folder"
    return (f"-Dconfig={config}", "-Dtoolchains=gcc-14")


def test_gcc_14_2_shares_a_local_of_template_type_at_o0(project, gcc_14):
    project.write("suites/race.cpp", (CHECKOUT / "suites/collapse/template_local.cpp").read_text())
    run = project.lit(*gcc_14, "-Ddevice=sim", "-Drepeat=5")
    assert run.document["toolchains"]["gcc-14"]["version"] == "14.2.0"
    assert [result["runs"] for result in run.results] == [["wrong-result"] * 5, ["pass"] * 5]


def test_gcc_14_2_runs_usm_programs_on_the_host_with_any_profile(project, gcc_14):
    test = CHECKOUT / "suites/requires/unified_shared_memory_heap.cpp"
    project.write("suites/usm.cpp", test.read_text())
    run = project.lit(*gcc_14, "-Dopt=O2", "-Ddevice=sim,sim:sm86-hmm,sim:integrated")
    assert [result["verdict"] for result in run.results] == ["host-fallback"] * 3
    for result in run.results:
        assert "cannot be fulfilled" in result["details"]
        assert "libgomp 14.2.0 runs no such program on a GPU" in result["details"]
    assert ["no pageable memory access" in r["details"] for r in run.results] == [
        True,
        False,
        False,
    ]
