"""Uninstalled build trees, laid out from the installed compilers' real files."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from laid_out_trees import add_flang, gcc_folder, gcc_tree, llvm_tree, nvptx_tree
from offlit.base.errors import UsageError
from offlit.base.limits import Limits
from offlit.discovery.canary import c_canary, prove
from offlit.discovery.errors import UnusableToolchain
from offlit.discovery.machine import CPU, Machine
from offlit.discovery.toolchains import find_toolchains
from offlit.engine import command_lines, steps
from offlit.engine.parameters import parse_parameters
from offlit.run.setup import Run
from offlit.source.languages import Language
from offlit.toolchains.config import read_config

RUNTIMES = "runtimes/runtimes-bins"


@pytest.fixture
def llvm(tmp_path):
    return llvm_tree(tmp_path / "my llvm", tmp_path / "my llvm" / RUNTIMES)


@pytest.fixture
def gcc(tmp_path):
    nvptx_tree(tmp_path / "nvptx")
    return gcc_tree(tmp_path / "host")


def configure(folder, keys):
    (folder / "offlit.toml").write_text(f"[toolchains.trunk]\n{keys}\n")
    return folder / "offlit.toml"


def toolchain(folder, keys):
    (folder / "scratch").mkdir(exist_ok=True)
    return find_toolchains(["trunk"], read_config(configure(folder, keys)), [], folder / "scratch")[
        0
    ][0]


def runtimes_loaded(target, folder):
    """The loader's own word on each OpenMP library that a run of the canary took in."""
    test = c_canary(target.toolchain, "device.c")
    assert steps.build(target, test, "O0", folder, Limits()).kernels
    command = command_lines.run_on_device(target, test, folder, 1, recorded=False)
    env = {**os.environ, **command.env, "LD_DEBUG": "libs"}
    run = subprocess.run(
        command.argv, cwd=folder, env=env, capture_output=True, text=True, check=True
    )
    assert "on_host=0" in run.stdout
    return [Path(path) for path in re.findall(r"calling init: (.*/libg?omp.*)", run.stderr)]


def test_an_llvm_tree_brings_its_flang(project, llvm, tmp_path):
    add_flang(llvm, llvm / RUNTIMES)
    project.add("uses_omp_lib.f90", "../../tools/canaries/device.f90")
    config = configure(tmp_path, 'build_tree = "my llvm"')
    run = project.lit(f"-Dconfig={config}", "-Dtoolchains=trunk", "-Ddevice=none", "-Dopt=O0")
    assert [result["verdict"] for result in run.results] == ["built"]
    assert Path(run.document["targets"][0]["runtime"]["path"]).is_relative_to(llvm)


def test_naming_clang_is_enough_and_beats_the_library_path(llvm, tmp_path, monkeypatch):
    installed = Path(shutil.which("clang-22")).resolve().parents[1] / "lib"
    monkeypatch.setenv("LD_LIBRARY_PATH", str(installed))
    target = prove(toolchain(tmp_path, 'c = "my llvm/bin/clang"'), CPU, tmp_path, Limits())
    assert target.has_launch_record
    loaded = runtimes_loaded(target, tmp_path / "run")
    assert [path.is_relative_to(llvm) for path in loaded] == [True, True]


@pytest.mark.parametrize("home", ["llvm/lib", "llvm/lib/x86_64-unknown-linux-gnu", "apart/lib"])
def test_llvms_other_layouts(tmp_path, home):
    llvm_tree(tmp_path / "llvm", tmp_path / "apart", tmp_path / home)
    trunk = toolchain(tmp_path, 'build_tree = "llvm"\noffload_trees = ["apart"]')
    assert trunk.settings.link_flags[0] == f"-L{tmp_path / home}"


def test_a_runtime_from_elsewhere_is_refused(llvm, tmp_path):
    installed = Path(shutil.which("clang-22")).resolve().parents[1] / "lib"
    trunk = toolchain(tmp_path, f'build_tree = "my llvm"\nflags = ["-Wl,-rpath,{installed}"]')
    refusal = prove(trunk, CPU, tmp_path, Limits())
    assert f"load {installed}/libomptarget.so.22.1, which is not the build tree's" in refusal.cause


def test_the_newer_of_two_runtimes_is_taken(llvm, tmp_path):
    stale = llvm / "lib/libomptarget.so"
    stale.touch()
    os.utime(stale, (0, 0))
    first = toolchain(tmp_path, 'build_tree = "my llvm"').settings.link_flags[0]
    assert first == f"-L{llvm / RUNTIMES}/offload"


def test_a_tree_on_the_path_is_known_for_one(llvm, tmp_path):
    (found,), _ = find_toolchains([], {}, [str(llvm / "bin")], tmp_path)
    assert found.build_trees == (str(llvm),)
    shutil.rmtree(llvm / RUNTIMES / "offload")
    toolchains, (notice,) = find_toolchains([], {}, [str(llvm / "bin")], tmp_path)
    assert toolchains == []
    assert "only half built: it has no libomptarget.so" in notice


