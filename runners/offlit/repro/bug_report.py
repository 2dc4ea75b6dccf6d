"""`--markdown`: a report that is ready for a bug tracker."""

import os
import platform
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from offlit import __version__
from offlit.base.document import Block, Code, Heading, Paragraph, Rows, as_markdown
from offlit.base.process import Command
from offlit.base.versions import format_version
from offlit.engine import command_lines
from offlit.engine.jobs import Job
from offlit.engine.judge import excerpt
from offlit.engine.privacy.identity import Privacy
from offlit.engine.privacy.shell_values import ShellValues
from offlit.engine.products.streams import STDOUT
from offlit.repro.account import Account, alike_failures, what_happened
from offlit.repro.session import Session
from offlit.repro.sources import Files
from offlit.repro.trials import Trial
from offlit.suite.header import Test
from offlit.toolchains.devices import Kind
from offlit.toolchains.toolchain import Target
from offlit.verdicts.kinds import Verdict

# GitHub takes 65,536 characters in all.
_MOST_SOURCE = 40_000
_MOST_INPUT = 2_000
_FENCE_LANGUAGES = {"c": "c", "cxx": "cpp", "fortran": "fortran"}


def bug_report(session: Session, account: Account) -> str:
    files, trials = session.submission.files, account.findings.trials
    root = _common_folder(files)
    folders = [root, session.context.scratch, *(trial.directory for trial in trials)]
    values = ShellValues(target.toolchain.settings for target in session.run.selection.targets)
    privacy = Privacy(folders, values)
    blocks = [
        Heading(f"{session.submission.test.name}: OpenMP offload results"),
        *account.verdicts(),
        *account.conclusions(),
        *_failures(account, privacy),
        *_oracle(session.submission.test, trials),
        *account.launch_blocks(),
        *_environment(session),
        *_sources(session, privacy),
        Paragraph(f"Made by offlit {__version__}."),
    ]
    return as_markdown(blocks, privacy.clean)


def _failures(account: Account, privacy: Privacy) -> Iterator[Block]:
    findings = account.findings
    groups = [g for g in alike_failures(findings.trials) if g[0].verdict is not Verdict.SKIPPED]
    for trials in groups or [findings.trials[:1]]:
        trial, record = trials[0], trials[0].record
        yield Heading(f"{record.verdict}: {', '.join(each.name for each in trials)}")
        yield Code("\n".join(_commands(trial, privacy)), "sh")
        if trial.job.target.toolchain.settings.wrap:
            yield Paragraph("These ran inside a container.")
        yield from what_happened(record)
        oracle = findings.oracles.get(record.toolchain)
        expected = oracle.right.stdout if oracle else b""
        if expected and trial.failures and STDOUT in trial.wrong:
            for title, output in (("Expected output:", expected), ("Actual output:", trial.output)):
                yield Paragraph(title)
                yield Code(excerpt(output.decode(errors="backslashreplace")))


def _oracle(test: Test, trials: Sequence[Trial]) -> Iterator[Block]:
    """A reader who runs the commands must know what to compare."""
    tolerance = test.tolerance
    is_serial = all(trial.job.test.uses_reference for trial in trials)
    rules = {
        "the exit status alone counts": test.checks_itself,
        "the expected output was given by hand": test.expected_output is not None,
        "the expected output, files and status are those of a build without OpenMP": is_serial,
        f"real numbers may differ by {tolerance.relative:g} of their value": tolerance.relative,
        f"real numbers may differ by {tolerance.absolute:g}": tolerance.absolute,
        f"{test.host_executions} executions may happen on the host": test.host_executions,
        **{f"the file {each} is left out": True for each in test.ignored_files},
        "lines may come in any order": test.any_line_order,
        **{f"lines that match {each.pattern} are left out": True for each in test.ignored_lines},
    }
    if held := [rule for rule, holds in rules.items() if holds]:
        yield Paragraph(f"How it was judged: {'; '.join(held)}.")


