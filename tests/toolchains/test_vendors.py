"""The AMD, Intel and Cray families, on stand-in compilers and made-up sysfs trees."""

import shlex
import shutil
import sys
from dataclasses import replace

import pytest

from offlit.base.errors import UsageError
from offlit.base.limits import Limits
from offlit.cli.doctor import doctor
from offlit.discovery import machine
from offlit.discovery.amd import find_amd_gpus
from offlit.discovery.canary import prove
from offlit.discovery.intel import find_intel_gpus
from offlit.discovery.selection import select_targets
from offlit.discovery.toolchains import find_toolchains
from offlit.engine import command_lines
from offlit.engine.jobs import plan_jobs
from offlit.engine.parameters import parse_parameters
from offlit.engine.pipeline import Context, run_job
from offlit.run.setup import open_run
from offlit.source.languages import Language, language_of
from offlit.suite import header
from offlit.toolchains.devices import Device, Kind
from offlit.toolchains.families import FAMILIES
from offlit.toolchains.launcher import Launcher
from support import CHECKOUT, PROGRAMS, make_target

DRIVERS = {
    "amd": ("amdclang", "amdclang++", "amdflang"),
    "intel": ("icx", "icpx", "ifx"),
    "cray": ("cc", "CC", "ftn"),
}
AMD_GPU = Device("amd", Kind.AMD, "a GPU", arch="gfx942")
NVIDIA_GPU = Device("cuda", Kind.CUDA, "a GPU", arch="sm_86")


