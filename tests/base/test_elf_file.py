"""What is read from ELF files, whole and damaged."""

import random
import subprocess

from offlit.base.errors import UsageError
from offlit.bundle.elf import make_relocatable
from offlit.mutation.images import digest_of_programs


def link(path, *flags, status=0):
    source = f"int zeros[9]; int main(void) {{ return {status}; }}"
    subprocess.run(["gcc-12", "-xc", "-", "-o", path, *flags], input=source.encode(), check=True)
    return path


def test_an_rpath_becomes_a_runpath(tmp_path):
    program = link(tmp_path / "program", "-Wl,--disable-new-dtags,-rpath,/my/libraries")
    linkage = make_relocatable(program)
    assert (linkage.needed, linkage.search_paths) == (("libc.so.6",), ("/my/libraries",))
    assert linkage.glibc > (2,)
    listing = subprocess.check_output(["readelf", "-d", program], text=True)
    assert ("(RUNPATH)" in listing, "(RPATH)" in listing) == (True, False)


def test_only_what_is_loaded_tells_programs_apart(tmp_path):
    first, stripped = link(tmp_path / "first"), link(tmp_path / "stripped", "-s")
    other = link(tmp_path / "other", status=1)
    assert digest_of_programs([first]) == digest_of_programs([stripped])
    assert digest_of_programs([first]) != digest_of_programs([other])


def test_a_damaged_program_is_refused_or_read_but_never_a_traceback(tmp_path):
    path = link(tmp_path / "program")
    whole, dice, refusals = path.read_bytes(), random.Random(1), []
    images = [whole[:size] for size in (0, 5, 63, 200, len(whole) - 100)]
    for _ in range(60):
        # The headers are at either end.
        place = dice.randrange(-2000, 900) % len(whole)
        images.append(whole[:place] + dice.randbytes(8) + whole[place + 8 :])
    for image in images:
        path.write_bytes(image)
        assert digest_of_programs([path])
        try:
            make_relocatable(path)
        except UsageError as error:
            refusals.append(str(error))
    assert len(refusals) >= 4
    assert all("cannot be bundled" in each for each in refusals)
