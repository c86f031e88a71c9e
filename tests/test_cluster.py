"""A two-worker Ray cluster, an S3 server and a GCS emulator. scripts/test-cluster runs these."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from harness import FIXTURES, PROGRAM, ROOT
from harness import tbforge as program
from logdirs import add_capture, add_trace, contents
from pods import download, results, upload, write_pod
from servers import RayCluster, gcs_server, s3_server, seal_environment, wait_until

import tbforge

pytestmark = pytest.mark.slow

# The program, but it notes which node ran what. While the file `hold` exists, it hangs on the dump
# of host20, which is then certain to be under way. While `crash` exists, it dies on it.
WRAPPER = """#!/bin/sh
echo "${{NODE_NAME:-driver}} $*" >> {folder}/calls
case "$*" in map*/host20.xplane.pb)
  if [ -e {folder}/crash ]; then kill -KILL $$; fi
  if rm {folder}/hold 2>/dev/null; then echo "$NODE_NAME" > {folder}/held; exec sleep 600; fi
esac
exec {program} "$@"
"""


@pytest.fixture(scope="module")
def folder():
    """Has a short path, as sockets need."""
    if "TBFORGE_WEED" not in os.environ:
        pytest.skip("scripts/test-cluster runs these, in an environment of their own")
    with tempfile.TemporaryDirectory(dir="/tmp") as name, pytest.MonkeyPatch.context() as patch:
        folder = Path(name)
        seal_environment(patch, folder)
        (folder / "tbforge").write_text(WRAPPER.format(folder=folder, program=PROGRAM))
        (folder / "tbforge").chmod(0o755)
        patch.setenv("TBFORGE_PROGRAM", str(folder / "tbforge"))
        patch.setenv("PYTHONPATH", str(ROOT / "plugin_meta"))
        patch.delenv("TENSOR_TRACER_FLAGS", raising=False)
        yield folder


@pytest.fixture(scope="module")
def s3(folder):
    import s3fs

    (folder / "s3").mkdir()
    with (
        s3_server(os.environ["TBFORGE_WEED"], folder / "s3") as endpoint,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("AWS_ENDPOINT_URL", endpoint)
        store = s3fs.S3FileSystem(endpoint_url=endpoint, use_listings_cache=False)
        store.mkdir("pod")
        yield store


@pytest.fixture(scope="module")
def workers(folder, s3):
    cluster = RayCluster()
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("RAY_ADDRESS", cluster.start(["left", "right"]))
            yield cluster
    finally:
        cluster.stop()


@pytest.fixture
def pod(tmp_path, s3, folder):
    """The URL of a logdir, and what a local conversion makes of it."""
    logs, url = tmp_path / "logs", f"s3://pod/{tmp_path.name}"
    write_pod(logs / "big", 40)
    add_capture(logs / "real", "one", ["host0", "host1"])
    add_capture(logs / "real", "two")
    add_trace(logs / "traced")
    shutil.copytree(FIXTURES / "nvidia" / "torch_graphs", logs / "torch")
    upload(logs, s3, url)
    program("convert", logs)
    (folder / "calls").write_text("")
    return url, contents(logs)


def nodes_that_ran(folder, command):
    calls = (line.split() for line in (folder / "calls").read_text().splitlines())
    return [words[0] for words in calls if words[1] == command]


def start_command(*words):
    return subprocess.Popen(
        [sys.executable, "-m", "tbforge", *map(str, words)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def finish(command, status=0):
    try:
        said, _ = command.communicate(timeout=400)
    finally:
        command.kill()
    assert command.returncode == status, said
    return said


def test_s3_equals_local_and_is_then_skipped(pod, s3, folder):
    url, expected = pod
    assert "Sources: 5 converted." in finish(start_command("convert", url))
    assert download(s3, url) == expected
    before = s3.find(url, detail=True)
    (folder / "calls").write_text("")
    assert "Sources: 5 unchanged." in tbforge.convert(url).summary
    assert (nodes_that_ran(folder, "map"), s3.find(url, detail=True)) == ([], before)


def test_gcs_equals_local_and_is_then_skipped(folder, tmp_path):
    import gcsfs

    add_capture(tmp_path / "run [1]", "one", ["host0", "host1"])
    add_trace(tmp_path / "traced")
    with gcs_server("pod") as endpoint:
        options = {"token": "anon", "endpoint_url": endpoint, "project": "test"}
        store = gcsfs.GCSFileSystem(**options)
        upload(tmp_path, store, "gs://pod/logs")
        program("convert", tmp_path)
        assert "2 converted" in tbforge.convert("gs://pod/logs", storage_options=options).summary
        assert download(store, "gs://pod/logs") == contents(tmp_path)
        assert "2 unchanged" in tbforge.convert("gs://pod/logs", storage_options=options).summary


def test_s3_republishes_and_removes(pod, s3, tmp_path):
    url, _ = pod
    tbforge.convert(f"{url}/real")
    tbforge.convert(f"{url}/real", one_capture=True)
    program("convert", tmp_path / "logs" / "real", "--one-capture")
    assert download(s3, f"{url}/real") == contents(tmp_path / "logs" / "real")


def test_s3_names_a_wrong_key_and_a_missing_bucket(pod, s3):
    url, _ = pod
    done = tbforge.convert(url, storage_options={"key": "x", "secret": "y"}, check=False)
    assert (done.status, f"{url}: cannot list" in done.messages) == (3, True)
    assert tbforge.convert("s3://nonesuch/logs", check=False).status == 4


def test_s3_serves_the_other_commands(pod, s3, tmp_path):
    url, expected = pod
    capture = "real/plugins/profile/two"
    finish(start_command("map", f"{url}/{capture}", "-o", f"{url}/parts/0"))
    finish(start_command("merge", f"{url}/parts/*", "--out", f"{url}/merged"))
    report = "tbforge/xplane-two/report.pb"
    assert s3.cat_file(f"{url}/merged/{report}") == expected[f"real/{report}"]

    local = tmp_path / "logs" / capture
    finish(start_command("trace", f"{url}/{capture}", "-o", f"{url}/trace.json"))
    program("trace", local, "-o", tmp_path / "trace.json")
    assert s3.cat_file(f"{url}/trace.json") == (tmp_path / "trace.json").read_bytes()
    said = finish(start_command("query", f"{url}/{capture}", "op"))
    assert program("query", local, "op").stdout in said


def test_ray_uses_both_workers_and_equals_local(pod, s3, workers, folder):
    url, expected = pod
    tbforge.convert(url, engine="ray")
    assert download(s3, url) == expected
    assert set(nodes_that_ran(folder, "map")) == {"left", "right"}
    assert len([node for node in nodes_that_ran(folder, "merge") if node != "driver"]) == 2


def test_ray_on_a_shared_file_system(tmp_path, workers):
    write_pod(tmp_path / "logs", 5)
    add_trace(tmp_path / "logs" / "traced")
    finish(
        start_command("convert", tmp_path / "logs", "--engine", "ray", "--out", tmp_path / "ray")
    )
    program("convert", tmp_path / "logs", "--out", tmp_path / "local")
    assert results(tmp_path / "ray") == contents(tmp_path / "local")
    on_ray = tbforge.report(tmp_path / "logs", engine="ray").table("steps")
    assert [row["host"] for row in on_ray] == [
        row["host"] for row in tbforge.report(tmp_path / "logs").table("steps")
    ]


def test_bad_dumps_are_reported_and_the_rest_completes(pod, s3, workers, folder):
    url, _ = pod
    capture = f"{url}/big/plugins/profile/2026_01_01_00_00_00"
    s3.pipe(f"{capture}/host3.xplane.pb", b"\xff" * 99)
    (folder / "crash").touch()
    try:
        said = finish(start_command("convert", url, "--engine=ray"), status=3)
    finally:
        (folder / "crash").unlink()
    assert f"{capture}/host3.xplane.pb: " in said
    assert f"{capture}/host20.xplane.pb: tbforge map ended with status -9" in said
    assert "4 converted, 1 partial" in said
    assert (folder / "calls").read_text().count("/host20.xplane.pb\n") == 4
    assert len(tbforge.report(f"{url}/big/tbforge", check=False).table("hosts")) == 38


def test_a_worker_is_killed_midway(pod, s3, workers, folder):
    """Comes last, as the cluster is left with one worker."""
    url, expected = pod
    (folder / "hold").touch()
    command = start_command("convert", url, "--engine", "ray")
    try:
        wait_until(lambda: (folder / "held").exists() and (folder / "held").read_text(), "host20")
        victim = (folder / "held").read_text().strip()
        workers.kill(victim)
    finally:
        finish(command)
    assert download(s3, url) == expected
    assert (folder / "calls").read_text().count("/host20.xplane.pb\n") >= 2
