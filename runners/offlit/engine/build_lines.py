"""From a test's sources to its program: objects, libraries and the link. Pure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from offlit.base.process import Command
from offlit.source.languages import Language
from offlit.suite.header import Test
from offlit.suite.recipe import Library, Linking, Source
from offlit.toolchains.toolchain import Toolchain

Argv = tuple[str, ...]


@dataclass(frozen=True)
class Builder:
    toolchain: Toolchain
    flags: Callable[[Language], Sequence[str]]
    directory: Path

    def program(
        self, test: Test, output: str, inputs: Sequence[str], libraries: Sequence[str]
    ) -> Command:
        own = test.recipe.libraries
        # Named by their paths, so that the loader looks for them in the working folder alone.
        linked = [f"./{each.file_name}" for each in own if each.linking is not Linking.LOADED]
        # The reference's libraries take the serial stubs from the program.
        exported = ["-Xlinker", "--export-dynamic"] if test.recipe.shared_objects else []
        sources = [*test.recipe.other_sources, Source(test.path, test.language)]
        last = self._link(sources, output, (*linked, *inputs, *exported), libraries, test.languages)
        return self._in_order(
            [*(argv for each in own for argv in self._library(each, libraries)), *last]
        )

    def objects(self, test: Test, output: str) -> Command:
        """Stops short of the link. An archive of the objects takes the program's place."""
        return self._in_order(self._archive(test.sources, output, "rcS"))

    def object(self, source: Source, output: str, *flags: str) -> Command:
        return self._in_order([self._compile(source, output, *flags)])

    def _library(self, library: Library, libraries: Sequence[str]) -> list[Argv]:
        if library.linking is Linking.STATIC:
            return self._archive(library.sources, library.file_name, "rcs")
        anywhere = replace(self, flags=lambda language: (*self.flags(language), "-fPIC"))
        languages = [source.language for source in reversed(library.sources)]
        return anywhere._link(library.sources, library.file_name, ["-shared"], libraries, languages)

    def _archive(self, sources: Sequence[Source], output: str, mode: str) -> list[Argv]:
        objects = {f"{output}-{number}.o": source for number, source in enumerate(sources)}
        compiles = [self._compile(source, name) for name, source in objects.items()]
        return [*compiles, ("ar", mode, output, *objects)]

    def _link(
        self,
        sources: Sequence[Source],
        output: str,
        inputs: Sequence[str],
        libraries: Sequence[str],
        languages: Sequence[Language],
    ) -> list[Argv]:
        """Sources in other languages than the linking compiler's become objects first."""
        # Only a Fortran compiler knows its own libraries.
        linker = Language.FORTRAN if Language.FORTRAN in languages else languages[0]
        apart = {s: f"{output}-{n}.o" for n, s in enumerate(sources) if s.language is not linker}
        needs_cxx_library = Language.CXX in languages and linker is not Language.CXX
        link = (
            self.toolchain.compilers[linker].path,
            *self.flags(linker),
            *(word for s in sources for word in ([apart[s]] if s in apart else _arguments(s))),
            *inputs,
            "-o",
            output,
            *self.toolchain.settings.link_flags,
            *libraries,
            *(["-lstdc++"] if needs_cxx_library else []),
        )
        return [*(self._compile(source, name) for source, name in apart.items()), link]

    def _compile(self, source: Source, output: str, *flags: str) -> Argv:
        compiler = self.toolchain.compilers[source.language].path
        all_flags = (*self.flags(source.language), *flags)
        return (compiler, *all_flags, "-c", *_arguments(source), "-o", output)

    def _in_order(self, commands: Sequence[Argv]) -> Command:
        earlier = self._in_order(commands[:-1]) if len(commands) > 1 else None
        return replace(self.toolchain.command(commands[-1], self.directory), after=earlier)


def _arguments(source: Source) -> Argv:
    if source.language is Language.CXX and not source.path.suffix.islower():
        return ("-x", "c++", str(source.path), "-x", "none")
    return (str(source.path),)
