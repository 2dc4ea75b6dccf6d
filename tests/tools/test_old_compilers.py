"""What must build with the C++ library of RHEL 8, and what must say that it cannot."""

import os
import subprocess

from offlit.base.paths import SERIAL_STUBS
from support import CHECKOUT

OLD_LIBRARY = CHECKOUT / "tests/fixtures/old_library.h"


def test_the_serial_stubs_build():
    options = ("-std=c++17", "-fsyntax-only", "-include", OLD_LIBRARY)
    subprocess.run(["g++-12", *options, SERIAL_STUBS], check=True)


def test_only_the_simulator_asks_for_a_newer_compiler(tmp_path):
    env = os.environ | {"CXX": "g++-12", "CXXFLAGS": f'-include "{OLD_LIBRARY}"'}
    options = ("-DBUILD_TESTING=OFF", "-DCMAKE_BUILD_TYPE=None")
    subprocess.run(["cmake", "-S", CHECKOUT, "-B", tmp_path, *options], env=env, check=True)
    build = ("cmake", "--build", tmp_path, "--target")
    subprocess.run([*build, "offlit-probe", "offlit-tracer"], check=True)
    refusal = subprocess.run([*build, "offlit-sim"], capture_output=True, text=True)
    assert refusal.returncode != 0
    assert "the simulator needs GCC 11 or later" in refusal.stdout
    assert "Building CXX" not in refusal.stdout
