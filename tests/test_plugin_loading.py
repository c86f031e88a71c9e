"""The plugin's server side: what it serves, and that it cannot harm TensorBoard."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import urllib.error

import pytest
from browser import WITH_PLUGIN
from harness import ROOT, tbforge
from live_tensorboard import LOADERS, eventually, serve
from logdirs import add_trace

RUN = "run/tbforge/tensor_tracer"


@pytest.mark.parametrize("loader", LOADERS)
def test_blobs_arrive_and_follow_republishing(loader, tmp_path):
    add_trace(tmp_path / "run")
    with serve(tmp_path, loader, WITH_PLUGIN) as board:

        def blob(tag):
            return board.fetch("plugin/tbforge/blob", run=RUN, tag=f"tbforge/{tag}")

        def first_step():
            heat_map = blob("heat_maps/health/heat_map")
            assert heat_map[:8] == b"TBFH\1\0\0\0"
            end = 12 + int.from_bytes(heat_map[8:12], "little")
            labels = json.loads(heat_map[12:end])
            assert len(heat_map) == end + 4 * len(labels["rows"]) * len(labels["steps"])
            return labels["steps"][0]

        eventually(lambda: board.get("plugin/tbforge/runs"), [])
        for step in 50, 20:
            tbforge("convert", tmp_path, "--first-step", step)
            eventually(first_step, step)
        assert board.get("plugins_listing")["tbforge"]["enabled"]
        overview = json.loads(gzip.decompress(blob("overview")))
        assert (overview["version"], overview["kind"]) == (1, "tensor_tracer")
        with pytest.raises(urllib.error.HTTPError, match="404"):
            blob("absent")


def test_a_broken_plugin_costs_only_its_tab(tmp_path):
    for name in "tbforge", "tbforge.dist-info":
        shutil.copytree(ROOT / "plugin_meta" / name, tmp_path / name)
    for name in "plugin/routes.py", "_api.py":
        (tmp_path / "tbforge" / name).write_text("import a_module_that_is_missing\n")
    with serve(tmp_path, "python", {"PYTHONPATH": str(tmp_path)}) as board:
        plugins = board.get("plugins_listing")
    assert ("scalars" in plugins, "tbforge" in plugins) == (True, False)


def test_the_entry_point_imports_neither_tensorflow_nor_protobuf():
    script = "import sys, tbforge.plugin; print(*sys.modules)"
    names = subprocess.check_output([sys.executable, "-c", script], env=os.environ | WITH_PLUGIN)
    assert b"tbforge.plugin" in names.split()
    assert [name for name in names.split() if b"tensorflow" in name or b"_pb2" in name] == []
