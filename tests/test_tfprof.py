"""Finding, reporting and converting tfprof's files, whole or damaged."""

import gzip
import random
import shutil

import pytest
from harness import FIXTURES, only_source, report, tbforge
from query_harness import TFPROF, by_name, query, tree
from tensorboard.backend.event_processing.event_file_loader import LegacyEventFileLoader
from tensorboard.compat.proto import config_pb2, graph_pb2

FILES = TFPROF / "files"
PROFILE = gzip.decompress((TFPROF / "profile.gz").read_bytes())
TEXT_GRAPH = gzip.decompress((TFPROF / "graph.pbtxt.gz").read_bytes())


@pytest.fixture
def files(tmp_path):
    return shutil.copytree(FILES, tmp_path / "run")


def test_report_agrees_with_query():
    source = only_source(FILES)
    assert (source["kind"], source["name"]) == ("tfprof", "tfprof")
    tables = source["tables"]
    steps = [by_name(tree(FILES, "scope", "-step", step)) for step in (0, 1)]

    def total(name):
        return sum(nodes[name]["total_exec_micros"] for nodes in steps)

    assert sum(row["self_us"] for row in tables["ops"]) == total("_TFProfRoot")
    assert sum(row["cpu_us"] for row in tables["steps"]) == total("_TFProfRoot")
    matmul = next(row for row in tables["ops"] if row["name"] == "encoder/MatMul")
    assert (matmul["placement"], matmul["scope"], matmul["calls"]) == ("host", "encoder", 2)
    assert matmul["flops"] == 2 * (2 * 16 * 4 * 3)
    encoder = next(row for row in tables["scopes"] if row["scope"] == "encoder")
    assert (encoder["forward_us"], encoder["backward_us"]) == (
        total("encoder"),
        total("gradients/encoder"),
    )
    assert sum(row["params"] for row in tables["variables"] if row["trainable"]) == 4 * 3 + 3 * 2
    assert only_source(TFPROF / "profile.gz")["tables"] == tables


def test_files_are_known_by_content(files):
    for old, new in {
        "graph.pb": "a",
        "tfprof_log": "b",
        "run_meta_0": "c10",
        "run_meta_1": "c200",
    }.items():
        (files / old).rename(files / new)
    tables = only_source(files)["tables"]
    assert [row["step"] for row in tables["steps"]] == [10, 200]
    assert tables["ops"] == only_source(FILES)["tables"]["ops"]


def test_profiles_that_repeat_a_step_count_it_once(tmp_path):
    for name in "profile_100", "profile_200":
        (tmp_path / name).write_bytes(PROFILE)
    assert only_source(tmp_path)["tables"] == only_source(FILES)["tables"]


def test_ordinary_training_run_is_no_source_but_can_be_queried(tmp_path):
    (tmp_path / "graph.pbtxt").write_bytes(TEXT_GRAPH)
    for checkpoint in FILES.glob("model.ckpt*"):
        shutil.copy(checkpoint, tmp_path)
    tbforge("report", tmp_path, status=4)
    assert "[7 -8 ]" in query(tmp_path, "scope", "-select", "tensor_value").stdout
    assert only_source(tmp_path / "graph.pbtxt")["tables"]["variables"][0]["shape"] == "4x3"


def test_text_graph_with_rare_syntax(tmp_path):
    (tmp_path / "g").write_text(
        "# A comment\nnode: < name: 'v' op: 'VariableV2' experimental_type { type_id: TFT_X }\n"
        "  attr { key: 'T' value { type: DT_FLOAT_REF } } attr { key: 'f' value { func {} } }\n"
        "  attr { key: 'shape' value { shape { dim: [{size: 2}, {size: 3}] } } } >\n"
        "library { function { signature { name: 'f' } } } versions { bad_consumers: [1, 2] }\n",
        encoding="utf-16",
    )
    assert tree(tmp_path / "g", "scope")["total_parameters"] == 6


