"""Every kind of input, cut short and with bits flipped; under the sanitizers if they are built."""

import random
import shutil
import subprocess

import pytest
from harness import FIXTURES, PROGRAM, ROOT

SANITIZED = ROOT / "build-sanitize" / "tbforge"
CASES = sorted(
    {path.relative_to(FIXTURES).parts[:2] for path in FIXTURES.glob("*/*/**/*") if path.is_file()}
    | {("hlo_profile", ""), ("tfprof", "")}
)


def damage(data, rng):
    if rng.random() < 0.4:
        return data[: rng.randrange(len(data))]
    flipped = bytearray(data)
    for _ in range(rng.choice([1, 3, 20])):
        flipped[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
    return bytes(flipped)


def survive(*args):
    program = SANITIZED if SANITIZED.exists() else PROGRAM
    done = subprocess.run([program, *args], capture_output=True)
    assert done.returncode in (0, 3), done.stderr.decode(errors="replace")[-3000:]
    return done


@pytest.mark.parametrize("case", CASES, ids="/".join)
def test_damage_never_crashes(case, tmp_path):
    rng = random.Random("/".join(case))
    for copy in range(12):
        folder = shutil.copytree(FIXTURES.joinpath(*case), tmp_path / str(copy))
        victim = rng.choice(
            sorted(f for f in folder.rglob("*") if f.is_file() and f.stat().st_size)
        )
        victim.write_bytes(damage(victim.read_bytes(), rng))
    survive("report", tmp_path, "--format", "json")


@pytest.mark.parametrize("seed", range(12))
def test_a_damaged_dump_crashes_no_other_command(seed, tmp_path):
    rng = random.Random(seed)
    whole = rng.choice(sorted(FIXTURES.rglob("*.xplane.pb")))
    dump = tmp_path / whole.name
    dump.write_bytes(damage(whole.read_bytes(), rng))
    survive("convert", dump)
    survive("diff", whole, dump)
    survive("trace", dump, "-o", tmp_path / rng.choice(["out.json", "out.pftrace"]))


def test_a_node_that_never_ran_joins_the_devices_as_empty_text():
    done = survive("query", FIXTURES / "tfprof" / "files", "op", "-select", "device")
    assert done.returncode == 0
    assert b" |/job:" in done.stdout
