"""Pads the collapse race of GCC 14.2 to 300 lines, and times `offlit reduce` on it.

usage: reduction.py OFFLIT.TOML [OPTIONS OF offlit reduce]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from offlit.base.paths import CHECKOUT

LINES = 300
# Each has a target region or a loop, and is called, so none is dead code.
PADDING = (
    """static long scaled_sum_{n}(int count) {{
  std::vector<long> values(count, {n});
  long *data = values.data();
  long sum = 0;
#pragma omp target teams distribute parallel for map(to : data[0 : count]) reduction(+ : sum)
  for (int k = 0; k < count; ++k)
    sum += data[k] * k;
  return sum;
}}
""",
    """struct Counter_{n} {{
  long total = {n};
  void add(long value) {{ total += value % 7; }}
}};

static long scaled_sum_{n}(int count) {{
  Counter_{n} counter;
  for (int k = 0; k < count; ++k) {{
    if (k % 3 != 0)
      counter.add(k);
  }}
  return counter.total;
}}
""",
)


def padded_program() -> str:
    race, main = (CHECKOUT / "tests/programs/row_sums.cpp").read_text().split("int main() {\n")
    parts, calls = ["#include <vector>\n" + race], ["int main() {\n"]
    while len("".join([*parts, *calls, main]).splitlines()) < LINES:
        n = len(calls)
        parts.insert(1, PADDING[n % 2].format(n=n) + "\n")
        calls.append(f'  std::printf("part {n}: %ld\\n", scaled_sum_{n}({n + 5}));\n')
    return "".join([*parts, *calls, main])


def main(config: str, *options: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "padded.cpp").write_text(padded_program())
        command = [sys.executable, "-m", "offlit", "reduce", "padded.cpp", *options]
        command += ["--config", str(Path(config).absolute()), "--toolchains=gcc-14", "--opt=O0"]
        started = time.monotonic()
        if status := subprocess.run(command, cwd=folder).returncode:
            return status
        print(Path(folder, "padded.reduced.cpp").read_text())
    print(f"{time.monotonic() - started:.0f} s")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
