"""Every nest of directives, crossed with a copy, a reduction and an atomic, as tests for lit."""

import hashlib
import os
import pickle
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from offlit import lit_front
from offlit.base.errors import UsageError
from offlit.base.locks import lock_any
from offlit.base.terminal import say
from offlit.base.workspace import make_folder
from offlit.base.writing import replacing
from offlit.bugs.expectations import Expectation, hold_against
from offlit.engine.jobs import Job
from offlit.engine.parameters import parse_parameters
from offlit.engine.pipeline import Context, run_job
from offlit.engine.records import Record, expectation_record
from offlit.fuzz.generate import programs
from offlit.fuzz.generate.kernels import Kernel
from offlit.fuzz.generate.loops.generator import plain_kernel
from offlit.fuzz.generate.loops.kernel import Effect
from offlit.fuzz.generate.loops.nests import every_nest
from offlit.fuzz.triage.known_bugs import FILE, known_bugs
from offlit.fuzz.triage.packs import ENVIRONMENT, PackJudge
from offlit.source.languages import Language
from offlit.verdicts.kinds import BUILD_FAULTS, Finding, Outcome, Verdict

EFFECTS = {
    "copy": "OpenMP 5.2, 17.1 (nesting of regions)",
    "reduction": "OpenMP 5.2, 5.5.8 (reduction)",
    "atomic": "OpenMP 5.2, 15.8.4 (atomic)",
}
# Each nest gets the longest loops that keep it small.
_SPANS = (37, 13, 7, 4, 3, 2)
# For each language and configuration.
_PACKS = 11


@cache
def kernels() -> dict[str, Kernel]:
    """By the names of their tests. No atomic may stand in a `loop`, or directly in `teams`."""
    found = {}
    for nest in every_nest():
        folder = "-".join(name.replace(" ", "_") for name in nest)
        trees = (plain_kernel(nest, span) for span in _SPANS)
        plain = next(tree for tree in trees if Kernel(Language.C, tree).conforms)
        for effect in EFFECTS:
            tree = replace(plain, effects=(Effect(effect),))
            if Kernel(Language.C, tree).conforms:
                for language, suffix in programs.SUFFIXES.items():
                    found[f"{folder}/{effect}{suffix}"] = Kernel(language, tree)
    return found


def _test_text(name: str) -> str:
    kernel, path = kernels()[name], Path(name)
    nest = path.parent.name.replace("-", " > ").replace("_", " ")
    header = (
        f"A {path.stem} under: {nest}.".replace("A atomic", "An atomic"),
        "OPENMP: 5.0",
        f"RULE: {EFFECTS[path.stem]}",
        *(f"ENV: {variable}={value}" for variable, value in ENVIRONMENT),
    )
    mark = "!" if kernel.language is Language.FORTRAN else "//"
    return "".join(f"{mark} {line}\n" for line in header) + programs.standalone(kernel)


def configure(config: Any, lit_config: Any, project: Path) -> None:
    """For sweep/lit.cfg.py."""
    try:
        tests = _write_tests(parse_parameters(lit_config.params).work_folder)
    except (UsageError, OSError) as error:
        say("error", str(error))
        raise SystemExit(2) from None
    lit_front.configure(config, lit_config, project, tests=tests, run=run_in_pack)
    config.name = "offlit-sweep"
    config.test_source_root = str(tests / "suites")


def run_in_pack(job: Job, context: Context) -> Record:
    """What is not plainly right in its pack is judged again as the program that it names."""
    is_apart = job.skip_reason or job.expectations or _would_spoil_pack(job, job.test.name)
    job = replace(job, expectations=(*_known(job, job.test.name), *job.expectations))
    if is_apart:
        return run_job(job, context)
    packed = replace(_packed_record(job, context), test=job.test.name)
    if packed.outcome is Outcome.OK:
        return packed
    alone = run_job(job, context)
    # A pack's error says nothing about the compiler.
    if alone.outcome is not Outcome.OK or packed.verdict is Verdict.ERROR:
        return alone
    finding = Finding(Verdict.FLAKY, f"right as a program of its own; in a pack: {packed.message}")
    outcome, known = hold_against(finding, job.expectations)
    return replace(
        packed,
        verdict=finding.verdict,
        outcome=outcome,
        message=finding.message,
        expectation=expectation_record(known) if known else None,
        reproduce="",
    )


def _would_spoil_pack(job: Job, name: str) -> bool:
    return any(entry.verdicts & BUILD_FAULTS for entry in _known(job, name))


def _known(job: Job, name: str) -> Iterator[Expectation]:
    """Traits say where a bug may show, so a pass is no surprise."""
    toolchain = job.target.toolchain
    for bug in known_bugs():
        if bug.shape_in(kernels()[name].traits, toolchain.family.name, toolchain.version):
            yield Expectation(
                FILE.name,
                bug.family,
                frozenset({name}),
                bug.verdicts | {Verdict.PASS},
                f"{bug.title}; see {bug.test}.",
                "observed",
                messages=bug.messages,
            )


def _packed_record(job: Job, context: Context) -> Record:
    """Neighbours lie in different packs, so that lit's workers seldom wait for each other."""
    names = _names_in(job.test.language)
    number = names.index(job.test.name) % _PACKS
    key = hashlib.sha256(ascii((job.configuration, job.test.language, number)).encode())
    memo = context.scratch / f"pack-{key.hexdigest()[:16]}"
    with lock_any([memo.with_suffix(".lock")]):
        if not memo.exists():
            members = [name for name in names[number::_PACKS] if not _would_spoil_pack(job, name)]
            bench = PackJudge(job.target, job.opt, context)
            judged = bench.judge_packed([kernels()[name] for name in members])
            records = {name: pickle.dumps(each) for name, each in zip(members, judged, strict=True)}
            with replacing(memo) as partial:
                partial.write_bytes(pickle.dumps(records))
    # The memo lies in this run's private folder.
    record: Record = pickle.loads(pickle.loads(memo.read_bytes())[job.test.name])
    return record


@cache
def _names_in(language: Language) -> list[str]:
    return sorted(name for name, kernel in kernels().items() if kernel.language is language)


def _write_tests(work_folder: Path) -> Path:
    """They stay there, as the commands that reproduce a failure name them."""
    texts = {name: _test_text(name) for name in kernels()}
    folder = work_folder / "sweep" / hashlib.sha256(ascii(texts).encode()).hexdigest()[:12]
    if folder.is_dir():
        return folder
    make_folder(folder.parent, work_folder)
    draft = Path(tempfile.mkdtemp(dir=folder.parent))
    try:
        for name, text in texts.items():
            path = draft / "suites" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        draft.chmod(0o755)
        os.rename(draft, folder)
    except OSError:
        # Another shard may have been quicker.
        if not folder.is_dir():
            raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder
