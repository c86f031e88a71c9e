"""A real S3 server and a real Ray cluster, on loopback, that talk to nobody else."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

HOST = "127.0.0.1"
KEY, SECRET = "dummy-key", "dummy-secret"


def free_ports(count):
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [one.getsockname()[1] for one in sockets]


def wait_until(is_so, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not is_so():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def seal_environment(patch, home):
    """Drops real credentials and proxies, and switches off usage reports and metadata look-ups."""
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name.startswith(
            ("AWS_", "RAY_", "FSSPEC_", "GOOGLE_")
        ):
            patch.delenv(name)
    # Even with usage reports off, Ray's head asks the metadata services which cloud it is in,
    # unless this file exists.
    (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    settings = {
        "HOME": str(home),
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "NO_GCE_CHECK": "true",
        # Or gcsfs asks Google's own control service what kind of bucket it has.
        "GCSFS_EXPERIMENTAL_ZB_HNS_SUPPORT": "false",
        "RAY_USAGE_STATS_ENABLED": "0",
        # With reports off, Ray still sends one to say so. This is no URL, so that goes nowhere.
        "RAY_USAGE_STATS_REPORT_URL": "off",
        "RAY_worker_niceness": "0",  # Or a busy machine starves the workers.
        "RAY_TMPDIR": str(home),
        "TMPDIR": str(home),
        "RAY_raylet_start_wait_time_s": "180",
        "RAY_worker_register_timeout_seconds": "180",
        # Or Ray swaps 127.0.0.1 for the machine's public address.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    for name, value in settings.items():
        patch.setenv(name, value)


def _descendants(pid):
    found = []
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            for child in map(int, children.read_text().split()):
                found += [child, *_descendants(child)]
    return found


def kill_tree(root):
    """As a power cut would."""
    for pid in [root, *_descendants(root)]:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


@contextlib.contextmanager
def s3_server(weed, folder):
    """Yields the endpoint of a SeaweedFS server."""
    credentials = [{"accessKey": KEY, "secretKey": SECRET}]
    identity = {"name": "test", "credentials": credentials, "actions": ["Admin"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    parts = ("s3", "master", "volume", "filer")
    flags = [f"-{part}.port{kind}" for part in parts for kind in ("", ".grpc")]
    ports = dict(zip(flags, free_ports(len(flags)), strict=True))
    words = [
        *(weed, "server", "-s3", f"-dir={folder}", f"-ip={HOST}", f"-ip.bind={HOST}"),
        *("-master.telemetry=false", "-s3.port.iceberg=0", f"-s3.config={folder}/s3.json"),
        *("-master.volumeSizeLimitMB=64", "-volume.max=32", "-volume.minFreeSpace=0"),
        *(f"-{part}.localSocket={folder}/{part}.sock" for part in ("s3", "filer")),
        *(f"{flag}={port}" for flag, port in ports.items()),
    ]
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(words, stdout=log, stderr=log, cwd=folder)
    try:
        wait_until(
            lambda: is_listening(ports["-s3.port"]) or server.poll() is not None, "SeaweedFS"
        )
        assert server.poll() is None, (folder / "log").read_text()
        yield f"http://{HOST}:{ports['-s3.port']}"
    finally:
        server.kill()
        server.wait()
        for port in ports.values():
            for left in Path("/tmp").glob(f"seaweedfs-*-{port}.sock"):
                left.unlink()


@contextlib.contextmanager
def gcs_server(bucket):
    """Yields the endpoint of an emulator of Google Cloud Storage."""
    from gcp_storage_emulator.server import create_server

    (port,) = free_ports(1)
    server = create_server(HOST, port, in_memory=True, default_bucket=bucket)
    server.start()
    try:
        yield f"http://{HOST}:{port}"
    finally:
        server.stop()


class RayCluster:
    """A head that runs no tasks, and workers of one core each, which know their $NODE_NAME."""

    def __init__(self):
        from ray.cluster_utils import Cluster

        self._cluster = Cluster()
        self._nodes = {}

    def start(self, workers):
        """Returns the address."""
        self._add("head", num_cpus=0, no_monitor=True)
        for name in workers:
            self._add(name, num_cpus=1)
        return self._cluster.address

    def _add(self, name, **settings):
        self._nodes[name] = self._cluster.add_node(
            node_ip_address=HOST,
            include_dashboard=False,
            resources={"TPU": 0},  # Ray asks Google's metadata service about any that it finds.
            env_vars={"NODE_NAME": name},
            **settings,
        )

    def kill(self, name):
        node = self._nodes.pop(name)
        kill_tree(node.all_processes["raylet"][0].process.pid)
        self._cluster.remove_node(node, allow_graceful=False)

    def stop(self):
        for name in reversed(list(self._nodes)):
            self.kill(name)
        self._cluster.shutdown()
