"""A root that holds Python, its standard library and glibc, and has no network."""

import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

PYTHON = os.path.realpath(sys.executable)
_COMPILER_RUNTIMES = re.compile(r"lib(gomp|gfortran|quadmath|stdc\+\+|gcc_s|atomic|omp|LLVM)")


def bare_root(folder):
    """The words that run a command there. Only `folder` comes along, as /job."""
    stdlib = Path(sysconfig.get_path("stdlib"))
    modules = stdlib.glob("lib-dynload/*.so")
    listing = subprocess.run(["ldd", PYTHON, *modules], capture_output=True, text=True).stdout
    libraries = set(re.findall(r"(/\S+) \(0x", listing))
    words = ["bwrap", "--unshare-all", "--die-with-parent", "--clearenv", "--dev", "/dev"]
    words += ["--proc", "/proc", "--tmpfs", "/tmp", "--bind", folder, "/job", "--chdir", "/job"]
    for path in (PYTHON, stdlib, *(p for p in libraries if not _COMPILER_RUNTIMES.search(p))):
        words += ["--ro-bind", path, path]
    if (stdlib / "site-packages").is_dir():
        words += ["--tmpfs", stdlib / "site-packages"]
    return words