def _commands(trial: Trial, privacy: Privacy) -> Iterator[str]:
    """Without the site's containers, launchers and settings, which mean nothing elsewhere."""
    job = _without_site(trial.job)
    target, test = job.target, job.test
    yield from _lines(command_lines.build_for_device(target, test, job.opt, Path()), {}, privacy)
    if not trial.record.runs:
        return
    device, family = trial.job.target.device, target.toolchain.family
    steering = ("OMP_", *family.stray_prefixes)
    configured = {n: v for n, v in target.toolchain.settings.env.items() if n.startswith(steering)}
    env = {
        **command_lines.run_defaults(target, test),
        **privacy.values.hide_in_env(configured),
        **dict(test.env),
    }
    run = replace(command_lines.run_on_device(target, test, Path(), 0, recorded=False), after=None)
    if device.kind is Kind.SIM:
        profile = device.name.partition(":")[2]
        simulator = ("offlit", "sim", *(("--profile", profile) if profile else ()))
        run = replace(run, argv=(*simulator, "--seed", str(trial.record.seed), "--", *run.argv))
    yield from _lines(run, env, privacy)


def _without_site(job: Job) -> Job:
    toolchain = job.target.toolchain
    settings = replace(toolchain.settings, wrap=(), run_prefix=())
    device = replace(job.target.device, launcher=None)
    target = replace(job.target, toolchain=replace(toolchain, settings=settings), device=device)
    return replace(job, target=target)


def _lines(command: Command, env: Mapping[str, str], privacy: Privacy) -> Iterator[str]:
    if command.after:
        yield from _lines(command.after, env, privacy)

    def word(text: str) -> str:
        cleaned, quote = privacy.clean(text), privacy.values.quote
        # The shell must still see the tilde.
        return f"~/{quote(cleaned[2:])}" if cleaned[:2] == "~/" else quote(cleaned)

    stdin = ["<", shlex.quote(privacy.clean(command.stdin.name))] if command.stdin else []
    settings = [f"{name}={word(value)}" for name, value in env.items()]
    yield " ".join([*settings, *map(word, command.argv), *stdin])


def _environment(session: Session) -> Iterator[Block]:
    system = f"{platform.system()} {platform.release()}, {platform.machine()}"
    with suppress(OSError):
        system = f"{platform.freedesktop_os_release()['PRETTY_NAME']}, {system}"
    rows = {"system": system}
    languages = set(session.submission.test.languages)
    for target in session.run.selection.targets:
        toolchain = target.toolchain
        compilers = [
            toolchain.compilers[each] for each in sorted(languages & {*toolchain.compilers})
        ]
        rows[toolchain.name] = "; ".join(
            [*(compiler.banner.partition("\n")[0] for compiler in compilers), *_runtime(target)]
        )
    for target in session.run.selection.targets:
        driver = target.device.attributes.get("driver")
        release = driver.get("version") if isinstance(driver, Mapping) else None
        is_real = release and target.device.kind is Kind.CUDA
        rows[target.device.name] = target.device.description + (f" ({release})" if is_real else "")
    yield Heading("Versions")
    yield Rows([("part", "version"), *rows.items()])


def _runtime(target: Target) -> list[str]:
    runtime = target.runtime
    if runtime is None:
        return []
    return [f"{os.path.basename(runtime.path)} {format_version(runtime.version)}"]


def _sources(session: Session, privacy: Privacy) -> Iterator[Block]:
    files, test = session.submission.files, session.submission.test
    root = _common_folder(files)
    languages = {source.path: source.language for source in files.sources}
    room = _MOST_SOURCE
    for path, text in files.texts.items():
        yield Heading(str(path.relative_to(root)))
        if len(text) > room:
            yield Paragraph("Too long for a report: attach it, or shorten it with offlit reduce.")
            continue
        room -= len(text)
        language = languages.get(path, test.language)
        yield Code(privacy.clean_source(text, language), _FENCE_LANGUAGES[language])
    invocation = test.invocation
    inputs = {
        **invocation.data,
        **({invocation.stdin.name: invocation.stdin} if invocation.stdin else {}),
    }
    for name, path in inputs.items():
        yield Heading(name)
        if path.is_file() and path.stat().st_size <= _MOST_INPUT:
            yield Code(path.read_text(errors="backslashreplace"))
        else:
            yield Paragraph("Too large for a report: attach it.")


def _common_folder(files: Files) -> Path:
    return Path(os.path.commonpath([path.parent for path in files.texts]))
