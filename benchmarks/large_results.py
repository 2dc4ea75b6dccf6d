"""The CPU time and peak memory of `offlit compare`, `report --html` and `merge` on large results.

The files repeat the records of a real run under new test names, so they are as bulky as real ones.
Their verdicts mean nothing. 500,000 results need about 8 GB of disk, and as much memory.
"""

import argparse
import json
import os
import random
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from offlit.base.paths import CHECKOUT

SAMPLE = CHECKOUT / "tests" / "fixtures" / "results-format-1.json"
TARGET_RESULTS, TARGET_SECONDS, TARGET_MEGABYTES = 50_000, 5, 1000
LEVELS = ("O0", "O2")
TESTS_IN_AN_AREA = 50
# The share of the jobs that get another test's verdict in the new file.
CHANGED = 0.05
# How much faster than the results a cost may grow, and still count as linear.
LINEAR_SLACK = 1.3
SHARDS = 8
# The most that a merge may cost, as a multiple of a comparison.
MERGE_LIMIT = 2

Json = dict[str, Any]


def jobs(sample: Json, count: int) -> Iterator[tuple[str, Json, str]]:
    """Each job's test name, the real record that it repeats, and its level."""
    by_test = defaultdict(list)
    for record in sample["results"]:
        if record["opt"] == sample["results"][0]["opt"]:
            by_test[record["test"]].append(record)
    originals = sorted(by_test)
    made = number = 0
    while True:
        original = Path(originals[number % len(originals)])
        name = f"area_{number // TESTS_IN_AN_AREA}/{original.stem}_{number}{original.suffix}"
        number += 1
        for record in by_test[str(original)]:
            for level in LEVELS:
                yield name, record, level
                if (made := made + 1) == count:
                    return


def write_file(path: Path, sample: Json, count: int, changed: float, shard: int = 0) -> None:
    """Streams, as a child's peak memory starts from its parent's."""
    chance = random.Random(1)
    texts = {
        id(record): json.dumps(record, indent=1).replace("\n", "\n  ")
        for record in sample["results"]
    }
    by_target = defaultdict(list)
    for record in sample["results"]:
        by_target[record["toolchain"], record["device"]].append(record)
    tests = {}
    with path.open("w") as file:
        header = {key: value for key, value in sample.items() if key not in ("tests", "results")}
        share = range(shard - 1, count, SHARDS) if shard else range(count)
        if shard:
            header["shard"] = {"number": shard, "count": SHARDS, "jobs": len(share)}
            header["shard"]["fingerprint"] = {"run_id": "benchmark"}
        file.write(json.dumps(header, indent=1).removesuffix("\n}") + ',\n "results": [')
        for number, (name, record, level) in enumerate(jobs(sample, count)):
            if number not in share:
                continue
            tests[name] = sample["tests"][record["test"]]
            if chance.random() < changed:
                record = chance.choice(by_target[record["toolchain"], record["device"]])
            text = texts[id(record)].replace(record["test"], name)
            text = text.replace(f'"opt": "{record["opt"]}"', f'"opt": "{level}"')
            # Each job has a folder of its own, which keeps the records from compressing too well.
            for step in record["steps"][:1]:
                text = text.replace(Path(step["directory"]).name, chance.randbytes(6).hex())
            file.write(f"{',' if number > share.start else ''}\n  {text}")
        file.write('\n ],\n "tests": ')
        json.dump(tests, file, indent=1)
        file.write("\n}\n")


def measure(arguments: Sequence[str], status: int) -> tuple[float, float]:
    """CPU seconds and peak resident megabytes of one offlit command, start-up included."""
    discard_output = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    argv = [sys.executable, "-m", "offlit", *arguments]
    child = os.posix_spawn(sys.executable, argv, os.environ, file_actions=discard_output)
    _, ending, usage = os.wait4(child, 0)
    seconds = usage.ru_utime + usage.ru_stime
    if not 0 <= os.waitstatus_to_exitcode(ending) <= status:
        sys.exit(f"offlit {' '.join(arguments)} failed")
    return seconds, usage.ru_maxrss * 1024 / 1e6


