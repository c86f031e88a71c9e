"""Captures with many hosts, and copies of logdirs in an fsspec store."""

from logdirs import MANIFEST, contents, files_under
from xspace import Space

LEDGER = "tbforge.ledger.json"


def write_pod(logdir, hosts):
    """Every host's times differ, and host7 is by far the slowest. Returns the dumps."""
    dumps = []
    for host in range(hosts):
        space = Space()
        length = 90_000 if host == 7 else 40_000 + host
        for step in range(6):
            start = 100_000 * step
            space.host.line("python").add("train", start, length + 50, step_num=step, _r=1)
            stream = space.plane("/device:GPU:0").line("Stream #1")
            stream.add("gemm", start + 10, length, kernel_details="grid:1,1,1")
        dumps.append(space.write(logdir, f"host{host}"))
    return dumps


def results(folder):
    return {name: data for name, data in contents(folder).items() if not name.endswith(LEDGER)}


def upload(folder, store, url):
    for name, path in files_under(folder).items():
        store.pipe_file(f"{url}/{name}", path.read_bytes())


def download(store, url):
    """Like `results`, for a prefix."""
    store.invalidate_cache()
    start = len(store._strip_protocol(url)) + 1
    keys = (key for key in store.find(url) if not key.endswith((MANIFEST, LEDGER)))
    return {key[start:]: store.cat_file(key) for key in keys}
