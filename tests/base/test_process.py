import time

import pytest

from offlit.base import process
from offlit.base.process import Command
from offlit.portable.supervision import Ending
from offlit.results.journal import Journal

pytestmark = pytest.mark.pure


def shell(script, directory):
    return Command(("sh", "-c", script), directory)


@pytest.mark.parametrize("script", ["yes", "yes >&2"])
def test_endless_output_is_stopped(tmp_path, script):
    result = process.run(shell(script, tmp_path), 300)
    assert result.ending is Ending.FLOODED
    assert len(result.stdout + result.stderr) < 2 * process.OUTPUT_LIMIT


def test_a_launch_record_is_outside_the_output_limit_and_not_kept(tmp_path):
    size, chunks = 3 * process.OUTPUT_LIMIT, []
    script = f"yes | head -c {size} >&2; echo end >&2"
    result = process.run(shell(script, tmp_path), 300, lambda chunk: chunks.append(len(chunk)))
    assert (result.succeeded, sum(chunks)) == (True, size + 4)
    assert result.stderr.endswith(b"end\n")
    assert len(result.stderr) < 100_000


def test_a_program_that_closes_its_output_still_has_a_time_limit(tmp_path):
    assert process.run(shell("exec >&- 2>&-; sleep 600", tmp_path), 0.2).ending is Ending.TIMED_OUT


def test_time_in_which_the_runner_was_suspended_does_not_count(tmp_path):
    script = "echo >&2; sleep 0.2; echo done"
    result = process.run(shell(script, tmp_path), 2, lambda chunk: time.sleep(2.5))
    assert (result.succeeded, result.stdout) == (True, b"done\n")


def test_a_missing_program_is_an_answer(tmp_path):
    assert process.run(Command(("./absent",), tmp_path), 1).ending is Ending.NOT_STARTED


def test_a_journal_line_cut_short_is_dropped(tmp_path):
    (tmp_path / "journal-1.jsonl").write_text('{"test": "a.c", "toolch')
    assert Journal(tmp_path).read() == []
