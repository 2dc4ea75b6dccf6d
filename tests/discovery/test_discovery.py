import shutil

import pytest

from offlit.discovery.amd import find_amd_gpus
from offlit.discovery.nvidia import usm_obstacles
from offlit.discovery.toolchains import find_toolchains
from offlit.engine.filecheck import find_filecheck
from offlit.source.languages import Language
from offlit.toolchains.config import read_config


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def test_compilers_on_the_path_are_grouped_by_their_banners(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    script(first / "clang-19", "echo clang version 19.1.7")
    script(first / "clang++", "echo clang version 20.1.0")
    script(first / "flang-new-19", "echo flang-new version 19.1.7")
    script(first / "gcc-ar-12", "exit 1")
    script(first / "gcc-9", "echo broken; exit 1")
    (first / "clang").symlink_to("clang-19")
    script(second / "clang++", "echo clang version 19.1.7")
    script(second / "clang", "echo clang version 19.0.0git")
    script(second / "flang", "echo Arm flang version 22.0.0")
    folders = [str(first), str(tmp_path / "absent"), str(second)]
    toolchains, notices = find_toolchains([], {}, folders, tmp_path)
    assert [toolchain.name for toolchain in toolchains] == ["clang-19", "clang-19.0.0", "clang-20"]
    assert {language: each.path for language, each in toolchains[0].compilers.items()} == {
        Language.C: str(first / "clang-19"),
        Language.CXX: str(second / "clang++"),
        Language.FORTRAN: str(first / "flang-new-19"),
    }
    assert [notice.split()[0] for notice in notices] == [
        str(first / "gcc-9"),
        str(second / "flang"),
    ]


@pytest.fixture
def unpacked(tmp_path, monkeypatch):
    """A GCC in the cache folder, of the very version that the system has."""
    monkeypatch.delenv("OFFLIT_TOOLCHAINS")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "my cache"))
    monkeypatch.setenv("PATH", "/usr/bin")
    path = tmp_path / "my cache/offlit/toolchains/system-gcc/programs/gcc-12"
    script(path, 'exec /usr/bin/gcc-12 "$@"')
    return path


def c_compiler(name, configured, folders, scratch):
    (toolchain,), _ = find_toolchains([name], configured, folders, scratch)
    return toolchain.compilers[Language.C].path


def test_an_unpacked_compiler_beats_the_systems_but_not_the_users(unpacked, tmp_path):
    assert c_compiler("gcc-12", {}, ["/usr/local/bin", "/bin"], tmp_path) == str(unpacked)
    own = tmp_path / "own/gcc-12"
    script(own, 'exec /usr/bin/gcc-12 "$@"')
    assert c_compiler("gcc-12", {}, [str(own.parent), "/usr/bin"], tmp_path) == str(own)


def test_a_name_in_offlit_toml_leads_to_it_unless_the_toolchain_looks_elsewhere(unpacked, tmp_path):
    config = tmp_path / "offlit.toml"
    for keys, path in {
        "": str(unpacked),
        'wrap = ["env"]': "gcc-12",
        'env = { PATH = "/usr/bin" }': "gcc-12",
    }.items():
        config.write_text(f'[toolchains.mine]\nc = "gcc-12"\n{keys}')
        assert c_compiler("mine", read_config(config), [], tmp_path) == path


def test_an_unpacked_filecheck_is_found(unpacked):
    filecheck = unpacked.with_name("FileCheck")
    script(filecheck, "true")
    assert find_filecheck(None) == find_filecheck("FileCheck") == str(filecheck)


def test_pypis_filecheck_serves_where_llvms_is_absent(monkeypatch, tmp_path):
    llvm = shutil.which("FileCheck-22")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_filecheck(None).endswith("/filecheck")
    (tmp_path / "FileCheck-22").symlink_to(llvm)
    assert find_filecheck(None) == str(tmp_path / "FileCheck-22")


def test_amd_gpus_come_from_the_kernels_topology(tmp_path, monkeypatch):
    for node, version in {"0": 0, "2": 90010, "10": 110000}.items():
        (tmp_path / node).mkdir()
        (tmp_path / node / "properties").write_text(f"gfx_target_version {version}\n")
    monkeypatch.delenv("ROCR_VISIBLE_DEVICES", raising=False)
    assert [gpu.arch for gpu in find_amd_gpus(tmp_path).numbered] == ["gfx90a", "gfx1100"]
    monkeypatch.setenv("ROCR_VISIBLE_DEVICES", "1")
    (gpu,) = find_amd_gpus(tmp_path).numbered
    assert (gpu.name, gpu.arch, gpu.env["ROCR_VISIBLE_DEVICES"]) == ("amd:0", "gfx1100", "1")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"linux": (6, 1, 23)}, "this is 6.1.23"),
        ({"linux": (6, 2, 10)}, "this is 6.2.10"),
        ({"compute_capability": "7.0"}, "compute capability 7.5"),
        ({"version": "530.30.02"}, "this is 530.30.02"),
        ({"version": None, "cuda_version": "12.1"}, "this is for CUDA 12.1"),
        ({"open_kernel_modules": False}, "the proprietary ones are loaded"),
        ({"linux": (6, 1, 24)}, "every documented condition of HMM holds"),
        ({"linux": (6, 3)}, "every documented condition of HMM holds"),
    ],
)
def test_only_the_unmet_condition_of_usm_is_named(change, cause):
    facts = {
        "pageable_memory_access": False,
        "managed_memory": True,
        "compute_capability": "7.5",
        "version": "535.54.03",
        "cuda_version": "12.2",
        "open_kernel_modules": True,
        "linux": (6, 2, 11),
    } | change
    _, named = usm_obstacles(facts, facts, facts["linux"])
    assert cause in named
    assert usm_obstacles(facts | {"pageable_memory_access": True}, facts, facts["linux"]) == ()
