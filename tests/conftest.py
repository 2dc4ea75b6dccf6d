import os
import subprocess

import pytest

from offlit.base import checkouts
from offlit.toolchains.unpacked import toolchains_folder, with_unpacked
from repro_support import Judge
from support import CHECKOUT, Project

if mismatch := checkouts.mismatch(CHECKOUT):
    raise pytest.UsageError(mismatch)
# Tests start clang-22 by name, and some give offlit another home.
os.environ["OFFLIT_TOOLCHAINS"] = str(toolchains_folder())
os.environ["PATH"] = os.pathsep.join(with_unpacked(os.get_exec_path()))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="session")
def mock_driver(tmp_path_factory):
    """The environment in which the probe finds two GPUs that can run nothing."""
    folder = tmp_path_factory.mktemp("mock-driver")
    source = CHECKOUT / "tests" / "native" / "mock_cuda.cpp"
    subprocess.run(["c++", "-shared", "-fPIC", source, "-o", folder / "libcuda.so.1"], check=True)
    return {"LD_LIBRARY_PATH": str(folder)}


@pytest.fixture
def no_gpu(mock_driver):
    """The tests must give the same answers on a machine that has a GPU."""
    return mock_driver | {"MOCK_CUDA_GPUS": "0", "ROCR_VISIBLE_DEVICES": ""}


@pytest.fixture(scope="session")
def judge(tmp_path_factory):
    return Judge(tmp_path_factory.mktemp("judged"))
