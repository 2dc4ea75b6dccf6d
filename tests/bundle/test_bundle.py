"""Bundles, made with real compilers, and run where there is nothing but Python."""

import ast
import gzip
import hashlib
import io
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from bare_root import PYTHON, bare_root
from offlit.bundle.far import Refusal
from offlit.bundle.far.archive import PREAMBLE, Bundle
from offlit.bundle.packing import BundleRequest, make_bundle
from offlit.discovery.native_tools import SIMULATOR, ensure_built
from offlit.engine.parameters import parse_parameters
from offlit.results.read import read_results
from offlit.run.setup import open_run
from offlit.source.languages import Language
from offlit.suite import header
from offlit.suite.recipe import Invocation, Recipe, Source, StderrRules
from offlit.toolchains.families.base import rpath_flags
from support import CHECKOUT, PROGRAMS, TIME_LIMIT, LitRun, Project, assert_all_end, wait_until

STORED = CHECKOUT / "tests/fixtures/bundles"
FOR_GCC = ("--toolchains", "gcc-12", "--opt", "O0", "--arch", "sm_80", "--compression", "0")
SQUARES = "".join(f"// CHECK: squares[{k}] = {k * k}\n" for k in range(6))
VERDICTS = {
    "checked.c": "pass",
    "crash.c": "crash",
    "flaky.c": "flaky",
    "flood.c": "hang",
    "lost_copy.c": "wrong-result",
    "mischecked.c": "wrong-result",
    "mpi.c": "skipped",
    "one_of_three_on_host.c": "host-fallback",
    "pageable.c": "skipped",
    "rejected.c": "rejected",
    "right.cpp": "pass",
    "right.f90": "pass",
    "unlucky.c": "flaky",
}


def pack(project, *arguments):
    run = project.offlit("bundle", *arguments)
    assert run.status == 0, run.output
    return run.output


def start(folder, *words, env=None):
    return subprocess.Popen(
        list(map(str, words)),
        cwd=folder,
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def finish(child, folder):
    output = child.communicate(timeout=TIME_LIMIT)[0]
    assert "Traceback" not in output, output
    results = folder / "out.json"
    document = json.loads(results.read_text()) if results.exists() else {}
    results.unlink(missing_ok=True)
    return LitRun(child.returncode, output, document)


def there(folder, bundle, *arguments, env=None, root=()):
    words = [*root, PYTHON, "-I", "-S", bundle, *arguments, "--results", "out.json"]
    return finish(start(folder, *words, env=env), folder)


def at_home(folder, *files):
    words = [sys.executable, "-m", "offlit", "judge-bundle", *files, "--results", "out.json"]
    return finish(start(folder, *words), folder)


def verdicts(run):
    return {result["test"]: result["verdict"] for result in run.results}


def assert_refused(run, cause):
    assert (run.status, run.document) == (2, {}), run.output
    assert cause in run.output


def rewrite(bundle, target, change):
    """A copy whose members and manifest `change` has edited, with checksums that agree."""
    with zipfile.ZipFile(bundle) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members.pop("manifest.json"))
    change(members, manifest)
    manifest["sha256"] = {name: hashlib.sha256(data).hexdigest() for name, data in members.items()}
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, data)
    return target


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("home"))
    for name in ("right.f90", "lost_copy.c", "one_of_three_on_host.c"):
        project.add(name)
    project.add("right.cpp", "right.c")
    project.add("checked.c", "right.c", SQUARES)
    project.add("mischecked.c", "right.c", SQUARES.replace("25", "26"))
    project.add("pageable.c", "right.c", "// REQUIRES: pageable-memory\n")
    project.add("mpi.c", "right.c", "// RANKS: 2\n")
    for name, how in (("crash", "SEGFAULT"), ("flaky", "EVERY_SECOND_RUN"), ("flood", "FLOOD")):
        project.add_misbehaving(f"{name}.c", how)
    project.add_misbehaving("rejected.c", "BAD_CLAUSE")
    project.add_misbehaving("stuck.c", "SPAWN_AND_WAIT")
    # Right in its first run only, which the recorder cannot know from a pattern.
    project.add_misbehaving(
        "unlucky.c", "EVERY_SECOND_RUN", "// CHECK: {{unlucky}}\n// CHECK: 42\n"
    )
    project.expect("gcc", "rejected.c", "rejected")
    project.expect("gcc", "crash.c", "crash")
    expected = project.root / "expected" / "gcc.toml"
    expected.write_text(expected.read_text() + 'features = "pageable-memory"\n')
    pack(project, project.root / "suites", *FOR_GCC, "--with-sim", "-o", "my suite.pyz")
    # Nothing but the bundle may be needed from now on.
    shutil.rmtree(project.root / "suites")
    shutil.rmtree(project.root / "expected")
    return project.root / "my suite.pyz"


