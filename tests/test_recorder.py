"""The parts of the recorder that need no framework."""

import contextlib
import gc
import json
import sys
import types

import pytest

from tbforge._recorder import calls, profiler, steps
from tbforge._recorder.channel import Channel
from tbforge._recorder.profiler import Profiler, Take
from tbforge._recorder.recorder import Recorder
from tbforge._recorder.settings import Settings
from tbforge._recorder.steps import Beat, Evidence
from tbforge._recorder.torch import merge


class Rank(Channel, Profiler):
    """A process of a job, on a clock that the test moves."""

    now = 0.0

    def __init__(self, store=None, **settings):
        self.store, self.said, self.takes = store, [], []
        self.recorder = Recorder(Settings("logs", **settings), self, lambda beat: True)
        self.beats = {}

    def send(self, kind, text=""):
        self.said.append((kind, text))

    def wait_for_devices(self):
        pass

    def is_rank(self):
        return self.store is not None

    def agree(self, key, proposal):
        if self.store is not None and proposal:
            self.store.append(proposal)
        return self.store[0] if self.store else proposal

    def record(self, take):
        traced = []
        for _ in take.count(take.steps):
            traced.append(take.step())
            yield
        self.takes.append((take.step_name, traced, take.unprofiled_step_ns))

    def step(self, seconds=0.0, name="train", evidence=Evidence.TRAINING, is_update=False):
        self.recorder.on_step(self.beats.setdefault(name, Beat(name, evidence, self, is_update)))
        Rank.now += seconds

    def run(self, lengths, **beat):
        for seconds in lengths:
            self.step(seconds, **beat)
        return self


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    Rank.now = 100.0
    fake = types.SimpleNamespace(
        perf_counter=lambda: Rank.now, perf_counter_ns=lambda: round(Rank.now * 1e9)
    )
    monkeypatch.setattr(steps, "time", fake)
    monkeypatch.setattr(profiler, "time", fake)


def test_steps_are_timed_once_they_are_steady_and_then_traced():
    rank = Rank().run([9, 5, 4, 3, 2] + [1] * 40)
    assert rank.takes == [("train", list(range(20, 30)), 10**9)]


def test_steps_that_never_settle_are_recorded_with_a_word():
    rank = Rank().run([0.001 * 1.1**step for step in range(60)])
    assert rank.takes[0][1][0] == 40
    assert ("say", "the steps differ in length, and are recorded as they are") in rank.said


def test_fewer_slow_steps_are_taken():
    assert len(Rank().run([20] * 20).takes[0][1]) == 3


def test_flags_choose_the_steps():
    rank = Rank(start=5, steps=2, every=10, repeat=3).run([1] * 99)
    assert [traced for _, traced, _ in rank.takes] == [[7, 8], [17, 18], [27, 28]]


def test_stop_ends_the_job_after_the_recording():
    rank = Rank(start=0, steps=2, stop=True).run([1] * 4)
    with pytest.raises(SystemExit, match="0"):
        rank.step()
    assert len(rank.takes) == 1


def test_a_job_that_ends_early_gives_what_there_is():
    rank = Rank(start=0).run([1] * 13)
    rank.recorder.end()
    assert rank.takes[0][1] == [10, 11, 12]
    rank = Rank().run([1] * 3)
    rank.recorder.end()
    assert rank.takes == [] and rank.said[-1] == ("seen", "a call of train happened 3 times")


def test_training_takes_over_from_an_evaluation():
    rank = Rank().run([1] * 20, name="evaluate", evidence=Evidence.CALL).run([2] * 40)
    assert [(name, ns) for name, _, ns in rank.takes] == [("train", 2 * 10**9)]


def test_steps_that_cease_before_they_are_recorded_give_way_to_others():
    rank = Rank().run([1] * 12, name="search").run([2] * 50)
    assert [name for name, _, _ in rank.takes] == ["train"]


def test_the_rarest_optimizer_ends_the_step():
    rank = Rank()
    for name in ["critic", "critic", "critic", "generator"] * 40:
        rank.step(0.25, name, is_update=True)
    assert [(name, ns) for name, _, ns in rank.takes] == [("generator", 10**9)]


def test_a_rank_that_is_not_steady_follows_one_that_is():
    store = []
    unsteady, steady = Rank(store), Rank(store)
    for step in range(40):
        Rank.now = 100 + 1.3**step
        unsteady.step()
        Rank.now = 100 + step
        steady.step()
    assert steady.takes[0][1] == unsteady.takes[0][1]


def test_a_fault_is_told_once_and_never_raised(monkeypatch):
    monkeypatch.setattr(Rank, "record", lambda *_: 1 / 0)
    said = Rank(every=20).run([1] * 99).said
    assert ["ZeroDivisionError" in text for kind, text in said if kind == "off"] == [True]


