"""The runner and the simulator each compute occupancy, and must agree."""

import itertools
import json
import sys

import pytest

from offlit.discovery.simulator import simulated_device
from offlit.launches.occupancy import Multiprocessor, occupancy
from offlit_command import run_in
from support import CHECKOUT

# A process of its own, as the simulator reads its profile once.
ASK_THE_DRIVER = """
import json, sys
from ctypes import CDLL, byref, c_int, c_size_t, c_void_p

cuda = CDLL(sys.argv[1])
context, module, kernel, blocks = c_void_p(), c_void_p(), c_void_p(), c_int()
ptx = b".version 6.0\\n.target sm_50\\n.address_size 64\\n.visible .entry e() { ret; }\\n"
assert cuda.cuInit(0) == cuda.cuCtxCreate_v2(byref(context), 0, 0) == 0
assert cuda.cuModuleLoadData(byref(module), ptx) == 0
assert cuda.cuModuleGetFunction(byref(kernel), module, b"e") == 0
for threads, shared in json.loads(sys.argv[2]):
    ask = cuda.cuOccupancyMaxActiveBlocksPerMultiprocessor
    assert ask(byref(blocks), kernel, threads, c_size_t(shared)) == 0
    print(blocks.value)
"""
# Among the sizes are some that fit once more unless they are rounded up to their unit.
SHAPES = list(itertools.product((1, 32, 33, 64, 200, 256), (0, 1, 5000, 9217, 9300, 21800, 49152)))


@pytest.mark.parametrize("registers", [24, 66, 151, 255])
@pytest.mark.parametrize(
    "sm",
    [
        Multiprocessor(60, 2048, 32, 65536, 65536),
        Multiprocessor(75, 1024, 16, 65536, 65536),
        Multiprocessor(86, 1536, 16, 65536, 102400, reserved_shared_bytes=1024),
        Multiprocessor(90, 2048, 32, 65536, 233472, reserved_shared_bytes=1024),
    ],
    ids=lambda sm: f"sm_{sm.capability}",
)
def test_as_many_blocks_fit_on_the_simulator_as_the_runner_computes(sm, registers, tmp_path):
    profile = tmp_path / "profile.toml"
    profile.write_text(
        f'cuda_version = "12.6"\n[[gpu]]\nname = "GPU"\nsm_count = 1\n'
        f'compute_capability = "{sm.capability / 10}"\nregisters_per_thread = {registers}\n'
        f"max_threads_per_sm = {sm.threads}\nmax_blocks_per_sm = {sm.blocks}\n"
        f"registers_per_sm = {sm.registers}\nshared_memory_per_sm = {sm.shared_bytes}\n"
    )
    device = simulated_device("sim", str(profile), CHECKOUT / "build")
    driver = f"{device.library_folder}/libcuda.so.1"
    argv = (sys.executable, "-c", ASK_THE_DRIVER, driver, json.dumps(SHAPES))
    answers = run_in(tmp_path, *argv, env=device.env).stdout.split()
    computed = [occupancy(sm, threads, registers, shared) for threads, shared in SHAPES]
    assert answers == [str(each.blocks_per_sm) for each in computed]