@pytest.fixture(scope="module")
def bare(made, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bare")
    shutil.copy(made, folder)
    root = [*bare_root(folder), "--setenv", "OMP_TARGET_OFFLOAD", "disabled"]
    options = ("--device", "sim", "--filter", "^(?!stuck)", "--record", "all.record")
    return folder, there(folder, made.name, *options, root=root)


def test_the_bare_root_is_bare(tmp_path):
    code = (
        "import importlib.util as u, os, socket\n"
        "print([n for _, _, names in os.walk('/usr/bin') for n in names if 'python' not in n],"
        " [n for f in ('/lib', '/usr') for _, _, names in os.walk(f) for n in names"
        "  if n.startswith(('libgomp', 'libstdc++', 'libgfortran'))],"
        " [n for n in ('lit', 'filecheck', 'offlit') if u.find_spec(n)],"
        " os.path.exists('/bin/sh'), [name for _, name in socket.if_nameindex() if name != 'lo'])"
    )
    said = finish(start(tmp_path, *bare_root(tmp_path), PYTHON, "-c", code), tmp_path).output
    assert said == "[] [] [] False []\n"


def test_a_bare_root_runs_and_judges_it_on_sim(bare):
    _, run = bare
    assert verdicts(run) == VERDICTS, run.output
    assert run.status == 1
    assert run.document["complete"]
    assert run.document["suite"] == sorted([*VERDICTS, "stuck.c"])
    assert run["rejected.c"]["outcome"] == "expected-failure"
    assert run["crash.c"]["outcome"] == "unexpected-failure"
    assert run["lost_copy.c"]["runs"] == ["wrong-result"] * 3
    assert run["right.f90"]["runs"] == ["pass"]
    assert run["right.f90"]["launched"] == run["right.f90"]["kernels"] != []
    assert "-u OMP_TARGET_OFFLOAD" in run["right.f90"]["steps"][-1]["command"]
    assert "MPI" in run["mpi.c"]["message"]
    assert "Simulated, not a GPU's result" in run.output
    assert "--filter '^crash\\.c gcc-12 sim O0$'" in run["crash.c"]["reproduce"]


def test_home_judges_the_record_alike(bare, made):
    folder, far = bare
    home = at_home(folder, "all.record", made)
    assert home.status == far.status

    def essence(run):
        keys = ("test", "device", "verdict", "outcome", "runs", "launched", "differences")
        return [[result[key] for key in keys] for result in run.results]

    assert essence(home) == essence(far)
    for key in ("targets", "devices", "toolchains", "machine", "started", "finished"):
        assert home.document[key] == far.document[key]
    (folder / "again.json").write_text(json.dumps(home.document))
    assert len(read_results(folder / "again.json").results) == len(VERDICTS)
    # Twelve megabytes of flood included.
    assert (folder / "all.record").stat().st_size < 50_000


def test_skips_and_expectations_follow_the_far_device(made, tmp_path):
    options = ("--device", "sim:sm86-hmm", "--filter", "pageable|crash", "--repeat", "2")
    run = there(tmp_path, made, *options, "--seed", "7")
    assert run.status == 0, run.output
    assert (run["pageable.c"]["runs"], run["pageable.c"]["seed"]) == (["pass"] * 2, 7)
    assert "OFFLIT_SIM_SEED=8" in run["pageable.c"]["steps"][-1]["command"]
    assert run["crash.c"]["outcome"] == "expected-failure"


def test_a_numbered_gpu_is_described_by_the_far_driver(made, tmp_path):
    """The simulator stands in for an installed driver."""
    driver = {
        "LD_LIBRARY_PATH": str(ensure_built(SIMULATOR, CHECKOUT / "build").parent),
        "OFFLIT_SIM_PROFILE": str(CHECKOUT / "tools/sim/profiles/two-gpus.toml"),
        "CUDA_VISIBLE_DEVICES": "1,0",
    }
    run = there(tmp_path, made, "--device", "cuda:1", "--filter", "right.cpp", env=driver)
    assert (run.status, verdicts(run)) == (0, {"right.cpp": "pass"})
    assert "CUDA_VISIBLE_DEVICES=0 " in run["right.cpp"]["steps"][-1]["command"]
    (target,) = run.document["targets"]
    assert (target["device"], target["launch_record"]) == ("cuda:1", True)
    assert "multi-device" not in target["features"]


def test_a_device_that_cannot_work_is_refused_before_any_job(made, tmp_path, no_gpu, mock_driver):
    for options, env, cause in (
        ((), no_gpu, "the device 'cuda' cannot be used"),
        (("--device", "cuda:2"), mock_driver, "there is no device 'cuda:2'"),
        ((), mock_driver, "gcc-12 cannot be used on cuda: a minimal program"),
        (("--device", "sim:sm75"), {}, "built for sm_80, and sim:sm75 is an sm_75"),
        (("--device", "cpu"), {}, "valid choices: cuda, cuda:N, sim"),
        (("--device", "sim", "--filter", "nothing"), {}, "matches none of the 14 jobs"),
        (("--device", "sim", "--toolchains", "gcc-9"), {}, "no toolchain 'gcc-9'"),
    ):
        assert_refused(there(tmp_path, made, *options, "--workdir", "work", env=env), cause)
        assert list(tmp_path.rglob("*")) == [tmp_path / "work"]


def test_a_run_that_judges_nothing_fails(made, tmp_path):
    run = there(tmp_path, made, "--device", "sim", "--filter", "mpi")
    assert run.status == 1
    assert "nothing could be judged" in run.output


def test_the_time_limit_ends_the_whole_group(made, tmp_path):
    env = {"PID_FILE": str(tmp_path / "pids")}
    options = ("--device", "sim", "--filter", "stuck", "--run-timeout", "3")
    run = there(tmp_path, made, *options, env=env)
    assert run["stuck.c"]["runs"] == ["hang"] * 3
    assert_all_end(tmp_path / "pids")


def test_an_interrupted_record_is_judged_and_resumed(made, tmp_path):
    pids = tmp_path / "pids"
    options = ("--device", "sim", "--filter", "right.cpp|stuck", "--record", "r", "--workdir", "w")
    child = start(tmp_path, PYTHON, made, *options, env={"PID_FILE": str(pids)})
    wait_until(lambda: pids.exists() and len(pids.read_text().split()) == 2)
    child.send_signal(signal.SIGTERM)
    assert finish(child, tmp_path).status == 128 + signal.SIGTERM
    assert_all_end(pids)
    assert not list((tmp_path / "w").iterdir())
    # As after a loss of power in the middle of a line.
    with (tmp_path / "r").open("ab") as record:
        record.write(gzip.compress(b'{"job": 12, "runs": []}\n')[:20])
    partial = at_home(tmp_path, made, "r")
    assert (partial.status, partial.document["complete"]) == (1, False)
    assert verdicts(partial) == {"right.cpp": "pass"}
    assert "1 of 2 jobs did not finish" in partial.output

    assert_refused(there(tmp_path, made, *options), "--resume")
    assert_refused(there(tmp_path, made, *options, "--resume", "--seed", "2"), "with --seed 1")
    # With nowhere to note its number, the program now crashes.
    resumed = there(tmp_path, made, *options, "--resume", env={"PID_FILE": "/no/such/folder"})
    assert verdicts(resumed) == {"right.cpp": "pass", "stuck.c": "crash"}
    assert resumed["right.cpp"]["steps"] == partial["right.cpp"]["steps"]


def test_an_interrupt_in_a_finaliser_is_not_lost(made, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, subprocess\n"
        "def __del__(self):\n    signal.raise_signal(signal.SIGTERM)\n"
        "subprocess.Popen.__del__ = __del__\n"
    )
    env = {"PYTHONPATH": str(tmp_path), "PID_FILE": str(tmp_path / "pids")}
    child = start(tmp_path, PYTHON, made, "--device", "sim", "--filter", "stuck", env=env)
    assert finish(child, tmp_path).status == 128 + signal.SIGTERM


def test_an_old_python_records_and_says_that_it_must_go_home(made, tmp_path):
    code = (
        "import runpy, sys; sys.version_info = (3, 6, 8); del sys.argv[0];"
        "runpy.run_path(sys.argv[0], run_name='__main__')"
    )
    words = (PYTHON, "-I", "-S", "-c", code, made, "--device", "sim", "--filter", "checked.c g")
    run = finish(start(tmp_path, *words), tmp_path)
    assert run.status == 1
    assert "offlit judge-bundle 'my suite.pyz' 'my suite.record'" in run.output
    assert finish(start(tmp_path, *words, "--no-judge", "--resume"), tmp_path).status == 0
    judged = at_home(tmp_path, made, "my suite.record")
    assert verdicts(judged) == {"checked.c": "pass", "mischecked.c": "wrong-result"}


def test_the_recorder_is_python_3_6_and_stands_alone():
    sources = list((CHECKOUT / "runners/offlit/bundle/far").glob("*.py"))
    sources += (CHECKOUT / "runners/offlit/portable").glob("*.py")
    assert sources
    for path in sources:
        tree = ast.parse(path.read_text(), feature_version=(3, 6))
        for node in tree.body:
            if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
                name = getattr(node, "module", node.names[0].name)
                assert name in sys.stdlib_module_names - {"dataclasses", "__future__"}
        for node in ast.walk(tree):
            hint = node.annotation if isinstance(node, ast.arg) else getattr(node, "returns", None)
            if hint and not isinstance(hint, ast.Constant):
                assert not re.search(r"\b[a-z]+\[|\|", ast.unparse(hint)), (path, node.lineno)


def test_it_carries_runtimes_and_licences_but_no_glibc_or_driver(made, tmp_path):
    bundle = Bundle(str(made))
    bundle.unpack(bundle.manifest["packs"], str(tmp_path))
    carried = {path.name.partition(".so")[0] for path in (tmp_path / "lib/gcc-12").iterdir()}
    assert carried >= {"libgomp", "libgomp-plugin-nvptx", "libgfortran"}
    assert not carried & {"libc", "libm", "libcuda", "ld-linux-x86-64"}
    with zipfile.ZipFile(made) as archive:
        for name in ("offlit", "lit", "filecheck"):
            assert b"Apache License" in archive.read(f"licenses/{name}")


def test_a_damaged_bundle_is_refused(made, bare, tmp_path):
    whole, record = made.read_bytes(), bare[0] / "all.record"
    middle = len(whole) // 2
    (tmp_path / "flipped").write_bytes(whole[:middle] + b"damage" + whole[middle + 6 :])
    assert_refused(there(tmp_path, "flipped", "--device", "sim"), "is damaged")
    (tmp_path / "cut").write_bytes(whole[:middle])
    cut = there(tmp_path, "cut", "--device", "sim")
    assert cut.status != 0
    assert "damaged or cut short" in cut.output
    with zipfile.ZipFile(made) as old, zipfile.ZipFile(tmp_path / "edited", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'"O0"', b'"O2"'))
    assert_refused(at_home(tmp_path, "edited", record), "the checksum of")
    assert_refused(at_home(tmp_path, "cut", record), "is damaged")
    rewrite(made, tmp_path / "newer", lambda _, manifest: manifest.update(format=2))
    assert_refused(at_home(tmp_path, "newer", record), "has format 2")


