"""Usage, exit codes and the forms of `report`."""

import csv
import io
import json
import os
import pty
import re
import subprocess
from pathlib import Path

import pytest
from harness import FIXTURES, PROGRAM, only_source, report, tbforge
from logdirs import add_capture, add_trace, files_under

TRACE = FIXTURES / "tensor_tracer" / "norm"


def test_every_command_has_help_with_examples():
    overview = tbforge("--help").stdout
    commands = re.findall(r"^  (\w+) {2,}", overview.split("Commands:")[1], re.MULTILINE)
    assert {"convert", "report", "map", "merge"} <= set(commands)
    for command in commands:
        text = tbforge(command, "--help").stdout
        assert text == tbforge("help", command).stdout
        assert f"tbforge {command}" in text.split("Examples:")[1]
    assert re.fullmatch(r"tbforge \d+\.\d+\.\d+\n", tbforge("--version").stdout)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "Usage"),
        (["covnert"], "nearest is 'convert'"),
        (["convert"], "give a PATH"),
        (["convert", ""], "a path is empty"),
        (["convert", TRACE, "--out"], "needs a value"),
        (["convert", TRACE, "--out="], "a path is empty"),
        (["convert", TRACE, "--force=no"], "takes no value"),
        (["convert", TRACE, "--interval", "1"], "goes with --watch"),
        (["convert", "gs://bucket/logs"], "pip install"),
        (["report", TRACE, "--engine", "ray"], "pip install"),
        (["report", TRACE, "--frmat=json"], "nearest is --format"),
        (["report", TRACE, "--format", "xml"], "one of text, json, csv, markdown"),
        (["report", TRACE, "-j0"], "--jobs takes a whole number from 1"),
        (["report", TRACE, "--peak-flops", "nan"], "--peak-flops takes a number above 0"),
        (["report", TRACE, "--table", "tensor"], "tensor_values"),
        (["map", TRACE], "needs -o FILE"),
        (["merge", "a"], "either --out DIR or -o FILE"),
    ],
)
def test_wrong_usage(words, complaint):
    done = tbforge(*words, status=2)
    assert complaint in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("command", ["convert", "report"])
def test_nothing_recognised_says_how_to_record(command, tmp_path):
    (tmp_path / "notes.txt").write_text("hello\n")
    assert "xplane.pb" in tbforge(command, tmp_path, status=4).stderr
    assert "No such file" in tbforge(command, tmp_path / "absent", status=4).stderr
    assert list(files_under(tmp_path)) == ["notes.txt"]


def test_an_empty_path_does_not_stop_the_others(tmp_path):
    assert len(report(tmp_path, TRACE, status=4)) == 1


def test_overlapping_paths_count_once(tmp_path):
    dumps = add_capture(tmp_path, hosts=("a", "b"))
    whole = only_source(tmp_path)
    assert only_source(dumps[0], tmp_path, tmp_path / "plugins")["tables"] == whole["tables"]
    assert only_source(*dumps) == whole


def test_json_is_strict_and_has_large_tables_only_on_request():
    text = tbforge("report", TRACE, "--format=json", "--table", "tensor_values").stdout
    printed = json.loads(text, parse_constant=pytest.fail)
    assert printed["schema_version"] == 1
    (rows,) = printed["sources"][0]["tables"].values()
    assert {"inf", "nan", 1.637488} <= {row["value"] for row in rows}
    assert "tensor_values" not in only_source(TRACE)["tables"]


def read_csv(*args):
    return list(csv.DictReader(io.StringIO(tbforge("report", *args, "--format", "csv").stdout)))


def test_csv_has_what_json_has():
    tables = only_source(TRACE)["tables"]
    rows = read_csv(TRACE, "--table", "tensors")
    assert [list(row) for row in rows] == [list(row) for row in tables["tensors"]]
    assert [row["tensor"] for row in rows] == [row["tensor"] for row in tables["tensors"]]
    assert len(read_csv(TRACE)) == sum(len(row) for table in tables.values() for row in table)
    several = read_csv(TRACE, TRACE.with_name("summary"), "--table", "tensors")
    assert {Path(row["input"]).name for row in several} == {"norm", "summary"}


def test_names_stay_text(tmp_path):
    add_trace(tmp_path)
    names = tmp_path / "report.txt"
    names.write_bytes(names.read_bytes().replace(b"features/Log", b'=<b>a,"\x1b[2J\xff|_x_'))
    assert "'=<b>a,\"\\x1b[2J\ufffd|_x_:0" in {
        row["tensor"] for row in read_csv(tmp_path, "--table", "tensors")
    }
    assert "\x1b" not in tbforge("report", tmp_path).stdout
    assert "<b>" not in tbforge("report", tmp_path, "--format", "markdown").stdout
    assert only_source(tmp_path)["findings"][0]["subject"] == '=<b>a,"\x1b[2J\ufffd|_x_:0'


def test_text_leads_with_findings_and_points_to_the_rest():
    text = tbforge("report", TRACE).stdout
    assert text.index("Findings") < text.index("Next:") < text.index("--table tensors")
    assert "more row" not in tbforge("report", TRACE, "--table", "tensors").stdout


def test_a_terminal_gets_colour():
    ours, theirs = pty.openpty()
    with subprocess.Popen([PROGRAM, "report", TRACE], stdout=theirs, env={"TERM": "xterm"}) as run:
        os.close(theirs)
        assert os.read(ours, 4096).startswith(b"\x1b[1m")
        run.kill()
    os.close(ours)


def test_a_full_stdout_is_a_failure():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([PROGRAM, "report", TRACE], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 3
    assert b"standard output" in done.stderr
