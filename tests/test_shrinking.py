"""An input that is cut short while the program has it mapped."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from harness import PROGRAM, tbforge
from logdirs import add_capture, contents, states
from xspace import Space


def long_dump(logs):
    space = Space()
    for thread in range(4):
        line = space.host.line(f"worker {thread}")
        line.add("dense/MatMul:MatMul", 10, 5, correlation_id=1)
        line.events *= 50_000
    return space.write(logs, capture="long")


def stop_while_mapped(process, path):
    """Lets the process run in short turns. False if it ended without being caught."""
    while True:
        os.kill(process.pid, signal.SIGSTOP)
        state = os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        if state.si_code != os.CLD_STOPPED:
            return False
        if str(path.resolve()) in Path(f"/proc/{process.pid}/maps").read_text():
            return True
        os.kill(process.pid, signal.SIGCONT)
        time.sleep(0.0005)


def shrink_under(path, size, *args):
    """Returns a run that noticed the cut. One that had already read the file is repeated."""
    whole = path.read_bytes()
    command = [PROGRAM, *map(str, args)]
    for _ in range(50):
        path.write_bytes(whole)
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
        ) as process:
            if stop_while_mapped(process, path):
                os.truncate(path, size)
                os.kill(process.pid, signal.SIGCONT)
            output = process.communicate(timeout=300)
        done = subprocess.CompletedProcess(command, process.returncode, *output)
        assert done.returncode in (0, 3), done.stderr
        if f"{path}: the file shrank" in done.stderr:
            path.write_bytes(whole)
            return done
    pytest.fail("no run noticed that the file shrank")


@pytest.mark.parametrize("size", [0, 5000, 2_000_000])
def test_convert_keeps_the_earlier_output_and_the_other_sources(tmp_path, size):
    dump = long_dump(tmp_path)
    add_capture(tmp_path)
    tbforge("convert", tmp_path)
    written = contents(tmp_path / "tbforge")
    done = shrink_under(dump, size, "convert", tmp_path, "--force")
    assert done.returncode == 3
    assert states(done).items() >= {"xplane-long": "failed", "xplane-one": "converted"}.items()
    assert contents(tmp_path / "tbforge" / "xplane-long") == {
        Path(name).name: data for name, data in written.items() if "xplane-long" in name
    }
    assert states(tbforge("convert", tmp_path))["xplane-long"] == "converted"


@pytest.mark.parametrize("name", ["out.json", "out.pftrace"])
def test_trace_leaves_no_part_of_a_file(tmp_path, name):
    dump = long_dump(tmp_path)
    assert shrink_under(dump, 2_000_000, "trace", dump, "-o", tmp_path / name).returncode == 3
    assert not list(tmp_path.glob("*.tmp"))
