import os
from pathlib import Path

import pytest

from offlit.base.writing import replacing, write_atomically

pytestmark = pytest.mark.pure


def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    file, link = tmp_path / "results.json", tmp_path / "latest.json"
    file.touch(0o600)
    link.symlink_to(file)
    write_atomically(link, "new")
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("new", 0o600)
    assert link.is_symlink()


def test_a_failure_leaves_the_old_file_alone(tmp_path):
    def fail():
        with replacing(file) as partial:
            partial.write_text("half")
            raise KeyboardInterrupt

    file = tmp_path / "file"
    file.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        fail()
    assert (os.listdir(tmp_path), file.read_text()) == (["file"], "old")


def test_a_log_behind_a_descriptor_is_added_to(tmp_path):
    with (tmp_path / "log").open("a") as log:
        print("earlier", file=log, flush=True)
        write_atomically(Path(f"/dev/fd/{log.fileno()}"), b"report\n")
        print("later", file=log)
    assert (tmp_path / "log").read_text() == "earlier\nreport\nlater\n"
