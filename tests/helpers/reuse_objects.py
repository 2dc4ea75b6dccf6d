"""A compiler launcher for CMake that copies an object which the checkout has compiled already.

The simulator takes minutes to compile, and the tests of installing build it several times, from
copies of the checkout in folders that pip names. Only the same command on the same file is reused.
"""

import json
import os
import shutil
import sys

TABLE = "OFFLIT_TEST_OBJECTS"
_OUTPUT_OPTIONS = ("-o", "-MT", "-MF")


def key(argv):
    """The command, less the compiler's name, its outputs and the place of the sources."""
    root = argv[-1].rpartition("/tools/")[0]
    words = (
        word.replace(root, "")
        for before, word in zip(argv, argv[1:], strict=False)  # noqa: RUF007
        if word not in (*_OUTPUT_OPTIONS, "-MD") and before not in _OUTPUT_OPTIONS
    )
    return " ".join(words)


if __name__ == "__main__":
    command = sys.argv[1:]
    with open(os.environ[TABLE]) as file:
        compiled = json.load(file).get(key(command))
    if not compiled:
        os.execvp(command[0], command)
    shutil.copyfile(compiled, command[command.index("-o") + 1])