def test_the_tracer_drops_short_functions_and_marks_a_rare_one():
    events = []

    @contextlib.contextmanager
    def span(name):
        events.append(name)
        yield
        events.append(f"/{name}")

    class Tracer(calls.CallTracer):
        def span_of_call(self, frame):
            return span(frame.f_code.co_name)

        def span_of_native_call(self, frame, callee):
            return span(callee)

        def span_of_collection(self):
            return span("gc")

    def hot():
        pass

    def rare():
        gc.collect(0)
        raise KeyError

    with Tracer(Take(None, "", 1, "", None, False, 10**9, None)).tracing():
        sorted([1], key=lambda item: item)
        assert events[-6:] == ["sorted", "/sorted", "<lambda>", "/<lambda>", "sorted", "/sorted"]
        len(sorted([]))
        assert events[-2].startswith("line ")
        for _ in range(10_000):
            hot()
        with contextlib.suppress(KeyError):
            rare()
    assert calls.USERS_CALLS <= events.count("hot") == events.count("/hot") < 5000
    around = events[events.index("rare") : events.index("/rare")]
    assert "gc" in around and "/gc" in around
    assert sys.gettrace() is None


LEGEND = [["step", n] for n in range(4)]
LEGEND += [["module", "fc"], ["line", "a.py:1"], ["line", "a.py:2"], ["call", "a.py(1): update"]]


def event(name, start, length, category="cpu_op", **arguments):
    name = f"tbforge:{name}" if isinstance(name, int) else name
    return {"ph": "X", "cat": category, "name": name, "pid": 1, "tid": 1} | {
        "ts": start, "dur": length, "args": arguments,
    }  # fmt: skip


def merged(folder, named, timed, damage=lambda text: text):
    for name, events in {"named": named, "timed": timed}.items():
        (folder / name).write_text(damage(json.dumps({"traceEvents": events}, indent=1)))
    plan = {"legend": LEGEND, "steps": 1, "is_told_after_step": True, "unprofiled_step_ns": 5}
    assert merge.merge(plan, *(str(folder / name) for name in ("named", "timed", "out"))) == 1
    return (folder / "out").read_text()


NAMED = [
    *(event(0, 1, 0), event(1, 100, 0)),
    *(event(5, 10, 30), event(4, 11, 20), event("mm", 12, 5, **{"Input Dims": [2]})),
    *(event(6, 50, 20), event("mm", 51, 5, **{"Input Dims": [3]})),
]
MARKS = [event(step, 1000 + 100 * step, 0) for step in range(4)]


def test_timed_ops_get_the_lines_and_shapes_of_their_named_twins(tmp_path):
    timed = [event("log", 1105, 1), event(4, 1110, 9), event("mm", 1111, 2), event("mm", 1150, 3)]
    trace = json.loads(merged(tmp_path, NAMED, [*MARKS, event("mm", 1050, 1), *timed]))
    assert trace["tbforge"] == {"unprofiled_step_ns": 5}
    assert [(one["name"], one["dur"], one.get("args")) for one in trace["traceEvents"]] == [
        ("ProfilerStep#1", 100, None),
        ("log", 1, {}),
        ("nn.Module: fc", 9, None),
        ("mm", 2, {"Input Dims": [2], "Call site": "a.py:1"}),
        ("mm", 3, {"Input Dims": [3], "Call site": "a.py:2"}),
    ]


def test_a_step_ends_with_the_call_around_its_update_and_keeps_its_late_kernels(tmp_path):
    timed = [event(7, 1090, 15), event(7, 1190, 20)]
    for launch, kernel in [(1050, 1120), (1150, 1400), (1250, 1500)]:
        timed += [event("launch", launch, 1, "cuda_runtime", correlation=launch)]
        timed += [event("gemm", kernel, 9, "kernel", correlation=launch)]
    events = json.loads(merged(tmp_path, NAMED, MARKS + timed))["traceEvents"]
    assert (events[0]["ts"], events[0]["dur"]) == (1105, 105)
    assert [one["ts"] for one in events if one["cat"] == "kernel"] == [1120, 1400]


def test_invalid_json_is_passed_on_for_the_importer_to_mend(tmp_path):
    timed = [*MARKS, event("QUOTE", 1110, 1), event("mm", 1150, 3)]
    text = merged(tmp_path, NAMED, timed, lambda text: text.replace("QUOTE", 'a"b'))
    assert json.loads(text.replace('a"b', "mended"))["traceEvents"][-1]["name"] == "mm"


def test_a_users_callable_goes_by_its_class(tmp_path):
    names = {}
    exec(compile("class Ban:\n def __call__(self): pass", tmp_path / "a.py", "exec"), names)
    expected = "Ban.__call__" if sys.version_info >= (3, 11) else "__call__"
    assert calls.function_name(names["Ban"].__call__.__code__) == expected
