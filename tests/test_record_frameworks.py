"""`tbforge record` on the scripts in tests/jobs, in environments that do not hold tbforge."""

import functools
import os
import socket
import subprocess
import tempfile

import frameworks
import pytest
from harness import PROGRAM, ROOT, column, findings, only_source, report, tbforge

JOBS = ROOT / "tests" / "jobs"
ONE_THREAD = {"OMP_NUM_THREADS": "1"}
PACKAGE = {"PYTHONPATH": str(ROOT / "plugin_meta"), "TBFORGE_PROGRAM": str(PROGRAM)}
torch_releases = pytest.mark.parametrize("environment", frameworks.TORCH)
jax_releases = pytest.mark.parametrize("environment", frameworks.JAX)


def command_of(environment, kind):
    return [frameworks.python(environment), JOBS / f"{environment.split('-')[0]}_job.py", kind]


def line_of(framework, mark):
    lines = (JOBS / f"{framework}_job.py").read_text().splitlines()
    (number,) = (n for n, line in enumerate(lines, 1) if line.endswith(f"# line: {mark}"))
    return f"{framework}_job.py:{number}"


@functools.cache
def output_alone(*command, **variables):
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | ONE_THREAD | variables
        return subprocess.check_output(command, cwd=folder, env=environment, text=True)


def record(folder, command, *flags, status=0, **variables):
    words = "record", "logs", *flags, "--", *command
    done = tbforge(*words, cwd=folder, env=ONE_THREAD | variables, status=status)
    assert "the recorder has failed" not in done.stderr
    return done


def recorded(folder, command, **variables):
    """The only source of a job whose output must be the same as without the recorder."""
    done = record(folder, command, **variables)
    assert done.stdout == output_alone(*command, **variables)
    source = only_source(folder / "logs")
    assert len(set(column(source, "steps", "step"))) == 10, done.stderr
    assert source["figures"]["unprofiled_step_us"] > 0
    assert list(folder.rglob("tbforge.manifest"))
    return source


def has_line(source, location):
    return any(one.endswith(location) for one in column(source, "code_lines", "location") if one)


def stalls_in(source):
    return [finding["location"] for finding in findings(source, "host_stall")]


@torch_releases
def test_a_plain_pytorch_loop_gets_paths_lines_flops_and_its_stall(environment, tmp_path):
    source = recorded(tmp_path, command_of(environment, "plain"))
    layers = {row["scope"]: row for row in source["tables"]["scopes"]}
    up = layers["Net/layers.1.mlp.up_proj"]
    assert up["matmul_flops"] == 10 * 3 * 2 * 128 * 64 * 256 and up["backward_us"] > 0
    assert (
        layers["Net/layers.1"]["total_us"] > layers["Net/layers.1.mlp"]["total_us"] > up["total_us"]
    )
    assert has_line(source, line_of("torch", "up"))
    assert has_line(source, line_of("torch", "product"))
    assert stalls_in(source)[0] == line_of("torch", "load")


@pytest.mark.parametrize("environment", frameworks.TORCH + frameworks.JAX)
def test_a_function_without_a_frame_is_named_where_the_loop_calls_it(environment, tmp_path):
    source = recorded(tmp_path, command_of(environment, "inline"))
    first = source["tables"]["opportunities"][0]
    framework = environment.split("-")[0]
    line = line_of(framework, "sleep")
    # PyTorch's job has a second call on that line.
    name = "line " + line.rpartition(":")[2] if framework == "torch" else "time.sleep"
    assert (first["cause"], first["location"]) == (f"a stall in {name}", line)


@torch_releases
def test_the_step_can_be_named(environment, tmp_path):
    done = record(tmp_path, command_of(environment, "gan"), "--step=Mlp", "--start=60", "--stop")
    assert "a step is a call of Mlp" in done.stderr
    assert only_source(tmp_path / "logs")["figures"]["unprofiled_step_us"] > 0


