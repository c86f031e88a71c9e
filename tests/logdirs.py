"""Lays out logdirs from the fixtures, and compares what is written into them."""

import shutil

from harness import FIXTURES

(DUMP,) = (FIXTURES / "sample").rglob("*.xplane.pb")
MANIFEST = "tbforge.manifest"


def add_capture(run, name="one", hosts=("host0",)):
    """Returns the paths of the dumps."""
    capture = run / "plugins" / "profile" / name
    capture.mkdir(parents=True, exist_ok=True)
    return [shutil.copyfile(DUMP, capture / f"{host}.xplane.pb") for host in hosts]


def add_trace(run, case="norm"):
    """Returns the folder that its output will have."""
    shutil.copytree(FIXTURES / "tensor_tracer" / case, run, dirs_exist_ok=True)
    return run / "tbforge" / "tensor_tracer"


def files_under(folder):
    return {str(p.relative_to(folder)): p for p in sorted(folder.rglob("*")) if p.is_file()}


def contents(folder):
    """Without manifests, which record when the inputs were changed."""
    return {n: p.read_bytes() for n, p in files_under(folder).items() if p.name != MANIFEST}


def identities(folder):
    """Differs if any file was written again, even with the same bytes."""
    return {n: (p.stat().st_ino, p.stat().st_mtime_ns) for n, p in files_under(folder).items()}


def event_files(folder):
    """Those that are not empty, in the order in which TensorBoard reads them."""
    return [path for path in sorted(folder.glob("*tfevents*")) if path.stat().st_size]


def states(done):
    """What the summary says of each output folder, by the folder's name."""
    lines = (line.split(maxsplit=1) for line in done.stdout.splitlines() if "/tbforge/" in line)
    known = ("converted", "partial", "unchanged", "failed", "removed")
    return {path.rsplit("/", 1)[1]: state for state, path in lines if state in known}
