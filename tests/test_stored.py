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
