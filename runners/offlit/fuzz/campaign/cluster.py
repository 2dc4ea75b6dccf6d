"""A campaign as a Slurm job array, with one shard in each task, and the report of any shards."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.paths import DEFAULT_WORK_FOLDER
from offlit.base.terminal import say
from offlit.fuzz.campaign import merging
from offlit.fuzz.campaign.command import read_request, typed_options
from offlit.fuzz.campaign.report import report
from offlit.fuzz.state import FILE, Campaign, read_campaign
from offlit.results.shards import ranges
from offlit.slurm.array import CORES, TASK, JobArray, Site

PURPOSE = "fuzz"
_SHARDS = "shards"


def submit(options: argparse.Namespace, site: Site) -> JobArray:
    read_request(options)
    passed_on = {
        **typed_options(options),
        "budget": f"{options.budget}s",
        "workers": CORES,
        "shard": f"{TASK}/{options.shards}",
        "repeat": options.repeat,
        "build-timeout": options.build_timeout,
        "run-timeout": options.run_timeout,
        "workdir": options.workdir if options.workdir != DEFAULT_WORK_FOLDER else None,
    }
    command = [
        *(sys.executable, "-P", "-m", "offlit", "fuzz", "run"),
        str(options.folder.absolute() / _SHARDS / TASK),
        *(f"--{name}={value}" for name, value in passed_on.items() if value is not None),
    ]
    array = JobArray.start(options.folder, PURPOSE, options.shards, command, site)
    print(f"Submitted shards {ranges(array.tasks)} as job {array.jobs[-1]}.", flush=True)
    return array


def resubmit(array: JobArray, changes: Site) -> None:
    """Each shard goes on where it stopped."""
    queued = array.queued()
    shards = _read_shards([array.folder])
    unfinished = merging.unfinished(shards) if shards else array.tasks
    if wanted := [number for number in unfinished if number not in queued]:
        array.submit(wanted, changes)
        print(f"Submitted shards {ranges(wanted)} as job {array.jobs[-1]}.", flush=True)
    else:
        print("No shard needs to be submitted again.", flush=True)


def report_shards(folders: Sequence[Path]) -> int:
    """The reproducers go into the first folder."""
    shards = _read_shards(folders)
    if not shards:
        say("error", f"no shard has begun; see {folders[0] / 'logs'}")
        return 1
    unfinished = merging.unfinished(shards)
    status = report(merging.merged(shards), folders[0])
    if unfinished:
        sys.stdout.flush()
        what = f"shards that are missing, running or cut short: {ranges(unfinished)}"
        is_sharded = any("shard" in each.options for each in shards.values())
        say("error", f"incomplete: {what if is_sharded else 'it is running, or was cut short'}")
    return 1 if unfinished else status


def _read_shards(folders: Sequence[Path]) -> dict[Path, Campaign]:
    found: list[Path] = []
    for folder in folders:
        if (folder / FILE).exists():
            found.append(folder)
        elif (folder / _SHARDS).is_dir() or (folder / "logs").is_dir():
            found += sorted(path.parent for path in folder.glob(f"{_SHARDS}/*/{FILE}"))
        else:
            raise UsageError(f"{folder} holds no campaign: it has no {FILE} and no {_SHARDS}/")
    return {folder.resolve(): read_campaign(folder) for folder in found}
