import pytest

from offlit.base.errors import UsageError
from offlit.source.languages import Language
from offlit.toolchains.config import read_config

pytestmark = pytest.mark.pure


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        path = tmp_path / "offlit.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_config(path)

    return read_text


def test_paths_are_taken_from_the_files_folder(read, tmp_path):
    (tmp_path / "ci.sif").touch()
    (tmp_path / "exec").mkdir()
    trunk = read(
        '[toolchains."trunk-1.0"]\nc = "build/bin/clang"\ncxx = "clang++"\n'
        'wrap = ["apptainer", "exec", "ci.sif"]\ncxx_flags = ["-g"]\nfamily = "llvm"\n'
    )["trunk-1.0"]
    assert trunk.compilers == {Language.C: f"{tmp_path}/build/bin/clang", Language.CXX: "clang++"}
    assert trunk.settings.wrap == ("apptainer", "exec", f"{tmp_path}/ci.sif")
    assert trunk.settings.language_flags[Language.CXX] == ("-g",)
    assert trunk.family.name == "llvm"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[toolchain.a]\n", "1: unknown key 'toolchain' (did you mean 'toolchains'?)"),
        (
            "[toolchains.a]\nc = 'x'\nflags = []\n[toolchains.b]\nc = 'y'\nflags = '-g'",
            "6: 'flags' must be a list",
        ),
        ("\ufeff[toolchains.a]\r\nc = 'x'\r\nflag = []\r\n", "3: unknown key 'flag'"),
        ("[toolchains.a]\nc = 'x'\nfamily = 'clang'", "3: unknown family 'clang'; valid choices"),
        ("[toolchains.a]\nc = 3", "2: 'c' must be a string"),
        ("\n[toolchains.a]\nfortran = 'x'", "2: toolchain 'a' needs the key 'c' or 'cxx'"),
        (
            "[toolchains.gcc-14.2]\nc = 'x'",
            '1: a name with a dot needs quotes: [toolchains."gcc-14.2"]',
        ),
        ("[toolchains.'a b']\nc = 'x'", "1: the name 'a b' may hold only"),
        ("[toolchains.a]\nc = 'x'\n[toolchains.a.env]\nN = 1", "4: 'N' must be a string"),
        ("[toolchains.a]\nc = 'x'\nenv = { 'A B' = '' }", "3: 'A B' is not a name"),
        ("[toolchains.a]\nc = 'x'\nc_flags = ['-O3']", "3: an -O flag would falsify"),
        ("[toolchains.a]\nc = 'x'\ncxx = ''", "3: 'cxx' is empty"),
        ("toolchains = 1", "1: 'toolchains' must be a table"),
        ("[toolchains.a]\nc = gcc\n", "2: is not valid TOML"),
        (
            "a =\xa01",
            "1: is not valid TOML: Invalid value (at line 1, column 4); the line has a no-",
        ),
        (b"\n# caf\xe9\n", "2: is not UTF-8"),
    ],
)
def test_mistakes(read, text, message):
    with pytest.raises(UsageError) as error:
        read(text)
    assert f"offlit.toml:{message}" in str(error.value)
