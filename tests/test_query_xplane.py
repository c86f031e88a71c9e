"""The query language on XPlane dumps."""

import pytest
from harness import only_source
from query_harness import by_name, events, pprof_samples, query, rows, tree, walk
from xspace import Space, field


def instruction(number, name, opcode, sizes, op_name="", frame=0, operands=(), callees=()):
    shape = field(2, 11) + b"".join(field(3, size) for size in sizes)
    links = [field(36, operand) for operand in operands] + [field(38, c) for c in callees]
    metadata = field(7, field(2, op_name) + field(15, frame))
    head = field(1, name) + field(2, opcode) + field(3, shape) + metadata + field(35, number)
    return field(2, head + b"".join(links))


def program():
    """head/dot(bitcast(while(x))), where the loop's body is encoder/tanh."""
    body = instruction(1, "tanh.1", "tanh", [8, 4], "jit(step)/jvp(encoder)/tanh", frame=2)
    entry = [
        instruction(2, "x", "parameter", [8, 4]),
        instruction(3, "while.3", "while", [8, 4], "jit(step)/while", operands=[2], callees=[1]),
        instruction(4, "bitcast.4", "bitcast", [32], operands=[3]),
        instruction(5, "dot.5", "dot", [], "jit(step)/transpose(jvp(head))/dot", 3, operands=[4]),
    ]
    stacks = field(1, "/src/train.py") + field(2, "main") + field(2, "model")
    for function, line in (1, 50), (2, 10), (2, 11):
        stacks += field(3, field(1, 1) + field(2, function) + field(3, line))
    for location, caller in (1, 0), (2, 1), (3, 1):
        stacks += field(4, field(1, location) + field(2, caller))
    computations = field(3, body + field(5, 1) + field(6, 1))
    computations += field(3, b"".join(entry) + field(5, 2) + field(6, 5))
    return field(1, field(1, "jit_step") + computations + field(17, stacks))


def jax_space():
    """Steps 7 and 8, of which the second runs the loop's body twice, and an op after them."""
    space = Space()
    space.plane("/host:metadata").declare("jit_step(1)", **{"Hlo Proto": program()})
    line = space.host.line("python")

    def run(name, start, duration):
        line.add(name, start, duration, hlo_op=name, hlo_module="jit_step", program_id=1)

    for turns, start in (1, 1000), (2, 2000):
        line.add("train", start, 900, step_num=6 + turns, _r=1)
        line.add("$train.py:40 main", start + 1, 800).add("$builtins len", start + 2, 5)
        run("while.3", start + 10, 100 * turns + 20)
        for turn in range(turns):
            run("tanh.1", start + 20 + 100 * turn, 100)
        run("dot.5", start + 500, 0.5)
    run("tanh.1", 5000, 60)
    return space


@pytest.fixture
def logdir(tmp_path):
    jax_space().write(tmp_path)
    return tmp_path


def test_scopes_by_step(logdir):
    def figures(*options):
        nodes = by_name(tree(logdir, "scope", *options))
        names = "encoder/tanh.1", "step/while.3", "head/dot.5"
        return [(nodes[name]["exec_micros"], nodes[name]["run_count"]) for name in names]

    assert figures("-step", 7) == [(100, 1), (20, 1), (0.5, 1)]
    assert figures("-step", 8) == [(200, 2), (20, 1), (0.5, 1)]
    assert figures() == [(150, 2), (20, 1), (0.5, 1)]
    assert figures("--ignore_steps") == [(360, 4), (40, 2), (1, 2)]
    assert "Another 60" in query(logdir, "scope").stdout
    assert "available steps: 7-8" in query(logdir, "scope", "-step", 0, status=2).stderr


def test_ops_and_directions(logdir):
    assert [row.split()[0] for row in rows(logdir, "op", "-order_by", "micros")] == [
        *("tanh", "while", "dot")
    ]
    backward = rows(logdir, "scope", "-account_type_regexes", "backward", "-select", "cpu_micros")
    assert backward[1:] == ["  head (--/0.50us)", "    head/dot.5 (0.50us/0.50us)"]


def test_graph_looks_through_ops_that_leave_no_event(logdir):
    assert rows(logdir, "graph", "-select", "input_shapes")[1:] == [
        "  head/dot.5 (0:32)",
        "    step/while.3 (0:8x4)",
        "      encoder/tanh.1 ()",
    ]


def test_code_from_source_locations_or_python_calls(logdir):
    assert rows(logdir, "code", "-select", "cpu_micros", "-step", 8)[1:] == [
        "  train.py:50:main (0us/201us)",
        "    train.py:10:model (200us/200us)",
        "    train.py:11:model (0.50us/0.50us)",
    ]
    assert rows(logdir, "code", "-select", "cpu_micros", "--code_from", "python")[1:] == [
        "  train.py:40:main (795us/800us)",
        "    builtins:len (5.00us/5.00us)",
    ]
    assert "main" not in query(logdir, "scope", "--code_from", "python").stdout