def test_a_damaged_foreign_or_repeated_record_is_refused(made, bare, tmp_path):
    record = bare[0] / "all.record"
    whole = record.read_bytes()
    (tmp_path / "flipped").write_bytes(whole[:200] + b"damage" + whole[206:])
    text = gzip.decompress(whole)
    (tmp_path / "newer").write_bytes(gzip.compress(text.replace(b'"format":1', b'"format":2')))
    (tmp_path / "odd").write_bytes(gzip.compress(text + b'{"job": 999, "runs": []}\n'))
    for files, cause in (
        (["flipped"], "is damaged"),
        (["odd"], "is damaged"),
        (["newer"], "has format 2"),
        ([STORED / "format-1.record"], "the record of another bundle"),
        ([record, record], "record the same jobs"),
        ([], "at least one record"),
    ):
        assert_refused(at_home(tmp_path, made, *files), cause)


@pytest.mark.parametrize(
    ("name", "kind", "declared", "cause"),
    [
        ("../escaped", tarfile.REGTYPE, 9, "outside its folder"),
        ("a/../../escaped", tarfile.DIRTYPE, 9, "outside its folder"),
        ("{outside}/escaped", tarfile.REGTYPE, 9, "outside its folder"),
        ("link", tarfile.SYMTYPE, 9, "not a plain file"),
        ("link", tarfile.LNKTYPE, 9, "not a plain file"),
        ("pipe", tarfile.FIFOTYPE, 9, "not a plain file"),
        ("large", tarfile.REGTYPE, 1, "more than it declares"),
        ("large", tarfile.REGTYPE, 1 << 60, "MiB free"),
    ],
)
def test_unpacking_stays_inside_its_folder(tmp_path, name, kind, declared, cause):
    member = tarfile.TarInfo(name.format(outside=tmp_path))
    member.type, member.linkname, member.size = kind, "..", 4 * (kind == tarfile.REGTYPE)
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:xz", preset=0) as tar:
        tar.addfile(member, io.BytesIO(b"data"))
    path = tmp_path / "odd.pyz"
    rewrite(STORED / "format-1.pyz", path, lambda members, _: members.update(odd=packed.getvalue()))
    (tmp_path / "inside").mkdir()
    with pytest.raises(Refusal, match=cause):
        Bundle(str(path)).unpack([{"member": "odd", "bytes": declared}], str(tmp_path / "inside"))
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "inside", path]