@pytest.mark.parametrize(
    ("name", "node"),
    [("files", "encoder/MatMul"), ("profile.gz", "encoder/MatMul"), ("log", "rnn/cell/dot.1")],
)
def test_convert_gives_the_graph_with_its_timings(name, node, tmp_path):
    path = FIXTURES / "hlo_profile" if name == "log" else TFPROF / name
    tbforge("convert", path, "--out", tmp_path)
    (file,) = (f for f in tmp_path.rglob("events.out.*") if f.parent.name != "trend")
    events = list(LegacyEventFileLoader(str(file)).Load())
    (graph,) = (graph_pb2.GraphDef.FromString(e.graph_def) for e in events if e.graph_def)
    assert node in {listed.name for listed in graph.node}
    runs = [e.tagged_run_metadata for e in events if e.HasField("tagged_run_metadata")]
    assert [run.tag[-2:] for run in runs] == ["_0", "_1"]
    devices = config_pb2.RunMetadata.FromString(runs[1].run_metadata).step_stats.dev_stats
    (timed,) = (stats for d in devices for stats in d.node_stats if stats.node_name == node)
    own = by_name(tree(path, "scope", "-step", 1))[node]["exec_micros"]
    assert max(timed.op_end_rel_micros, 1) == own
    tags = {value.tag for event in events for value in event.summary.value}
    assert {"trees/scopes", "tables/ops"} < tags
    assert tags & {"tfprof_scope_us/encoder", "hlo_scope_us/rnn"}
    assert report(file.parent / "report.pb")[0]["tables"] == only_source(path)["tables"]


@pytest.mark.parametrize("name", ["graph.pb", "tfprof_log", "run_meta_1"])
def test_file_cut_short_leaves_the_rest(name, files):
    (files / name).write_bytes((FILES / name).read_bytes()[:3001])
    done = query(files, "scope", status=3)
    assert f"{name}: at offset" in done.stderr
    assert "  encoder (" in done.stdout
    steps = only_source(files, status=3)["tables"]["steps"]
    assert len(steps) == (1 if name == "run_meta_1" else 2)


def test_text_graph_cut_short_keeps_whole_nodes(tmp_path):
    (tmp_path / "g").write_bytes(TEXT_GRAPH[: TEXT_GRAPH.index(b'op: "MatMul"')])
    done = query(tmp_path / "g", "scope", status=3)
    assert "g: at line" in done.stderr
    assert ("encoder/w " in done.stdout, "MatMul" in done.stdout) == (True, False)


@pytest.mark.parametrize(
    ("flag", "content", "message"),
    [
        ("profile_path", b"", "the file is empty"),
        ("profile_path", b"not a profile", "at offset 0"),
        ("profile_path", PROFILE[: len(PROFILE) // 2], "runs past the end"),
        ("graph_path", (FILES / "run_meta_0").read_bytes(), "holds run metadata, not a graph"),
        ("run_meta_path", b"\x1a\x00", "holds no timings"),
        ("graph_path", b"node { name: 'a' op: 'b' " + b"x {" * 100_000, "too deep"),
        ("graph_path", b"node { op: 'b' name: '" + b"a/" * 10_001 + b"'}", "10,000 scopes"),
        ("graph_path", b"node { op: 'b' name: '" + b"a" * 5_000_000 + b"'}", "limit of 4"),
        (
            "graph_path",
            b"node { name: 'a' attr { key: 'shape' value { shape {" + b"dim {}" * 255 + b"}}}}",
            "254 axes",
        ),
    ],
    ids=["empty", "text", "cut", "swapped", "untraced", "nested", "scopes", "name", "axes"],
)
def test_bad_file_is_named_with_the_cause(flag, content, message, tmp_path):
    (tmp_path / "bad").write_bytes(content)
    done = query(f"--{flag}={tmp_path}/bad", "scope", status=3)
    assert f"{tmp_path}/bad: " in done.stderr
    assert message in done.stderr


@pytest.mark.parametrize("name", ["model.ckpt.index", "model.ckpt.data-00000-of-00001"])
def test_damaged_checkpoint_fails_its_checksum(name, files):
    data = bytearray((files / name).read_bytes())
    data[20] ^= 1
    (files / name).write_bytes(data)
    done = query(files, "scope", "-select", "params,tensor_value", status=3)
    assert f"{name}: at offset" in done.stderr
    assert "checksum" in done.stderr


def test_random_damage_never_crashes(tmp_path):
    draw = random.Random(6)
    originals = {path.name: path.read_bytes() for path in sorted(FILES.iterdir())}
    script = "".join(
        f"{view} -max_depth 50 -select micros,params,input_shapes,op_types,tensor_value\n"
        for view in ("scope", "graph", "code", "op", "advise")
    )
    for case in range(40):
        folder = tmp_path / str(case)
        folder.mkdir()
        for name, original in (originals if case % 2 else {"profile": PROFILE}).items():
            data = bytearray(original[: draw.choice([None, None, draw.randrange(50, 4000)])])
            for _ in range(case // 4):
                data[draw.randrange(len(data))] ^= 1 << draw.randrange(8)
            (folder / name).write_bytes(data)
        assert query(folder, input=script, status=None).returncode in (0, 3, 4)
    assert len(report(tmp_path, status=3)) > 20