def test_code_view_says_how_much_time_it_lacks(logdir):
    assert "lacks 16.6% of the time" in query(logdir, "code", "-step", 7).stderr  # 20 of 120.5 us
    assert "lacks" not in query(logdir, "code", "--code_from", "python").stderr


def test_files(logdir):
    query(logdir, "code", "-output", f"pprof:outfile={logdir}/p")
    types, samples = pprof_samples(logdir / "p")
    assert (types[1], samples["head/dot.5"][0]) == (("micros", "nanoseconds"), [1, 500])
    query(logdir, "scope", "-output", f"timeline:outfile={logdir}/t")
    assert {e["name"]: e.get("dur") for e in events(logdir / "t_-1")}["head"] == 0.5


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("op -order_by params", "does not list the model's variables"),
        ("graph -output timeline:outfile=t", "tbforge trace"),
    ],
)
def test_what_a_dump_lacks_is_explained(line, reason, logdir):
    done = query(logdir, *line.split(), status=3, cwd=logdir)
    assert (done.stdout, reason in done.stderr) == ("", True)


def test_hosts_add_up_and_a_damaged_one_is_left_out(logdir):
    jax_space().write(logdir, host="host1")
    assert by_name(tree(logdir, "scope"))["encoder"]["total_exec_micros"] == 300
    jax_space().write(logdir, host="host2").write_bytes(b"\n\xff")
    assert "host2.xplane.pb" in query(logdir, "scope", status=3).stderr
    assert by_name(tree(logdir, "scope", status=3))["encoder"]["total_exec_micros"] == 300


def test_launch_and_kernels_share_a_node(tmp_path):
    space = Space()
    name = "gradient_tape/net/dense/MatMul:MatMul"
    space.host.line("executor").add(name, 10, 4)
    stream = space.plane("/device:GPU:0").line("Stream #1")
    stream.add("pack", 20, 5, tf_op=name).add("gemm", 30, 25, tf_op=name)
    space.write(tmp_path)
    node = by_name(tree(tmp_path, "scope"))["net/dense/MatMul(gradient)"]
    assert (node["cpu_exec_micros"], node["accelerator_exec_micros"]) == (4, 30)
    assert (node["run_count"], node["devices"]) == (1, ["gpu"])
    assert "names the inputs of XLA ops only" in query(tmp_path, "graph", status=3).stderr
    assert "python_tracer_level=1" in query(tmp_path, "code", status=3).stderr


@pytest.mark.parametrize("sizes", [(8, 64), (64, 8)])
def test_a_function_of_several_shapes_shows_those_of_its_costliest_program(sizes, tmp_path):
    space = Space()
    programs, line = space.plane("/host:metadata"), space.host.line("python")
    for number, size in enumerate(sizes, 1):
        entry = instruction(1, "x", "parameter", [size])
        entry += instruction(2, "tanh.1", "tanh", [size], "jit(f)/tanh", operands=[1])
        module = field(1, "jit_f") + field(3, entry + field(5, 1) + field(6, 2))
        programs.declare(f"jit_f({number})", **{"Hlo Proto": field(1, module)})
        stats = {"hlo_op": "tanh.1", "hlo_module": "jit_f", "program_id": number}
        line.add("tanh.1", 100 * number, size, **stats)
    space.write(tmp_path)
    node = by_name(tree(tmp_path, "scope", "-select", "micros,input_shapes"))["f/tanh.1"]
    assert node["input_shapes"] == {"0": {"dim": [{"size": 64}]}}


def test_tpu_ops_have_flops_and_bytes(tmp_path):
    space = Space()
    tpu = space.plane("/device:TPU:0")
    text = "%fusion.1 = f32[8] fusion()"
    tpu.declare(text, "fusion.1", tf_op="jit(f)/mlp/dot:", flops=3000, bytes_accessed=64)
    tpu.line("XLA Ops").add(text, 0, 10).add(text, 20, 10)
    space.write(tmp_path)
    done = query(tmp_path, "scope", "-select", "float_ops,bytes")
    assert "node name | # float_ops | accessed bytes\n" in done.stdout
    assert "    mlp/fusion.1 (6.00k/6.00k flops, 128B/128B)\n" in done.stdout


def test_jax_training_run(corpus):
    logdir = corpus / "xplane" / "jax_cpu_train"
    root = tree(logdir, "scope", "-order_by", "micros", "--ignore_steps")
    scopes = {row["scope"]: row["total_us"] for row in only_source(logdir)["tables"]["scopes"]}
    assert [node["name"] for node in root["children"]][:2] == ["encoder", "head"]
    for name in "encoder", "head", "loss", "update":
        assert by_name(root)[name]["total_exec_micros"] == pytest.approx(scopes[name])
    assert any(":loss_fn" in node["name"] for node in walk(tree(logdir, "code")))
    assert "warning recompilation: train_step" in query(logdir, "advise").stdout