def test_parts_keep_the_limit_run_alone_and_are_judged_together(project, tmp_path):
    for number in (1, 2, 3):
        # 400 kB that nothing can compress.
        noise = "".join(f"\\{byte:o}" for byte in random.Random(number).randbytes(400_000))
        project.write(f"suites/{number}.h", f'const char noise[] = "{noise}";\n')
        project.add(f"{number}.c", "right.c", f'#include "{number}.h"\n')
    options = (project.root / "suites", *FOR_GCC, "--with-sim")
    refusal = project.offlit("bundle", *options, "--max-size", "0.1")
    assert_refused(refusal, "raise --max-size")
    limit = float(re.search(r"more than (\S+) MB", refusal.output)[1]) + 0.9
    pack(project, *options, "--max-size", str(limit))
    parts = sorted(project.root.glob("*.pyz"))
    assert parts[0].name == f"suite-1of{len(parts)}.pyz"
    assert all(part.stat().st_size <= limit * 1e6 for part in parts)
    for part in parts:
        alone = there(tmp_path, part, "--device", "sim")
        assert (alone.status, alone.document["complete"]) == (0, True)
    records = sorted(tmp_path.glob("*.record"))
    together = there(tmp_path, parts[-1], "judge", *records)
    assert (together.status, verdicts(together)) == (
        0,
        dict.fromkeys(["1.c", "2.c", "3.c"], "pass"),
    )
    short = at_home(tmp_path, *parts, *records[1:])
    assert (short.status, short.document["complete"]) == (1, False)
    assert "no record of part 1" in short.output


