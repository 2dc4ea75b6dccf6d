"""Each way to install offlit, ending in a run on the installed simulator."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

import reuse_objects
from offlit import __version__
from offlit.base.locks import lock_any
from offlit.discovery.native_tools import cmake_folder
from support import CHECKOUT, GCC, OLDEST_LIT, SIM, TIME_LIMIT

# Unlike the tests' own Python, every user can run it.
PYTHON = "/usr/bin/python3"
NOBODY = 65534
TEST = "launch/num_teams_constant.cpp"
NATIVE_TOOLS = {"offlit-probe", "offlit-sim", "offlit-sim-compare", "offlit-tracer"}


def run(*argv, env=None, cwd="/", status=0):
    step = subprocess.run(
        argv,
        cwd=cwd,
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=TIME_LIMIT * 3,
    )
    assert step.returncode == status, step.stdout
    assert "Traceback" not in step.stdout, step.stdout
    return step.stdout


def as_cluster_user(home, *argv, env=None, cmake=False, status=0):
    """With no root, no network, no ensurepip and, unless asked for, no CMake."""
    sandbox = ["bwrap", "--dev-bind", "/", "/", "--unshare-net"]
    for ensurepip in Path("/usr/lib").glob("python3*/ensurepip"):
        sandbox += ["--tmpfs", ensurepip]
    if not cmake:
        sandbox += ["--ro-bind", os.devnull, "/usr/bin/cmake"]
    if os.getuid() == 0:
        sandbox += ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    env = {"PATH": "/usr/bin:/bin", "HOME": home} | (env or {})
    settings = (f"{name}={value}" for name, value in env.items())
    return run(*sandbox, "env", "-i", *settings, *argv, status=status)


def assert_passed_on_the_simulator(output):
    results = Path(re.search(r"^Results: (.*)", output, re.MULTILINE)[1])
    (result,) = json.loads(results.read_text())["results"]
    assert (result["test"], result["device"], result["verdict"]) == (TEST, "sim", "pass")
    assert "note: building" not in output
    return results


def assert_nothing_can_shadow_a_driver(names):
    assert not [name for name in names if re.match(r"lib.*\.so", Path(name).name)]


def files_below(folder):
    """Less the linters' settings and Python's caches."""
    paths = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {str(path.relative_to(folder)) for path in paths if "__pycache__" not in path.parts}


def new_venv(folder):
    """The command that installs into it."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    return sys.executable, "-m", "pip", "--python", folder / "bin" / "python", "install"


@pytest.fixture(scope="module")
def public():
    """pytest's folders are closed to other users."""
    with tempfile.TemporaryDirectory(prefix="offlit-test-") as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def make_home(public):
    home = Path(tempfile.mkdtemp(prefix="a home ", dir=public))
    if os.getuid() == 0:
        os.chown(home, NOBODY, NOBODY)
    return home


@pytest.fixture
def home(public):
    return make_home(public)


@pytest.fixture(scope="module")
def compiled(public):
    """The environment in which CMake reuses what the runner compiles for this checkout."""
    shared = cmake_folder(CHECKOUT / "build")
    shared.mkdir(parents=True, exist_ok=True)
    table = {}
    with lock_any([shared.parent / "lock"]):
        run("cmake", "-S", CHECKOUT, "-B", shared, "-DBUILD_TESTING=OFF")
        run("cmake", "--build", shared, "--target", "offlit-native", "-j", str(os.cpu_count()))
        for entry in json.loads((shared / "compile_commands.json").read_text()):
            argv = shlex.split(entry["command"])
            output = Path(entry["directory"], argv[argv.index("-o") + 1])
            if output.exists():
                table[reuse_objects.key(argv)] = shutil.copy(output, f"{public}/{len(table)}.o")
    (public / "objects.json").write_text(json.dumps(table))
    launcher = shutil.copy(reuse_objects.__file__, public)
    return {
        "CMAKE_CXX_COMPILER_LAUNCHER": f"{PYTHON};-IS;{launcher}",
        reuse_objects.TABLE: str(public / "objects.json"),
    }


@pytest.fixture(scope="module")
def sources(public):
    """A git repository of the working tree, which need not be one itself."""
    folder = public / "sources"
    ignore = shutil.ignore_patterns(".git", ".venv", "build", ".*_cache", "__pycache__")
    shutil.copytree(CHECKOUT, folder, ignore=ignore)
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *arguments)
    (folder / "private-results.json").touch()
    return folder


def make_archive(sources, *arguments, **options):
    return run(sys.executable, sources / "tools/packaging/make_archive.py", *arguments, **options)


@pytest.fixture(scope="module")
def archive(public, sources, compiled):
    python = run(PYTHON, "-c", "import sys; print(*sys.version_info[:2], sep='.', end='')")
    make_archive(sources, "--python", python, env=compiled, cwd=public)
    return public / f"offlit-{__version__}-{os.uname().machine}.pyz"