def test_every_command_falls_back_on_the_trees_filecheck(llvm, tmp_path, monkeypatch):
    for name in ("PATH", "OFFLIT_TOOLCHAINS"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr("sys.executable", str(tmp_path / "python"))
    monkeypatch.setattr("sys.argv", [str(tmp_path / "offlit")])
    for keys in ('build_tree = "my llvm"', 'c = "my llvm/bin/clang"'):
        run = Run(parse_parameters({"config": str(configure(tmp_path, keys))}))
        assert run.filecheck == str(llvm / "bin/FileCheck")


def test_a_gcc_tree_runs_the_suite_with_an_uninstalled_offload_compiler(project, gcc, tmp_path):
    project.add("right.cpp", "right.c", "#include <vector>\n")
    project.add("right.f90")
    config = configure(tmp_path, 'build_tree = "host"\noffload_trees = ["nvptx"]')
    run = project.lit(f"-Dconfig={config}", "-Dtoolchains=trunk", "-Ddevice=sim", "-Dopt=O0")
    assert [result["verdict"] for result in run.results] == ["pass", "pass"]
    runtime = run.document["targets"][0]["runtime"]
    assert Path(runtime["path"]).is_relative_to(gcc)
    assert runtime["version"] == run.document["toolchains"]["trunk"]["version"]


def test_gcc_loads_its_own_plugin_and_never_the_systems(project, gcc, tmp_path):
    trunk = toolchain(tmp_path, 'c = "host/gcc/xgcc"\noffload_trees = "/usr"')
    sim = Machine(project.work).device("sim")
    loaded = runtimes_loaded(prove(trunk, sim, tmp_path, Limits()), tmp_path / "run")
    assert [path.name for path in loaded[:2]] == ["libgomp.so.1", "libgomp-plugin-nvptx.so.1"]
    assert all(path.is_relative_to(gcc) for path in loaded)
    loaded[1].unlink()
    assert "has no libgomp-plugin-nvptx.so.1" in prove(trunk, sim, tmp_path, Limits()).cause


def test_gccs_offload_compiler_is_the_one_that_it_was_configured_with(gcc, tmp_path):
    with pytest.raises(UnusableToolchain, match="has no offload compiler"):
        toolchain(tmp_path, 'build_tree = "host"')
    notes = next(gcc.glob("[!p]*/libgomp")) / "testsuite/libgomp-test-support.exp"
    notes.parent.mkdir()
    notes.write_text(f'set offload_additional_options " -B{gcc_folder()} -B/usr/bin"\n')
    trunk = toolchain(tmp_path, 'build_tree = "host"')
    assert trunk.settings.offload_flags == (f"-B{gcc_folder()}/", "-B/usr/bin/")
    assert list(trunk.compilers) == list(Language)


def assert_each_is_missed(folder, keys, parts):
    for pattern, message in parts.items():
        part = max(folder.glob(pattern))
        part.rename(folder / "aside")
        with pytest.raises(
            UnusableToolchain, match=rf"offlit\.toml:\d: toolchain 'trunk': .*{message}"
        ):
            toolchain(folder, keys)
        (folder / "aside").rename(part)
    assert toolchain(folder, keys).build_trees


def test_a_half_built_llvm_tree_says_what_it_lacks(llvm, tmp_path):
    add_flang(llvm, llvm / RUNTIMES)
    parts = {
        "*/CMakeCache.txt": "is no configured build tree",
        "*/bin/clang": "only half built: it has no bin/clang",
        "*/bin/clang-linker-wrapper": "it has no bin/clang-linker-wrapper",
        f"*/{RUNTIMES}/offload/libomptarget.so.*": "it has no libomptarget.so",
        f"*/{RUNTIMES}/openmp/runtime/src/omp.h": "it has no omp.h",
        f"*/{RUNTIMES}/openmp/runtime/src/omp_lib.mod": "it has no omp_lib.mod .*name only c and",
    }
    assert_each_is_missed(tmp_path, 'build_tree = "my llvm"', parts)
    (llvm / "bin/clang").write_bytes(b"")
    with pytest.raises(UnusableToolchain, match="bin/clang could not be started"):
        toolchain(tmp_path, 'c = "my llvm/bin/clang"')


def test_a_half_built_gcc_tree_says_what_it_lacks(gcc, tmp_path):
    parts = {
        "host/gcc/xgcc": "it has no gcc/xgcc",
        "host/gcc/cc1plus": "it has no gcc/cc1plus",
        "host/*/libgomp/.libs/libgomp.so.1": "it has no .*/libgomp/.libs/libgomp.so",
        "host/*/libgfortran/.libs": "it has no .*/libgfortran.so",
        "host/*/libstdc++-v3/scripts": "it has no .*/testsuite_flags",
        "nvptx/gcc/mkoffload": "it has no .*/nvptx/gcc/mkoffload",
        "nvptx/nvptx-none/newlib": "it has no .*/newlib/libc.a",
    }
    assert_each_is_missed(tmp_path, 'build_tree = "host"\noffload_trees = ["nvptx"]', parts)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('build_tree = "typo"', "typo is not a folder"),
        ('build_tree = "my llvm"\noffload_trees = ["typo"]', "typo is not a folder"),
        ('c = "clang-22"\noffload_trees = ["my llvm"]', "is no build tree itself"),
        ('build_tree = ""', "'build_tree' is empty"),
    ],
)
def test_a_mistake_in_the_file_is_not_taken_for_a_broken_build(llvm, tmp_path, keys, message):
    with pytest.raises(UsageError, match=message) as error:
        toolchain(tmp_path, keys)
    assert not isinstance(error.value, UnusableToolchain)
