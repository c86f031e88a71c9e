"""Map and merge give what convert gives."""

import random

import pytest
from harness import only_source, tbforge
from logdirs import add_capture, add_trace, contents, files_under, states


def map_each(dumps, folder, *flags):
    folder.mkdir(exist_ok=True)
    parts = [folder / str(index) for index in range(len(dumps))]
    for dump, part in zip(dumps, parts, strict=True):
        tbforge("map", dump, "-o", part, *flags)
    return parts


def merge_at_random(parts, out, seed):
    """In a tree of random shape."""
    generator, parts = random.Random(seed), list(parts)
    generator.shuffle(parts)
    while len(parts) > 2:
        count = generator.randint(2, len(parts))
        merged = out.with_name(f"merged-{seed}-{len(parts)}")
        tbforge("merge", *parts[:count], "-o", merged)
        parts = [*parts[count:], merged]
    tbforge("merge", *parts, "--out", out)


def test_any_order_and_grouping_equals_convert(tmp_path):
    dumps = add_capture(tmp_path / "logs", hosts=[f"host{i}" for i in range(6)])
    flags = ("--flops-per-step", "1e9", "--peak-flops", "1e12")
    tbforge("convert", tmp_path / "logs", "--out", tmp_path / "whole", *flags)
    parts = map_each(dumps, tmp_path / "parts", *flags)
    for seed in range(3):
        merge_at_random(parts, tmp_path / f"out{seed}", seed)
        assert contents(tmp_path / f"out{seed}") == contents(tmp_path / "whole")


@pytest.mark.parametrize("case", ["gpu_v100_multi_worker", "built_tpu_steps"])
def test_real_hosts_equal_convert(corpus, case, tmp_path):
    logs = corpus / "xplane" / case
    tbforge("convert", logs, "--out", tmp_path / "whole")
    parts = map_each(sorted(logs.rglob("*.xplane.pb"), reverse=True), tmp_path / "parts")
    tbforge("merge", *parts, "--out", tmp_path / "out")
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


@pytest.mark.parametrize("flags", [(), ("--one-capture",)])
def test_several_sources_equal_convert(flags, tmp_path):
    logs = tmp_path / "logs"
    dumps = add_capture(logs, "two", hosts=("a",)) + add_capture(logs, "one", hosts=("b",))
    add_trace(logs)
    tbforge("convert", logs, "--out", tmp_path / "whole", *flags)
    parts = map_each(dumps, tmp_path / "parts")
    tbforge("map", logs / "compact_trace.0", logs / "report.txt", "-o", tmp_path / "trace")
    tbforge("merge", *parts, tmp_path / "trace", "--out", tmp_path / "out", *flags)
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


def test_a_bad_dump_reaches_the_merged_report(tmp_path):
    good, bad = add_capture(tmp_path / "logs", hosts=("good", "bad"))
    bad.write_bytes(b"\xff" * 100)
    tbforge("convert", tmp_path / "logs", "--out", tmp_path / "whole", status=3)
    tbforge("map", good, "-o", tmp_path / "0")
    tbforge("map", bad, "-o", tmp_path / "1", status=3)
    done = tbforge("merge", tmp_path / "1", tmp_path / "0", "--out", tmp_path / "out", status=3)
    assert str(bad) in done.stderr
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


def test_missing_and_repeated_parts_are_named_and_not_counted(tmp_path):
    (dump,) = add_capture(tmp_path / "logs")
    parts = map_each([dump, dump], tmp_path / "parts")
    done = tbforge("merge", *parts, tmp_path / "lost", "--out", tmp_path / "out", status=3)
    assert "also holds" in done.stderr
    assert "lost: cannot open" in done.stderr
    assert states(done) == {"xplane-one": "partial"}
    assert only_source(tmp_path / "out", status=3)["tables"] == only_source(dump)["tables"]


def test_what_does_not_belong_together_is_refused(tmp_path):
    a, b = add_capture(tmp_path, "one", hosts=("a", "b"))
    (c,) = add_capture(tmp_path, "two")
    assert "one source" in tbforge("map", tmp_path, "-o", "x", status=2, cwd=tmp_path).stderr
    parts = map_each([a, c], tmp_path / "parts")
    assert "one source" in tbforge("merge", *parts, "-o", "x", status=2, cwd=tmp_path).stderr
    tbforge("map", b, "-o", parts[1], "--peak-flops", 1)
    assert "other flags" in tbforge("merge", *parts, "-o", "x", status=2, cwd=tmp_path).stderr
    assert "tbforge map" in tbforge("merge", a, "-o", "x", status=4, cwd=tmp_path).stderr
    assert not (tmp_path / "x").exists()


def test_map_replaces_no_dump(tmp_path):
    a, b = add_capture(tmp_path, hosts=("a", "b"))
    assert "not replaced" in tbforge("map", "-o", a, b, status=3).stderr
    assert a.read_bytes() == b.read_bytes()


def test_an_odd_stored_name_gives_a_plain_folder(tmp_path):
    (dump,) = add_capture(tmp_path / "logs", "\n..")
    (part,) = map_each([dump], tmp_path / "parts")
    before = set(files_under(tmp_path))
    tbforge("merge", part, "--out", tmp_path / "out")
    written = set(files_under(tmp_path)) - before
    assert written
    assert all(name.startswith("out/tbforge/xplane-___-") for name in written)


def test_merge_can_raise_max_tags_to_its_default(tmp_path):
    dumps = add_capture(tmp_path / "logs")
    tbforge("convert", tmp_path / "logs", "--out", tmp_path / "whole")
    parts = map_each(dumps, tmp_path / "parts", "--max-tags", "3")
    tbforge("merge", *parts, "--out", tmp_path / "few")
    tbforge("merge", *parts, "--out", tmp_path / "all", "--max-tags", "1000")
    assert contents(tmp_path / "all") == contents(tmp_path / "whole") != contents(tmp_path / "few")