def with_manifest(archive, copy, **changes):
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(copy, "w") as new:
        manifest = json.loads(old.read("manifest.json")) | changes
        for name in old.namelist():
            new.writestr(name, json.dumps(manifest) if name == "manifest.json" else old.read(name))
    return copy


@pytest.fixture(scope="module")
def installed(public, archive):
    """The offlit command of a read-only installation from the archive's wheel."""
    home = make_home(public)
    output = as_cluster_user(home, PYTHON, archive, home / "offlit")
    assert "Compiling" not in output
    run("chmod", "-R", "a-w", home)
    return home / "offlit" / "bin" / "offlit"


def test_the_cluster_user_lacks_root_network_ensurepip_and_cmake(home):
    code = (
        "import ensurepip, os, shutil, socket; print(os.getuid() == 0, socket.if_nameindex(),"
        " hasattr(ensurepip, 'bootstrap'), shutil.which('cmake'))"
    )
    assert as_cluster_user(home, PYTHON, "-c", code) == "False [(1, 'lo')] False None\n"


def test_the_wheel_holds_all_that_a_run_reads_and_no_driver(archive, sources):
    with zipfile.ZipFile(archive) as outer:
        (name,) = [name for name in outer.namelist() if re.fullmatch(r"offlit-.*\.whl", name)]
        names = zipfile.ZipFile(outer.open(name)).namelist()
    assert name == f"offlit-{__version__}-py3-none-linux_{os.uname().machine}.whl"
    wanted = {f"offlit/{name}" for name in files_below(sources / "runners" / "offlit")}
    wanted |= {f"offlit/share/native/{tool}" for tool in NATIVE_TOOLS}
    wanted |= {"offlit/share/lit.cfg.py", "offlit/share/LICENSE"}
    for part in (
        "suites",
        "sweep",
        "expected",
        "tools/canaries",
        "tools/serial_stubs",
        "tools/sim/profiles",
    ):
        wanted |= {f"offlit/share/{part}/{name}" for name in files_below(sources / part)}
    assert {name for name in names if ".dist-info/" not in name} == wanted
    assert_nothing_can_shadow_a_driver(names)


def test_a_read_only_installation_works_in_the_users_own_folder(installed, home):
    output = as_cluster_user(home, installed, "run", TEST, *SIM)
    results = assert_passed_on_the_simulator(output)
    assert results.parent == home / ".local/state/offlit/results"


def test_without_a_home_it_works_in_a_temporary_folder_of_its_own(installed, home):
    command = ("/nonexistent", installed, "sim", "--", "printenv", "LD_LIBRARY_PATH")
    simulator = Path(as_cluster_user(*command, env={"TMPDIR": home}).strip())
    (work,) = home.iterdir()
    assert (simulator.parent, work.stat().st_mode & 0o777) == (work / "native", 0o700)
    work.chmod(0o777)
    assert "not yours alone" in as_cluster_user(*command, env={"TMPDIR": home}, status=2)


@pytest.mark.parametrize(
    ("variable", "below"), [("OFFLIT_WORKDIR", ""), ("XDG_STATE_HOME", "offlit")]
)
def test_the_environment_moves_the_work_folder(installed, home, variable, below):
    output = as_cluster_user(home, installed, "run", "--help", env={variable: home, "COLUMNS": 999})
    assert f"default: {home / below}\n" in output


def test_a_lit_from_elsewhere_runs_the_installed_suites(installed, tmp_path):
    (suites,) = installed.parent.parent.glob("lib/*/site-packages/offlit/share/suites")
    env = {"PYTHONPATH": str(OLDEST_LIT), "OFFLIT_WORKDIR": str(tmp_path)}
    lit = (PYTHON, "-B", "-c", "from lit.main import main; main()")
    assert_passed_on_the_simulator(run(*lit, suites / TEST, *SIM, env=env))


def test_an_older_glibc_gets_tools_compiled_on_the_spot(archive, compiled, public, home):
    newer = with_manifest(archive, public / "newer.pyz", wheel_glibc="2.999", wheel="unused.whl")
    command = (home, PYTHON, newer, home / "offlit")
    refusal = as_cluster_user(*command, status=2)
    assert re.search(r"need glibc 2\.999, and this machine has glibc 2.*PATH: cmake", refusal)
    assert "Compiling" in as_cluster_user(*command, env=compiled, cmake=True)
    assert_passed_on_the_simulator(
        as_cluster_user(home, home / "offlit/bin/offlit", "run", TEST, *SIM)
    )


def test_the_archive_states_the_glibc_that_its_tools_need(archive, installed):
    (native,) = installed.parent.parent.glob("lib/*/site-packages/offlit/share/native")
    headers = run("objdump", "-p", *native.iterdir())
    newest = max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers)))
    assert (
        json.loads(zipfile.ZipFile(archive).read("manifest.json"))["wheel_glibc"] == f"2.{newest}"
    )
    assert "libstdc++" not in headers