@torch_releases
def test_a_loop_can_say_where_its_steps_start(environment, tmp_path):
    command = command_of(environment, "without_a_model")
    subprocess.run(command, cwd=tmp_path, env=os.environ | PACKAGE, check=True)
    source = only_source(tmp_path / "logs")
    assert len(source["tables"]["steps"]) == 4
    assert stalls_in(source) == [line_of("torch", "load")]


@torch_releases
@pytest.mark.parametrize("flags", [[], ["--memory-history"]])
def test_the_allocators_history_goes_on_only_if_asked(environment, flags, tmp_path):
    command = command_of(environment, "pretended_gpu")
    done = record(tmp_path, command, *flags, status=1, LATE="1", STEPS="45")
    assert ("history off" in done.stdout.partition("failing")[0]) == (not flags)


@torch_releases
def test_shapes_that_vary_are_those_of_the_traced_steps(environment, tmp_path):
    source = recorded(tmp_path, command_of(environment, "varying"))
    rows = sum(64 + step % 3 * 64 for step in column(source, "steps", "step"))
    (up,) = (
        row for row in source["tables"]["scopes"] if row["scope"] == "Net/layers.1.mlp.up_proj"
    )
    assert up["matmul_flops"] == rows * 3 * 2 * 64 * 256


@torch_releases
@pytest.mark.parametrize(
    "kind", ["compiled", "compiled_step", "compiled_inference", "inference", "gan", "short_epochs"]
)
def test_other_pytorch_loops_have_one_batch_in_a_step(environment, kind, tmp_path):
    source = recorded(tmp_path, command_of(environment, kind))
    calls = {row["name"]: row["calls"] for row in source["tables"]["host_time"]}
    assert calls["load_batch"] == 10


@torch_releases
def test_the_garbage_collector_is_seen(environment, tmp_path):
    record(tmp_path, command_of(environment, "collecting"), "--stop", "--start=1", "--steps=3")
    assert findings(only_source(tmp_path / "logs"), "garbage_collection")


@torch_releases
def test_workers_and_other_children_are_not_recorded(environment, tmp_path):
    source = recorded(tmp_path, command_of(environment, "children"))
    assert len(list(tmp_path.rglob("*.json"))) == 1
    assert source["figures"]["input_wait_percent"] > 0


@torch_releases
def test_ranks_record_the_same_steps(environment, tmp_path):
    python, *job = command_of(environment, "ranks")
    torchrun = [python, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    done = record(tmp_path, [*torchrun, f"--master-port={free_port()}", *job], "--stop")
    assert done.stdout == "" and done.stderr.count("recording from step") == 1
    source = only_source(tmp_path / "logs")
    assert len(source["tables"]["hosts"]) == 2
    assert len(set(column(source, "steps", "step"))) == 10
    assert "Net/layers.0.mlp" in column(source, "scopes", "scope")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "layer"),
    [
        ("trainer", "LlamaForCausalLM/model.layers.1.mlp.up_proj"),
        ("lightning", "Task/net.layers.1.mlp.up_proj"),
    ],
)
def test_trainers_need_no_recipe(kind, layer, tmp_path):
    assert layer in column(recorded(tmp_path, command_of("torch-newest", kind)), "scopes", "scope")


@torch_releases
def test_a_repeat_gives_a_trend(environment, tmp_path):
    flags = "--start=2", "--steps=2", "--every=20", "--repeat=2"
    record(tmp_path, command_of(environment, "plain"), *flags)
    assert [column(one, "steps", "step") for one in report(tmp_path / "logs")] == [
        [9, 10],
        [29, 30],
    ]
    assert (tmp_path / "logs" / "tbforge" / "trend").is_dir()


@torch_releases
@pytest.mark.parametrize(("steps", "traced"), [("5", 0), ("13", 2), ("19", 3), ("20", 4)])
def test_a_short_job_gets_what_there_was(environment, steps, traced, tmp_path):
    done = record(tmp_path, command_of(environment, "plain"), "--start=1", STEPS=steps)
    if traced:
        assert len(only_source(tmp_path / "logs")["tables"]["steps"]) == traced
    else:
        assert "the job ended too early; an update by AdamW happened 5 times" in done.stderr


