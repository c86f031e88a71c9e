"""What an earlier format version wrote must stay readable. Only ever add to tests/stored."""

import pytest
from harness import FIXTURES, ROOT, only_source


@pytest.mark.parametrize(
    ("kind", "inputs", "table", "columns"),
    [
        ("xplane", "xplane/functions", "tf_functions", ["function", "mode", "calls", "self_us"]),
        ("tensor_tracer", "tensor_tracer/norm", "tensor_values", ["tensor", "step", "value"]),
        ("tfprof", "tfprof/files", "ops", ["name", "calls", "total_us"]),
        ("hlo_profile", "hlo_profile", "hlo_instructions", ["name", "cycles"]),
    ],
)
def test_version_1_gives_the_values_of_its_inputs(kind, inputs, table, columns):
    def values(path):
        rows = only_source(path, "--table", table)["tables"][table]
        return [[row[column] for column in columns] for row in rows]

    stored = values(ROOT / "tests" / "stored" / "v1" / f"{kind}.pb")
    assert stored
    assert stored == values(FIXTURES / inputs)


@pytest.mark.parametrize(
    ("kind", "inputs", "table"),
    [
        ("xplane", "xplane/programs", "buffers"),
        ("xla_dump", "xla_dump/text", "buffers"),
        ("kineto", "nvidia/torch_graphs", "kernels"),
        ("jax_trace", "jax_trace/division", "origin"),
        ("debugger_v2", "debugger_v2/function", "origin"),
    ],
)
def test_version_2_gives_the_values_of_its_inputs(kind, inputs, table):
    stored = only_source(ROOT / "tests" / "stored" / "v2" / f"{kind}.pb")["tables"][table]
    assert stored
    assert stored == only_source(FIXTURES / inputs)["tables"][table]
