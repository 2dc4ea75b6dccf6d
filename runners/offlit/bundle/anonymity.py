"""Takes out of a bundle what names its maker, and refuses what cannot work without it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from offlit.base.errors import UsageError
from offlit.base.paths import CHECKOUT
from offlit.base.process import Completed
from offlit.bugs.expectations import Expectation
from offlit.bundle.plan import BuiltJob, BundlePlan
from offlit.bundle.private_folders import PrivateFolders
from offlit.engine.privacy.free_text import rewrite_text, texts_in
from offlit.engine.privacy.identity import Privacy, strings_in
from offlit.engine.privacy.shell_values import ShellValues
from offlit.engine.reference import Reference
from offlit.suite.header import Test
from offlit.toolchains.toolchain import Target

T = TypeVar("T")

_INCLUDE = re.compile(r"""^[ \t]*#?[ \t]*include[ \t]*["'].*""", re.MULTILINE | re.IGNORECASE)


class Anonymity:
    def __init__(self, tests: Sequence[Test], targets: Sequence[Target], scratch: Path) -> None:
        self._values = ShellValues(target.toolchain.settings for target in targets)
        used = [(t.path, t.flags, t.env, t.recipe, t.invocation) for t in tests]
        self.folders = PrivateFolders(texts_in([CHECKOUT, scratch, targets, used]), self._values)
        self._privacy = Privacy((), self._values)

    def check_test(self, test: Test) -> None:
        """Hiding a folder in these would change what the program does. Raises UsageError."""
        for what, folder in self._folders_needed_by(test):
            if folder:
                raise UsageError(
                    f"{test.name}: {what} names {folder}, which a bundle must not hold; "
                    "use a relative path, and carry the file with --data"
                )

    def why_output_cannot_travel(self, test: Test, job: BuiltJob) -> str | None:
        if not (job.reference and job.reference.run):
            return None
        runs = (job.reference.run, *job.reference.reruns)
        streams = [run.stdout for run in runs]
        if test.judged_whole:
            streams += [run.stderr for run in runs]
            streams += [file.content or b"" for run in runs for file in run.files.values()]
        output = b"\n".join(streams).decode(errors="surrogateescape")
        for value, mask in self._values.masks.items():
            if value in output and value not in test.text:
                return f"it prints the value of {mask}"
        return "it prints a folder of this user's" if self.folders.named_in(output) else None

    def plan(self, plan: BundlePlan) -> BundlePlan:
        return replace(
            plan,
            tests={name: self._test(test) for name, test in plan.tests.items()},
            targets={name: self._target(target) for name, target in plan.targets.items()},
            jobs=tuple(self._job(job, plan.tests[job.test]) for job in plan.jobs),
            expectations=tuple(map(self._expectation, plan.expectations)),
            parameters={n: self._clean(v) if "/" in v else v for n, v in plan.parameters.items()},
            notices=self._clean(plan.notices),
        )

    def _folders_needed_by(self, test: Test) -> Iterator[tuple[str, str | None]]:
        named_in = self.folders.named_in
        strings = strings_in(_INCLUDE.sub("", test.text), test.language)
        yield "a string in its source", named_in("\n".join(strings))
        flags = [*test.flags, *(f for each in test.recipe.language_flags.values() for f in each)]
        yield "a -D flag", named_in("\n".join(f for f in flags if f.startswith("-D")))
        expected = (test.expected_output or b"").decode(errors="surrogateescape")
        yield (
            "its expected output",
            named_in("\n".join([expected, *(c.pattern for c in test.checks)])),
        )
        for path in filter(None, [test.invocation.stdin, *test.invocation.data.values()]):
            for file in filter(Path.is_file, [path, *path.rglob("*")]):
                yield f"its input {file.name}", self.folders.named_in_file(file)

    def _clean(self, value: T) -> T:
        return rewrite_text(value, lambda text: self.folders.hide(self._privacy.clean(text)))

    def _test(self, test: Test) -> Test:
        """FileCheck reads its CHECK lines from the text."""
        lines = test.text.split("\n")
        cleaned = self.folders.hide(self._privacy.clean_source(test.text, test.language)).split(
            "\n"
        )
        if test.checks and len(lines) == len(cleaned):
            cleaned = [a if "CHECK" in a else b for a, b in zip(lines, cleaned, strict=True)]
        return replace(
            test,
            path=self._clean(test.path.parent) / test.path.name,
            text="\n".join(cleaned),
            rule=self._clean(test.rule),
            flags=self._clean(test.flags),
            env=self._clean(test.env),
            recipe=self._clean(test.recipe),
            invocation=self._clean(test.invocation),
        )

    def _target(self, target: Target) -> Target:
        toolchain = target.toolchain
        toolchain = replace(
            toolchain,
            compilers=self._clean(toolchain.compilers),
            settings=self._clean(self._values.hide_in_settings(toolchain.settings)),
            build_trees=self._clean(toolchain.build_trees),
        )
        return replace(
            target,
            toolchain=toolchain,
            device=replace(target.device, tracer=None),
            offload=replace(self._clean(target.offload), arch=target.offload.arch),
            library_flags=self._clean(target.library_flags),
            runtime=self._clean(target.runtime),
            missing_languages=self._clean(target.missing_languages),
            unlinked_languages=self._clean(target.unlinked_languages),
        )

    def _job(self, job: BuiltJob, test: Test) -> BuiltJob:
        build, reference = job.build, job.reference
        if build:
            breach = build.breach and self._step(build.breach)
            build = replace(build, process=self._step(build.process), breach=breach)
        if reference:

            def as_oracle(run: Completed) -> Completed:
                """What the far side's run is held against stays as it is."""
                hidden = self._step(replace(run, files={}))
                if job.has_program and test.judged_whole:
                    hidden = replace(hidden, stderr=run.stderr, files=run.files)
                return replace(hidden, stdout=run.stdout) if job.has_program else hidden

            reference = Reference(
                self._step(reference.stubs),
                reference.build and self._step(reference.build),
                reference.run and as_oracle(reference.run),
                tuple(map(as_oracle, reference.reruns)),
            )
        reason = self._clean(job.skip_reason)
        return replace(job, skip_reason=reason, build=build, reference=reference)

    def _step(self, step: Completed) -> Completed:
        return self._clean(replace(step, command=self._values.hide_in_command(step.command)))

    def _expectation(self, entry: Expectation) -> Expectation:
        """Its messages must match a build's cleaned words, and a far run's own."""
        messages = (*map(self.folders.hide, entry.messages), *self._clean(entry.messages))
        return replace(
            entry,
            origin=self._clean(entry.origin),
            reason=self._clean(entry.reason),
            link=self.folders.hide(entry.link),
            messages=tuple(dict.fromkeys(messages)),
        )
