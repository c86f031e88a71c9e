"""Event files are parsed in batches and analysed in stretches; neither may show in a result."""

import numpy as np
import pytest
from harness import findings, only_source
from tracer_files import notes, write_events, write_report_proto


@pytest.mark.parametrize(("tensors", "steps"), [(3, 9000), (120, 5000)])
def test_a_long_damaged_file_reads_the_same_with_any_number_of_jobs(tmp_path, tensors, steps):
    norms = np.ones((steps, 2, tensors, 1), np.float32)
    norms[steps // 3, 1, 0] = 7
    norms[-5:, 1, 1] = np.nan
    write_report_proto(tmp_path, [f"t{i}" for i in range(tensors)], ["norm"], cores=2)
    path = write_events(tmp_path, enumerate(norms))
    content = bytearray(path.read_bytes())
    content[content.index(b"tensor_tracer_summary", len(content) * 9 // 10)] ^= 1
    path.write_bytes(content)

    source, *others = (only_source(tmp_path, "--jobs", jobs, status=3) for jobs in (1, 2, 7))
    assert others == [source, source]
    assert f"over {steps - 1:,} steps" in source["subtitle"]
    (bad,) = findings(source, "first_nonfinite")
    assert (bad["subject"], bad["step"], bad["core"]) == ("t1:0", steps - 5, 1)
    first = next(row for row in source["tables"]["tensors"] if row["tensor"] == "t0:0")
    assert (first["first"], first["peak"], first["last"]) == (1, 7, 1)


def test_signatures_are_guessed_from_all_cores(tmp_path):
    write_events(tmp_path, [(0, [[[1, 2], [1, 3]], [[5, -2], [9, 1]]])])
    assert "signatures are unknown" in notes(only_source(tmp_path))