def test_an_archive_for_another_machine_has_its_packages_and_the_sources(sources, tmp_path):
    other = "x86_64" if os.uname().machine == "aarch64" else "aarch64"
    archive = tmp_path / "other.pyz"
    make_archive(sources, "-o", archive, "--machine", other, "--python", "3.13")
    contents = zipfile.ZipFile(archive)
    (compiled,) = [name for name in contents.namelist() if "msgspec" in name]
    assert re.search(rf"cp313.*manylinux(2014|_2_17)_{other}", compiled)
    assert not [name for name in contents.namelist() if re.fullmatch(r"offlit-.*\.whl", name)]
    packed = run("tar", "-tf", contents.extract(f"offlit-{__version__}.tar.gz", tmp_path))
    assert "tools/sim/CMakeLists.txt" in packed
    assert "private-results.json" not in packed
    assert f"this archive is for {other}" in run(PYTHON, archive, tmp_path / "new", status=2)


@pytest.mark.parametrize(
    ("changes", "said"),
    [({"pythons": ["3.99"]}, "is for Python 3.99"), ({"wheel": "lost.whl"}, "pip failed")],
)
def test_a_failed_installation_leaves_nothing(archive, tmp_path, changes, said):
    changed = with_manifest(archive, tmp_path / "changed.pyz", **changes)
    assert said in run(PYTHON, changed, tmp_path / "new", status=2)
    assert not (tmp_path / "new").exists()


def test_a_damaged_archive_and_a_folder_in_use_are_refused(archive, tmp_path):
    damaged = bytearray(archive.read_bytes())
    damaged[len(damaged) // 2] ^= 0xFF
    (tmp_path / "damaged.pyz").write_bytes(damaged)
    assert "is damaged" in run(PYTHON, tmp_path / "damaged.pyz", tmp_path / "new", status=2)
    assert "is in use" in run(PYTHON, archive, tmp_path, status=2)
    assert os.listdir(tmp_path) == ["damaged.pyz"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("--python", "3.9"), "like 3.11"),
        (("--glibc", "two"), "like 2.17"),
        (("-o", "/nonexistent/a.pyz"), "there is no folder"),
    ],
)
def test_a_mistake_stops_the_making_of_an_archive_at_once(sources, arguments, said):
    assert said in make_archive(sources, *arguments, status=2)


def test_pip_installs_from_a_git_url(sources, compiled, tmp_path):
    run(*new_venv(tmp_path / "venv"), "--no-compile", f"git+{sources.as_uri()}", env=compiled)
    output = run(tmp_path / "venv/bin/offlit", "run", TEST, *SIM, "--workdir", tmp_path / "work")
    assert_passed_on_the_simulator(output)


@pytest.fixture(scope="module")
def built(sources, compiled, public):
    run("cmake", "-S", sources, "-B", public / "build", "-DBUILD_TESTING=OFF", env=compiled)
    run("cmake", "--build", public / "build", env=compiled)
    return public / "build"


def test_cmake_stages_an_installation_that_works_where_it_is_moved(built, public, home):
    stage, prefix = public / "a stage", public / "a prefix"
    run("cmake", built, f"-DOFFLIT_PYTHON={PYTHON}", "-DOFFLIT_INSTALL_DEPENDENCIES=ON")
    run("cmake", "--install", built, "--prefix", prefix, env={"DESTDIR": str(stage)})
    (stage / prefix.relative_to("/")).rename(prefix)
    run("chmod", "-R", "a-w", prefix)
    assert_nothing_can_shadow_a_driver(files_below(prefix))
    assert os.listdir(prefix / "bin") == ["offlit"]
    filecheck = f"-Dfilecheck={prefix}/lib/offlit/python-env/bin/filecheck"
    assert_passed_on_the_simulator(
        as_cluster_user(home, prefix / "bin/offlit", "run", TEST, *SIM, filecheck)
    )


def test_cmake_can_use_the_packages_at_hand_and_replaces_an_earlier_version(built, tmp_path):
    stale = tmp_path / "lib/offlit/offlit/share/suites/launch/withdrawn.c"
    stale.parent.mkdir(parents=True)
    stale.touch()
    run("cmake", built, f"-DOFFLIT_PYTHON={sys.executable}", "-DOFFLIT_INSTALL_DEPENDENCIES=OFF")
    assert "Fetching" not in run("cmake", "--install", built, "--prefix", tmp_path)
    assert not stale.exists()
    env = {"OFFLIT_WORKDIR": str(tmp_path / "work")}
    output = run(tmp_path / "bin/offlit", "run", "--show-suites", *GCC, env=env)
    assert f"Source Root: {tmp_path}/lib/offlit/offlit/share" in output


def test_an_editable_installation_compiles_nothing(sources, tmp_path):
    run(*new_venv(tmp_path), "--no-deps", "-e", sources, env={"CXX": "/bin/false"})
    code = "from offlit.base import paths; print(paths.DEFAULT_WORK_FOLDER)"
    assert run(tmp_path / "bin/python", "-Bc", code) == f"{sources / 'build'}\n"