def measure_size(
    sample: Json, count: int, rounds: int, folder: Path | None
) -> dict[str, tuple[float, float]]:
    with tempfile.TemporaryDirectory(dir=folder) as work:
        old, new, page = (str(Path(work) / name) for name in ("old.json", "new.json", "page.html"))
        write_file(Path(old), sample, count, 0)
        write_file(Path(new), sample, count, CHANGED)
        shards, merged = Path(work, "shards"), f"{work}/merged.json"
        shards.mkdir()
        for shard in range(1, SHARDS + 1):
            write_file(shards / f"{shard}.json", sample, count, 0, shard)
        print(f"{count} results, in files of {os.path.getsize(old) / 1e6:.0f} MB", flush=True)
        commands = {
            "compare": (["compare", old, new], 1),
            "compare --format json": (["compare", old, new, "--format", "json"], 1),
            "report --html": (["report", new, "--html", page], 1),
            "merge": (["merge", str(shards), "--results", merged], 1),
            "merge --junit": (
                ["merge", str(shards), "--results", merged, f"--junit={work}/xml"],
                1,
            ),
        }
        figures = {}
        for name, (arguments, status) in commands.items():
            times, sizes = zip(*(measure(arguments, status) for _ in range(rounds)), strict=True)
            figures[name] = seconds, megabytes = statistics.median(times), max(sizes)
            print(f"  {name:<22} {seconds:6.2f} s {megabytes:6.0f} MB", flush=True)
        print(f"  the page has {os.path.getsize(page) / 1e6:.1f} MB")
    return figures


def merges_over_the_limit(figures: dict[str, tuple[float, float]]) -> list[str]:
    misses = []
    for name in (each for each in figures if each.startswith("merge")):
        ratios = [own / other for own, other in zip(figures[name], figures["compare"], strict=True)]
        print(f"  {name:<22} {ratios[0]:6.2f} x compare's time {ratios[1]:6.2f} x its memory")
        if max(ratios) > MERGE_LIMIT:
            misses.append(f"{name} costs more than {MERGE_LIMIT} times as much as compare")
    return misses


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=TARGET_RESULTS, help="the smaller size")
    parser.add_argument("--times", type=int, default=10, help="the larger is this much; 1: skip")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--sample", type=Path, default=SAMPLE, help="the real run to repeat")
    parser.add_argument("--folder", type=Path, help="where to keep the files meanwhile")
    options = parser.parse_args()
    if min(options.results, options.times, options.rounds) < 1:
        parser.error("the numbers must be 1 or more")
    sample = json.loads(options.sample.read_text())
    small = measure_size(sample, options.results, options.rounds, options.folder)
    misses = [
        f"{name} needs more than {TARGET_SECONDS} s or {TARGET_MEGABYTES} MB"
        for name, (seconds, megabytes) in small.items()
        if options.results <= TARGET_RESULTS
        and not name.startswith("merge")
        and (seconds >= TARGET_SECONDS or megabytes >= TARGET_MEGABYTES)
    ]
    misses += merges_over_the_limit(small)
    if options.times > 1:
        large = measure_size(
            sample, options.results * options.times, options.rounds, options.folder
        )
        misses += merges_over_the_limit(large)
        print(f"growth, for {options.times} times the results")
        for name in small:
            growth = [
                after / before for before, after in zip(small[name], large[name], strict=True)
            ]
            print(f"  {name:<22} {growth[0]:6.1f} x in time {growth[1]:6.1f} x in memory")
            if max(growth) > options.times * LINEAR_SLACK:
                misses.append(f"{name} grows faster than the results")
    print("\n".join(misses) or "every target that was measured is met")
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
