"""What the real TensorBoard shows of our output, with each of its loaders."""

import math
import re

import pytest
from harness import FIXTURES, only_source, tbforge
from live_tensorboard import LOADERS, eventually, serve
from logdirs import add_capture, add_trace
from tensorboard.compat.proto import event_pb2, summary_pb2
from tensorboard.summary.writer.record_writer import RecordWriter
from tracer_files import compact, text_report

CAPTURE = "run/tbforge/xplane-one"
TRACE = "summary/tbforge/tensor_tracer"


@pytest.fixture(scope="module", params=LOADERS)
def served(request, tmp_path_factory):
    logs = tmp_path_factory.mktemp("logs")
    add_capture(logs / "run", "one")
    add_capture(logs / "run", "two")
    add_trace(logs / "summary", "summary")
    add_trace(logs / "odd")
    names = logs / "odd" / "report.txt"
    names.write_bytes(names.read_bytes().replace(b"features/Log", b"<i>__f__[2](y)\xff"))
    # This one is republished before the server starts.
    add_trace(logs / "restarted")
    tbforge("convert", logs / "restarted", "--first-step", 50)
    tbforge("convert", logs)
    tbforge("convert", logs / "restarted", "--first-step", 20, "--max-tags", 5)
    with serve(logs, request.param) as board:
        runs = sorted(str(path.parent.relative_to(logs)) for path in logs.rglob("*.manifest"))
        eventually(lambda: [run for run in runs if board.scalars(run)], runs)
        yield logs, board


def test_tensor_values(served):
    logs, board = served
    rows = only_source(logs / "summary", "--table", "tensor_values")["tables"]["tensor_values"]
    rows = [row for row in rows if (row["tensor"], row["signature"]) == ("features/Log:0", "norm")]
    (tag,) = (tag for tag in board.tags("scalars", TRACE) if re.search("norm.*features/Log:", tag))
    steps, values = zip(*board.points(TRACE, tag), strict=True)
    assert list(steps) == [row["step"] for row in rows]
    assert list(map(float, values)) == pytest.approx([float(row["value"]) for row in rows])
    assert not math.isfinite(float(values[3]))


def test_step_times(served):
    logs, board = served
    steps = only_source(logs / "run/plugins/profile/one")["tables"]["steps"]
    expected = [(row["step"], pytest.approx(row["duration_us"] / 1000)) for row in steps]
    assert expected
    assert expected in board.scalars(CAPTURE).values()


def test_the_trend_keeps_captures_with_equal_steps_apart(served):
    logs, board = served
    figures = only_source(logs / "run/plugins/profile/one")["figures"]
    trend = board.scalars("run/tbforge/trend")
    assert set(trend) == {f"trend/{name}" for name in figures}
    for name, value in figures.items():
        (first, a), (second, b) = trend[f"trend/{name}"]
        assert (second, a, b) == (first + 1, pytest.approx(value), pytest.approx(value))
    assert "reuse step numbers" in board.texts("run/tbforge/trend", "overview")[0]


def test_texts_lead_with_findings_and_keep_names_as_text(served):
    _, board = served
    (overview,) = board.texts("odd/tbforge/tensor_tracer", "overview")
    assert overview.index("Findings") < overview.index("Next:") < overview.index("<table>")
    assert "<code>&lt;i&gt;__f__[2](y)\ufffd:0</code>" in overview
    assert not re.search("<i>|<a |<strong>f", overview)
    assert "<table>" in board.texts(CAPTURE, "tables/ops")[0]


def test_pictures_histograms_graph_and_layout(served):
    _, board = served
    for run in (CAPTURE, TRACE):
        (image,) = board.images(run, board.tags("images", run)[0])
        assert image.startswith(b"\x89PNG")
    tag = board.tags("histograms", CAPTURE)[0]
    ((_, _, buckets),) = board.get("plugin/histograms/histograms", run=CAPTURE, tag=tag)
    assert sum(count for _, _, count in buckets) > 0
    assert b"features/Log" in board.fetch("plugin/graphs/graph", run=TRACE)
    assert board.get("plugin/custom_scalars/layout")["category"]
    listed = board.get("plugin/scalars/tags")[CAPTURE]
    assert any(entry["description"] for entry in listed.values())


def test_republished_reads_as_fresh_after_a_restart(served):
    logs, board = served
    add_trace(logs / "control")
    tbforge("convert", logs / "control", "--first-step", 20, "--max-tags", 5)
    eventually(lambda: len(board.scalars("control/tbforge/tensor_tracer")), 5)
    republished = "restarted/tbforge/tensor_tracer"
    eventually(lambda: board.scalars("control/tbforge/tensor_tracer"), board.scalars(republished))
    assert board.tags("scalars", republished) == sorted(board.scalars(republished))


def test_republished_reads_as_fresh_while_training_goes_on(served):
    logs, board = served
    add_trace(logs / "live")

    def shown(run):
        run += "/tbforge/tensor_tracer"
        images = [board.images(run, tag) for tag in board.tags("images", run)]
        return board.scalars(run), board.texts(run, "overview"), images

    with (logs / "live" / "events.out.tfevents.1.trainer").open("wb", buffering=0) as file:
        trainer = RecordWriter(file)
        for step, (first_step, max_tags) in enumerate([(10, 8), (30, 3), (0, 8)]):
            flags = ("--first-step", first_step, "--max-tags", max_tags)
            tbforge("convert", logs / "live", *flags)
            fresh = f"fresh{step}"
            tbforge("convert", FIXTURES / "tensor_tracer" / "norm", "--out", logs / fresh, *flags)
            loss = summary_pb2.Summary(value=[{"tag": "loss", "simple_value": 1}])
            trainer.write(event_pb2.Event(step=step, summary=loss).SerializeToString())

            eventually(lambda fresh=fresh: len(shown(fresh)[0]), max_tags)
            eventually(lambda: shown("live"), shown(fresh))
            eventually(lambda: len(board.points("live", "loss")), step + 1)


def test_a_run_that_is_now_healthy_keeps_nothing_of_its_nan(served, request):
    logs, board = served
    source, run = logs / "healed", "healed/tbforge/tensor_tracer"
    source.mkdir()
    (source / "report.txt").write_text(text_report([("a", "Mul", []), ("b", "Log", [0])]))
    (source / "compact_trace.0").write_text(compact([[1, 1], [1, "nan"]]))
    tbforge("convert", source)
    retired = "tables/first_nonfinite_inputs"
    eventually(lambda: retired in board.tags("text", run), True)
    (source / "compact_trace.0").write_text(compact([[1, 1], [1, 2], [1, 3]]))
    assert "restart" in tbforge("convert", source).stdout
    eventually(lambda: len(board.points(run, "norm/b:0")), 3)
    if "rust" in request.node.name:
        eventually(lambda: retired in board.tags("text", run), False)


def test_histograms_move_with_their_steps(served):
    logs, board = served
    run = "moved/tbforge/tensor_tracer"

    def steps():
        tags = board.tags("histograms", run)[:1]
        points = [board.get("plugin/histograms/histograms", run=run, tag=tag) for tag in tags]
        return min((point[1] for own in points for point in own), default=None)

    for first_step in 0, 100:
        inputs = FIXTURES / "tensor_tracer" / "full_tensor"
        tbforge("convert", inputs, "--out", logs / "moved", "--first-step", first_step)
        eventually(steps, first_step)
