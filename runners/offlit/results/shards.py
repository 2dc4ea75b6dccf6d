"""Says which part of which run a shard is, so that only the shards of one run are merged."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import groupby

from offlit import __version__
from offlit.engine.jobs import Job
from offlit.engine.parameters import Parameters
from offlit.toolchains.toolchain import Target

MAX_SHARDS = 100_000
_FOLDERS = re.compile(r"/.*/")


def fingerprint(jobs: Sequence[Job], parameters: Parameters) -> dict[str, str]:
    """Of all the jobs of a run, in the order in which they are dealt out.

    Folders and serial numbers are left out: they differ between the machines of one run.
    """
    targets = {(job.target.toolchain.name, job.target.device.name): job.target for job in jobs}
    limits = parameters.limits
    aspects = {
        "run_id": parameters.run_id,
        "offlit": __version__,
        "parameters": [
            parameters.repeat,
            parameters.seed,
            parameters.allow_unexpected_pass,
            float(limits.build_seconds),
            float(limits.run_seconds),
        ],
        "toolchains": {" ".join(pair): _toolchain(target) for pair, target in targets.items()},
        "devices": {" ".join(pair): _device(target) for pair, target in targets.items()},
        "tests": {job.test.name: job.test.text for job in jobs},
        "expectations": {
            job.name: [[sorted(entry.verdicts), entry.messages] for entry in job.expectations]
            for job in jobs
            if job.expectations
        },
        "jobs": [[job.name, bool(job.skip_reason)] for job in jobs],
    }
    return {
        name: hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]
        for name, facts in aspects.items()
    }


def ranges(numbers: Iterable[int]) -> str:
    """As in 1-3,7, which Slurm reads too."""
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    spans = [[number for _, number in run] for _, run in runs]
    return ",".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _toolchain(target: Target) -> Mapping[str, object]:
    toolchain, settings = target.toolchain, target.toolchain.settings
    flags = {name: words for name, words in asdict(settings).items() if name.endswith("_flags")}
    flags |= {"flags": settings.flags, **flags.pop("language_flags")}
    return {
        "version": toolchain.version,
        "runtime": target.runtime and target.runtime.version,
        "banners": {
            language: compiler.banner.partition("\n")[0]
            for language, compiler in toolchain.compilers.items()
        },
        "flags": {name: [_FOLDERS.sub("", w) for w in words] for name, words in flags.items()},
    }


def _device(target: Target) -> list[object]:
    return [
        target.device.description,
        target.device.attributes.get("profile"),
        target.offload.arch,
        sorted(target.features),
        target.has_launch_record,
    ]