@pytest.fixture(autouse=True)
def no_modules(monkeypatch):
    for name in ("CRAY_ACCEL_TARGET", "ZE_AFFINITY_MASK", "ROCR_VISIBLE_DEVICES"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def drm(tmp_path):
    cards = {128: ("xe", "3a:00"), 129: ("amdgpu", "05:00"), 130: ("i915", "00:02")}
    for number, (driver, slot) in cards.items():
        folder = tmp_path / f"drm/renderD{number}/device"
        folder.mkdir(parents=True)
        text = f"DRIVER={driver}\nPCI_ID=8086:0BD5\nPCI_SLOT_NAME=0000:{slot}.0\n"
        (folder / "uevent").write_text(text)
    return tmp_path / "drm"


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def install(folder, *families):
    stand_in = shlex.join([sys.executable, "-S", str(CHECKOUT / "tests/stand_ins/vendor.py")])
    for name in (name for family in families for name in DRIVERS[family]):
        script(folder / "bin" / name, f'exec {stand_in} {name} "$@"')
    return [str(folder / "bin")]


def proven(family, device, folder):
    (toolchain,), _ = find_toolchains([], {}, install(folder, family), folder)
    return prove(toolchain, device, folder, Limits())


def program(name):
    return header.read_test(PROGRAMS / name, name, language_of(PROGRAMS / name))


def judged(target, name, folder):
    (job,) = plan_jobs(program(name), [target], ["O2"], [])
    record = run_job(job, Context(folder, Limits()))
    return record.verdict, {step.name: step.command for step in record.steps}


def test_vendors_are_found_and_their_plain_clangs_cause_no_notice(tmp_path):
    folders = install(tmp_path, *DRIVERS)
    script(tmp_path / "rocm/clang", "echo AMD clang version 20.0.0git")
    script(tmp_path / "cce/clang", "echo Cray clang version 19.0.0")
    folders += [str(tmp_path / "rocm"), str(tmp_path / "cce")]
    toolchains, notices = find_toolchains([], {}, folders, tmp_path)
    found = {toolchain.name: len(toolchain.compilers) for toolchain in toolchains}
    assert found == {"amd-20": 1, "amd-22": 3, "cray-19": 3, "intel-2025.2": 3}
    assert notices == []


def test_a_cc_that_is_not_crays_is_neither_used_nor_mentioned(tmp_path):
    script(tmp_path / "first/ftn", "exit 1")
    (tmp_path / "first/cc").symlink_to(shutil.which("gcc-12"))
    (tmp_path / "gcc-12").symlink_to(shutil.which("gcc-12"))
    toolchains, notices = find_toolchains([], {}, [str(tmp_path / "first"), tmp_path], tmp_path)
    assert [each.compilers[Language.C].path for each in toolchains] == [str(tmp_path / "gcc-12")]
    assert notices == []


def test_amd(tmp_path):
    target = proven("amd", AMD_GPU, tmp_path)
    verdict, steps = judged(target, "right.f90", tmp_path)
    assert verdict == "pass"
    assert "amdflang -O2 -fopenmp -fopenmp-version=51 --offload-arch=gfx942 " in steps["build"]


def test_intel(tmp_path, drm):
    target = proven("intel", find_intel_gpus(drm).numbered[1], tmp_path)
    verdict, steps = judged(target, "right.c", tmp_path)
    assert verdict == "pass"
    assert "-no-fma -O2 -fiopenmp -fopenmp-version=51 -fopenmp-targets=spir64 " in steps["build"]
    assert "-fp-model=precise -no-fma -qno-openmp -O0 " in steps["reference-build"]
    assert "ZE_AFFINITY_MASK=1 " in steps["run"]
    fortran = command_lines.build_for_device(target, program("right.f90"), "O0", tmp_path)
    assert "-O0 -fiopenmp -fopenmp-targets=spir64 " in fortran.shell()


def test_cray_passes_in_c_and_is_unproven_in_fortran(tmp_path):
    target = proven("cray", NVIDIA_GPU, tmp_path)
    assert judged(target, "right.c", tmp_path)[0] == "pass"
    verdict, steps = judged(target, "right.f90", tmp_path)
    assert verdict == "unproven"
    assert "ftn -hfp0 -O2 -fopenmp -target-accel=nvidia80 " in steps["build"]


@pytest.mark.parametrize(
    ("module", "device", "arch", "flags"),
    [
        ("amd_gfx942", AMD_GPU, "gfx942", ()),
        ("amd_gfx90a", AMD_GPU, "gfx942", ("-target-accel=amd_gfx942",)),
        ("nvidia90", machine.BUILD_ONLY, "sm_90", ()),
        ("host", machine.BUILD_ONLY, "gfx90a", ("-target-accel=amd_gfx90a",)),
    ],
)
def test_crays_module_picks_the_gpu(tmp_path, monkeypatch, module, device, arch, flags):
    monkeypatch.setenv("CRAY_ACCEL_TARGET", module)
    offload = proven("cray", device, tmp_path).offload
    assert (offload.arch, offload.flags) == (arch, flags)


def test_without_a_launch_record_a_right_answer_is_unproven(tmp_path, monkeypatch):
    monkeypatch.setenv("STAND_IN_IS_MUTE", "1")
    assert judged(proven("amd", AMD_GPU, tmp_path), "right.c", tmp_path)[0] == "unproven"


def test_untried_fortran_flags_that_fail_accuse_no_compiler(tmp_path, monkeypatch):
    monkeypatch.setenv("STAND_IN_BROKEN", "amdflang")
    assert judged(proven("amd", AMD_GPU, tmp_path), "right.f90", tmp_path)[0] == "skipped"


@pytest.mark.parametrize(
    ("family", "offloading", "host"),
    [
        ("amd", "--offload-arch=gfx90a -Xopenmp-target=amdgcn-amd-amdhsa -march=gfx90a", []),
        ("amd", "-fopenmp-target-fast -fopenmp-force-usm -fopenmp-offload-mandatory", []),
        ("intel", "-fopenmp-targets=spir64_gen -Xs '-device pvc' -fopenmp-device-lib=all", []),
        ("cray", "-target-accel=nvidia80 -h acc_model=fast_addr", ["-target-accel=host"]),
    ],
)
def test_a_host_build_leaves_out_all_offloading(tmp_path, family, offloading, host):
    target, vendor = make_target(family), FAMILIES[family]
    test = replace(program("right.c"), flags=("-DN=3", *shlex.split(offloading), "-g"))
    argv = command_lines.build_for_host(
        target, test, lambda _: vendor.host_flags, (), tmp_path
    ).argv
    assert list(argv[argv.index("-DN=3") : argv.index(str(test.path))]) == ["-DN=3", "-g", *host]


def test_doctor_says_that_the_support_has_not_been_run(project, no_gpu, monkeypatch, capsys):
    for name, value in no_gpu.items():
        monkeypatch.setenv(name, value)
    with open_run(parse_parameters({"workdir": str(project.work)}), project.root) as run:
        run.search_path = install(project.root, *DRIVERS)
        doctor(run)
    sections = {
        section.split()[0]: section for section in capsys.readouterr().out.split("\n\n")[:-1]
    }
    for name, arch in {"amd-22": "gfx90a", "intel-2025.2": "spir64", "cray-19": "gfx90a"}.items():
        assert "has not yet been run on the real compilers" in sections[name]
        assert f"built for {arch}" in sections[name] or f"builds for {arch}" in sections[name]


def test_intel_gpus_are_numbered_by_their_pci_addresses(drm, tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "find_intel_gpus", lambda launcher: find_intel_gpus(drm))
    here = machine.Machine(tmp_path)
    assert "integrated" in here.device("intel:0").features
    assert here.device("intel:1").attributes["kernel_driver"] == "xe"
    assert here.device("intel").gpu_identity == here.device("intel:0").gpu_identity
    with pytest.raises(UsageError, match="valid choices: intel:0, intel:1"):
        here.device("intel:2")
    assert find_intel_gpus(tmp_path).absence == "the kernel shows no Intel GPU"


def test_the_users_affinity_mask_is_kept(drm, monkeypatch):
    monkeypatch.setenv("ZE_AFFINITY_MASK", "1.1")
    gpus = find_intel_gpus(drm)
    assert [dict(gpu.env) for gpu in gpus.numbered] == [{"ZE_AFFINITY_MASK": "1.1"}]
    assert gpus.default.env == {}


@pytest.mark.parametrize(("index", "warnings"), [(0, 0), (1, 1)])
def test_auto_mentions_a_card_that_it_passes_over_but_not_a_laptops(drm, tmp_path, index, warnings):
    class Here:
        def candidates(self, request):
            return [find_intel_gpus(drm).numbered[index], NVIDIA_GPU]

        def faults(self):
            return []

    def prove_on_nvidia(toolchain, device):
        return target if device is NVIDIA_GPU else prove(toolchain, device, tmp_path, Limits())

    target = make_target(device=NVIDIA_GPU)
    selection = select_targets(
        [target.toolchain], ["auto"], Here(), prove_on_nvidia, toolchains_named=True
    )
    assert len(selection.warnings) == warnings


def test_a_launcher_finds_the_gpus_and_variables_of_its_own_machine(drm, tmp_path):
    for node, version in {"1": 90010, "2": 90402}.items():
        (tmp_path / node).mkdir()
        (tmp_path / node / "properties").write_text(f"gfx_target_version {version}\n")
    launcher = Launcher(("env", "ROCR_VISIBLE_DEVICES=1"))
    assert find_amd_gpus(tmp_path, launcher).default.arch == "gfx942"
    assert find_intel_gpus(drm, launcher) == find_intel_gpus(drm)
    refused = find_intel_gpus(drm, Launcher(("false",)))
    assert refused.is_fault
    assert "the launcher false exited with status 1" in refused.absence