def test_making_it_again_leaves_no_stale_part_and_orphans_no_record(project, tmp_path):
    def as_second_of_two(_, manifest):
        manifest.update(part=2, parts=2)

    stale = rewrite(STORED / "format-1.pyz", project.root / "suite-2of2.pyz", as_second_of_two)
    stale.write_bytes(PREAMBLE + stale.read_bytes())
    options = (project.add("right.c"), *FOR_GCC, "--with-sim")
    pack(project, *options)
    bundle = project.root / "suite.pyz"
    assert there(tmp_path, bundle, "--device", "sim", "--no-judge").status == 0
    project.add("right.c", "lost_copy.c")
    pack(project, *options)
    assert list(project.root.glob("*.pyz")) == [bundle]
    for run in (
        at_home(tmp_path, bundle, "suite.record"),
        there(tmp_path, bundle, "judge", "suite.record"),
    ):
        assert (run.status, verdicts(run)) == (0, {"right.c": "pass"}), run.output
    assert len(at_home(tmp_path, bundle, STORED / "format-1.record").results) == 3
    assert all(p.stat().st_size < 1e6 for p in (project.root / "earlier-bundles").iterdir())


@pytest.mark.parametrize("results", ["notes.txt", "new.record"])
def test_the_far_side_refuses_its_results_file_before_it_runs(made, tmp_path, results):
    (tmp_path / "notes.txt").write_text("mine")
    options = ("--device", "sim", "--record", "new.record", "--results", results)
    assert_refused(finish(start(tmp_path, PYTHON, made, *options), tmp_path), "is not replaced")
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("notes.txt", "mine")]


