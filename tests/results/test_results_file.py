"""The reader, the schema and the writer agree, and old files open."""

import codecs
import gzip
import json
import subprocess
from dataclasses import asdict
from pathlib import Path

import jsonschema
import pytest

from made_up_runs import FORMAT_1, job, write_run
from offlit.base.errors import UsageError
from offlit.engine.codec import decode
from offlit.engine.records import Record
from offlit.results.read import MAX_RESULTS_BYTES, read_results
from offlit.results.schema import results_schema
from offlit.verdicts.kinds import Outcome, Verdict
from offlit_command import run_offlit
from support import CLANG

pytestmark = pytest.mark.pure
SCHEMA = results_schema()
STORED = FORMAT_1.read_bytes()


def closed(schema):
    """The same schema, but a key that it does not describe is a mistake."""
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return inner | {"additionalProperties": False} if "properties" in schema else inner


def test_format_1_opens_with_every_field():
    file = read_results(FORMAT_1)
    stored = json.loads(STORED)["results"]
    assert len(file.results) == 16
    assert file.results == [decode(Record, each) for each in stored]
    assert file.header.target("gcc-14", "sim").runtime.version == "14.2.0"
    assert "#pragma omp" in file.tests["collapse/template_local.cpp"].source
    assert file.gaps() == []
    jsonschema.validate(json.loads(STORED), closed(SCHEMA))


@pytest.mark.compiles
def test_the_schema_describes_all_that_a_run_writes_today(project):
    project.add("right.c")
    project.add("lost_copy.c")
    project.expect("llvm", "lost_copy.c", "wrong-result")
    document = project.lit(*CLANG, "--num-shards=1", "--run-shard=1").document
    assert {result["verdict"] for result in document["results"]} == {"pass", "wrong-result"}
    jsonschema.validate(document, closed(SCHEMA))
    assert read_results(project.root / "results.json").header.shard.count == 1


@pytest.mark.compiles
def test_what_repro_writes_follows_the_schema_and_opens(project):
    source = project.add("lost_copy.c")
    options = ("--toolchains=clang-22", "--device=cpu", "--opt=O0", "--launches")
    document = project.offlit("repro", source, *options, "--results=results.json").document
    assert document["repro"]["conclusions"]
    assert document["repro"]["launches"]
    jsonschema.validate(document, closed(SCHEMA))
    assert asdict(read_results(project.root / "results.json").header.repro) == document["repro"]


def test_the_schema_is_printed_and_knows_every_verdict(tmp_path):
    assert json.loads(run_offlit(tmp_path, "schema").stdout) == SCHEMA
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    assert sorted(SCHEMA["$defs"]["Verdict"]["enum"]) == sorted(Verdict)
    assert sorted(SCHEMA["$defs"]["Outcome"]["enum"]) == sorted(Outcome)


def test_the_schema_describes_every_key():
    for definition in [SCHEMA, *SCHEMA["$defs"].values()]:
        for key, described in definition.get("properties", {}).items():
            assert described["description"].endswith("."), key


@pytest.mark.parametrize(
    "result", [job("passed"), job("pass", opt=2), {"test": "a.c"}, job("pass", runs="pass")]
)
def test_the_schema_and_the_reader_refuse_alike(tmp_path, result):
    document = {"format": 1, "results": [job("pass"), result]}
    assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(document)
    (tmp_path / "r.json").write_text(json.dumps(document))
    with pytest.raises(UsageError, match=r"does not follow results format 1: .*results\[1\]"):
        read_results(tmp_path / "r.json")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot be read: No such file"),
        (b"", "is empty"),
        (STORED[:30], "is truncated"),
        (STORED[:-3], "is truncated"),
        (STORED + STORED, "is damaged"),
        (STORED[:5000] + bytes(4096) + STORED[9096:], "is damaged"),
        (gzip.compress(STORED), "is compressed"),
        (STORED.decode().encode("utf-16"), "is UTF-16"),
        (b'{"format": 1, "offlit": "\xff", "results": []}', "is damaged: .*(UTF|utf)-8"),
        (b"<testsuites/>", "is not an offlit results file"),
        (b'{"__version__": [18, 1], "tests": []}', "is not an offlit results file"),
        (b'{"format": "png", "results": []}', "is not an offlit results file"),
        (b'{"a":' * 100_000, "is not an offlit results file"),
        (b'{"format": 2, "results": []}', "has the newer results format 2"),
        (b'{"results": {}, "offlit": "9.0", "format": 2}', "format 2, written by offlit 9.0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_get_a_clear_message(tmp_path, content, message):
    if content is not None:
        (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(UsageError, match=f"bad.json: .*{message}"):
        read_results(tmp_path / "bad.json")


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.write(b"{")
        file.truncate(MAX_RESULTS_BYTES + 1)
    with pytest.raises(UsageError, match="larger than the limit of 8 GiB"):
        read_results(tmp_path / "huge.json")
    (tmp_path / "huge.json").unlink()


def test_added_keys_a_bom_crlf_and_names_that_are_not_utf8(tmp_path):
    path = write_run(tmp_path / "r.json", job("crash", "\udcff \\udcff \U0001f600", x=1), later=[2])
    path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b", ", b",\r\n"))
    (result,) = read_results(path).results
    assert result.test == "\ufffd \\udcff \U0001f600"
    assert (result.outcome, result.steps) == ("unexpected-failure", [])


def test_a_folder_that_is_not_utf8_in_a_script(tmp_path):
    path = write_run(tmp_path / "r.json", job("crash", reproduce="cd /caf\udce9"))
    assert read_results(path).results[0].reproduce == "cd /caf\ufffd"


def test_a_pipe_is_read():
    with subprocess.Popen(["cat", FORMAT_1], stdout=subprocess.PIPE) as cat:
        assert len(read_results(Path(f"/dev/fd/{cat.stdout.fileno()}")).results) == 16


@pytest.mark.parametrize("field", ["steps", "differences", "expectation"])
def test_damage_in_a_field_is_named(tmp_path, field):
    path = write_run(tmp_path / "r.json", job("pass", **{field: [1]}))
    with pytest.raises(UsageError, match=rf"r\.json: does not follow .*results\[0\]\.{field}"):
        read_results(path)
