"""Makes the results file of a run from the journal that it left."""

from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.outputs import RESULTS, check_outputs
from offlit.portable import MALFORMED
from offlit.results.ending import conclude
from offlit.results.journal import Journal
from offlit.results.write import write_results


def recover(folder: Path, results: Path) -> int:
    """Returns the run's exit status. Raises UsageError."""
    journal = Journal(folder)
    check_outputs([(results, RESULTS)], journal.files())
    try:
        notes, records = journal.read_notes(), journal.read()
    except MALFORMED as error:
        raise UsageError(f"the journal in {folder} is damaged: {error!r}") from None
    if "format" not in notes:
        raise UsageError(f"{folder} holds no journal of a run")
    finished = datetime.fromtimestamp(max(path.stat().st_mtime for path in journal.files()), UTC)
    run = {record.test for record in records}
    from_records = {
        "finished": finished.isoformat(timespec="seconds"),
        "tests": {name: test for name, test in notes["tests"].items() if name in run},
        "results": list(map(asdict, records)),
    }
    write_results(results, notes | from_records)
    gap = None if notes["complete"] else "incomplete: the run did not finish all its jobs"
    return conclude(records, results, notes["parameters"], gap)