def test_any_program_travels_with_its_inputs_and_its_own_libraries(project, tmp_path):
    def build_library(answer):
        source = project.write("lib/answer.c", f"int answer(void) {{ return {answer}; }}\n")
        library = source.with_name("libanswer.so")
        subprocess.run(["gcc-12", "-shared", "-fPIC", source, "-o", library], check=True)
        return str(source.parent)

    folder = build_library(42)
    main = project.write(
        "main.c",
        "#include <stdio.h>\nint answer(void), helper(void);\n"
        "int main(int argc, char **argv) {\n  int x = 0;\n"
        "#pragma omp target map(x)\n  x++;\n"
        '  int data = fgetc(fopen("in/deep/data", "r"));\n'
        '  printf("%d %d %d %s %c %c\\n", x, answer(), helper(), argv[1], getchar(), data);\n'
        '  fputs("a complaint\\n", stderr);\n}\n',
    )
    test = header.Test(
        "main.c",
        main,
        Language.C,
        recipe=Recipe(
            (Source(project.write("helper.c", "int helper(void) { return 7; }\n"), Language.C),),
            link_flags=("-L", folder, "-lanswer", "-Wl,--disable-new-dtags", *rpath_flags(folder)),
        ),
        invocation=Invocation(
            ("é $x",),
            project.write("stdin", "S"),
            {"in": project.write("in/deep/data", "D").parents[1]},
        ),
        expected_output="1 42 7 é $x S D\n".encode(),
        is_foreign=True,
    )
    quiet = replace(
        test, name="quiet.c", stderr=StderrRules(forbidden=(re.compile("COMPL", re.I),))
    )
    given = {"toolchains": "gcc-12", "opt": "O0", "workdir": str(project.work)}
    request = BundleRequest(tmp_path / "own.pyz", "sm_80", with_simulator=True, compression=0)
    with open_run(parse_parameters(given)) as building:
        (bundle,) = make_bundle(building, [test, quiet], [], request)
    # The program's rpath now leads to another library.
    build_library(13)
    shutil.rmtree(project.root / "in")
    run = there(tmp_path, bundle, "--device", "sim")
    assert verdicts(run) == {"main.c": "pass", "quiet.c": "wrong-result"}, run.output
    assert "a complaint" in run["quiet.c"]["message"]