@torch_releases
def test_the_first_nan_is_found_in_an_unchanged_script(environment, tmp_path):
    command = command_of(environment, "nan")
    assert record(tmp_path, command, "--nan").stdout == output_alone(*command)
    (finding,) = findings(only_source(tmp_path / "logs"), "first_nonfinite")
    assert finding["step"] == 3 and finding["location"].endswith(line_of("torch", "root"))


@torch_releases
def test_the_gpu_allocators_history_is_kept_after_a_failure(environment, tmp_path):
    done = record(tmp_path, command_of(environment, "pretended_gpu"), status=1)
    assert done.stdout == "history on\n"
    assert findings(only_source(tmp_path / "logs"), "out_of_memory")


@pytest.mark.parametrize("environment", frameworks.TORCH + frameworks.JAX)
def test_a_lack_of_memory_is_explained_after_the_traceback(environment, tmp_path):
    done = record(tmp_path, command_of(environment, "out_of_memory"), status=1)
    explanation = done.stderr.partition("Traceback")[2].partition("the job ran out of memory")[2]
    assert line_of(environment.split("-")[0], "allocation") in explanation


@pytest.mark.parametrize("environment", frameworks.TORCH + frameworks.JAX)
def test_a_script_that_profiles_itself_is_left_alone(environment, tmp_path):
    command = command_of(environment, "own_profiler")
    done = record(tmp_path, command, "--start=0")
    assert done.stdout == output_alone(*command) and "it is left alone" in done.stderr
    assert list((tmp_path / "logs").iterdir()) == []


@pytest.mark.parametrize("environment", frameworks.TORCH + frameworks.JAX)
def test_the_context_manager_prints_the_report(environment, tmp_path):
    output = subprocess.check_output(
        command_of(environment, "notebook"), cwd=tmp_path, env=os.environ | PACKAGE, text=True
    )
    assert "a stall in load_batch" in output
    assert list(tmp_path.rglob("tbforge.manifest"))


@jax_releases
@pytest.mark.parametrize("kind", ["plain", "ahead_of_time", "inference", "linen", "nnx"])
def test_jax_loops_get_their_steps_and_stall(environment, kind, tmp_path):
    imports = [frameworks.python(environment), "-c", "import flax.nnx"]
    if kind == "nnx" and subprocess.run(imports, capture_output=True).returncode:
        pytest.skip("this Flax's NNX does not import with this JAX")
    source = recorded(tmp_path, command_of(environment, kind))
    assert stalls_in(source)[0] == line_of("jax", "load")
    assert not any("jax_hooks" in (one or "") for one in column(source, "ops", "location"))


@jax_releases
def test_a_jitted_function_is_what_it_was(environment, tmp_path):
    command = command_of(environment, "uses_of_jit")
    assert record(tmp_path, command).stdout == output_alone(*command)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@jax_releases
def test_jax_processes_make_one_capture(environment, tmp_path):
    job = [*command_of(environment, "ranks"), f"127.0.0.1:{free_port()}"]
    record(tmp_path, ["sh", "-c", '"$@" 0 & "$@" 1 && wait $!', "sh", *job])
    source = only_source(tmp_path / "logs")
    assert len(source["tables"]["hosts"]) == 2 and len(set(column(source, "steps", "step"))) == 10


@pytest.mark.slow
@pytest.mark.parametrize("environment", ["jax-oldest", "jax-newest", "torch-newest", "tensorflow"])
def test_keras_on_each_backend(environment, tmp_path):
    command = [frameworks.python(environment), JOBS / "keras_job.py"]
    source = recorded(tmp_path, command, KERAS_BACKEND=environment.split("-")[0])
    assert source["tables"]["ops"]