def test_a_wrapped_toolchain_brings_its_own_runtime_and_its_glibc_is_checked(project, tmp_path):
    roots = Path(os.environ.get("OFFLIT_TOOLCHAINS", "unset"))
    assert (roots / "offlit.toml").exists(), "tools/selftest sets up GCC 14.2 and names its folder"
    options = ("--toolchains", "gcc-14", "--config", roots / "offlit.toml")
    said = pack(project, project.add("right.c"), *FOR_GCC, *options)
    bundle = Bundle(str(project.root / "suite.pyz"))
    bundle.unpack(bundle.manifest["packs"], str(tmp_path))
    for name in ("libgomp.so.1", "libgomp-plugin-nvptx.so.1"):
        (own,) = roots.glob(f"trixie/usr/lib/*/{name}")
        assert (tmp_path / "lib/gcc-14" / name).read_bytes() == own.read_bytes()
    programs = [tmp_path / "jobs/0/program", *tmp_path.glob("tools/**/*.so*")]
    programs += tmp_path.glob("lib/*/*")
    needs = subprocess.run(["readelf", "-V", *programs], capture_output=True, text=True).stdout
    assert f"glibc 2.{max(map(int, re.findall(r'GLIBC_2.([0-9]+)', needs)))}," in said

    def need_more(members, _):
        orders = json.loads(members["orders.json"])
        orders["toolchains"]["gcc-14"]["glibc"] = "2.999"
        members["orders.json"] = json.dumps(orders).encode()

    rewrite(bundle.path, tmp_path / "future.pyz", need_more)
    assert_refused(there(tmp_path, "future.pyz"), "needs glibc 2.999")
    assert_refused(there(tmp_path, bundle.path, "--device", "sim"), "--with-sim")


def test_llvm_runs_on_cpu_in_a_bare_root_and_beside_an_installed_llvm(project):
    options = ("--toolchains", "clang-22", "--arch", "cpu", "--max-size", "500")
    # Debian's flang compiles this one, and cannot link it.
    pack(project, project.add("right.c"), project.add("right.f90"), *FOR_GCC, *options)
    for record, root in (("bare", bare_root(project.root)), ("beside", ())):
        run = there(project.root, "suite.pyz", "--record", record, root=root)
        assert (run.status, verdicts(run)) == (0, {"right.c": "pass", "right.f90": "skipped"}), (
            run.output
        )


def test_wrong_use_is_refused_before_anything_is_built(project):
    test = project.add("right.c")
    for words, cause in (
        ((test, "--arch", "gfx90a"), "such as sm_90"),
        ((test, "--arch", "cpu", "--with-sim"), "needs --arch sm_NN"),
        ((test, "--arch", "sm_90", "-o", "lit.cfg.py/x.pyz"), "cannot write"),
        ((project.root / "lit.cfg.py", "--arch", "sm_90"), "there is no test in"),
        ((test, PROGRAMS.parents[1] / "suites", "--arch", "sm_90"), "of one project"),
    ):
        assert_refused(project.offlit("bundle", *words), cause)
