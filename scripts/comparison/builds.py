"""Runs every command of two builds on the fixtures, the corpus and damaged copies of both."""

import argparse
import collections
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import leaves

ROOT = Path(__file__).resolve().parents[2]
CORPUS = Path(os.environ.get("TBFORGE_CORPUS", ROOT.parent / "shared" / "corpus"))
JOBS = (1, 2, 8)
DAMAGE_SEEDS = (1, 2)
# Each runs in a folder that holds the input as "in". Whatever it writes goes to "out".
COMMANDS = (
    "convert in --out out",
    "report in",
    "report in --format json",
    "report in --format markdown",
    "report in --format csv --flops-per-step 1e9 --peak-flops 1e12 --first-step 5",
    "query in scope -order_by micros -max_depth 100",
    "query in op --format json",
    "query in graph -select micros,input_shapes",
    "query in code -select micros",
    "query in advise",
    "diff in in --format json",
    "check in --baseline in --max-step-time 10ms --max-nonfinite 0",
    "trace in -o out/trace.json",
    "trace in -o out/trace.pftrace --steps 1:",
    "map in -o out/part.pb --max-tags 50",
    "merge out/part.pb --out out/merged",
)


class Case(NamedTuple):
    folder: Path
    damage_seed: int  # 0 leaves the input as it is.


class Difference(NamedTuple):
    change: str  # "added", "removed" or "changed"
    command: str
    field: str  # Without its indices, so that like differences are counted together.
    example: str


def find_cases() -> Iterator[Case]:
    folders = [*(ROOT / "tests" / "fixtures").glob("*/"), *(ROOT / "tests" / "stored").glob("*/")]
    folders += [*(ROOT / "tests" / "fixtures").glob("*/*/"), *CORPUS.glob("*/*/")]
    for folder in sorted(folders):
        if folder.parent.name != "make":
            yield from (Case(folder, seed) for seed in (0, *DAMAGE_SEEDS))


def damage(folder: Path, seed: int) -> None:
    """Cuts the largest file short, or overwrites a few of its bytes."""
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    victim = max(files, key=lambda file: file.stat().st_size)
    content = bytearray(victim.read_bytes())
    chance = random.Random(f"{seed} {victim.name} {len(content)}")
    if seed % 2 == 1:
        del content[chance.randrange(len(content) + 1) :]
    for _ in range(8 if content and seed % 2 == 0 else 0):
        content[chance.randrange(len(content))] = chance.randrange(256)
    victim.write_bytes(content)


def run_commands(program: str, folder: Path, jobs: int) -> dict[str, dict[str, bytes]]:
    """What each command printed, returned and wrote."""
    results = {}
    shutil.rmtree(folder / "out", ignore_errors=True)
    (folder / "out").mkdir()
    seen: set[Path] = set()
    for command in COMMANDS:
        words = [program, *command.split(), "--jobs", str(jobs)]
        done = subprocess.run(words, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL)
        outputs = {"status": b"%d" % done.returncode, "stdout": done.stdout, "stderr": done.stderr}
        for file in sorted(set((folder / "out").rglob("*")) - seen):
            seen.add(file)
            # A manifest only names the build and the other files.
            if file.is_file() and file.name != "tbforge.manifest":
                # An event file is named after a digest of what it holds.
                name = re.sub(r"tfevents.*", "tfevents", str(file.relative_to(folder)))
                outputs[name] = file.read_bytes()
        results[command] = outputs
    return results


def compare_outputs(name: str, old: bytes | None, new: bytes | None) -> Iterator[tuple[str, ...]]:
    """Yields the change, the field and an example."""
    if old is None or new is None:
        yield "added" if old is None else "removed", "a file", name
        return
    before, after = dict(leaves.of_output(name, old)), dict(leaves.of_output(name, new))
    if before == after:
        yield "changed", name, "only the order or the encoding differs"
    for path in before.keys() | after.keys():
        if path in before and path in after and before[path] == after[path]:
            continue
        change = "added" if path not in before else "changed" if path in after else "removed"
        example = f"{path}: {before.get(path)!r:.100} -> {after.get(path)!r:.100}"
        yield change, re.sub(r"\[\d+\]", "", path), example


def compare_case(old: str, new: str, case: Case) -> list[Difference]:
    found: dict[tuple[str, ...], Difference] = {}
    label = f"{case.folder.name}{f' (damaged, seed {case.damage_seed})' * bool(case.damage_seed)}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(case.folder, folder / "in", copy_function=shutil.copyfile)
        for copied in (folder / "in", *(folder / "in").rglob("*/")):
            copied.chmod(0o755)
        if case.damage_seed:
            damage(folder / "in", case.damage_seed)
        compared: set[tuple[bytes | None, bytes | None]] = set()
        for jobs in JOBS:
            before, after = (run_commands(program, folder, jobs) for program in (old, new))
            for command in COMMANDS:
                for name in before[command].keys() | after[command].keys():
                    pair = before[command].get(name), after[command].get(name)
                    if pair[0] == pair[1] or pair in compared:
                        continue
                    compared.add(pair)
                    for change, field, example in compare_outputs(name, *pair):
                        where = f"{label}, {jobs} jobs: {example}"
                        found[change, command, field] = Difference(change, command, field, where)
    return list(found.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old")
    parser.add_argument("new")
    parser.add_argument("--only", default="")
    args = parser.parse_args()
    cases = [case for case in find_cases() if args.only in str(case.folder)]
    groups: dict[tuple[str, ...], list[str]] = collections.defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for found in pool.map(
            compare_case, *([one] * len(cases) for one in (args.old, args.new)), cases
        ):
            for difference in found:
                groups[difference[:3]].append(difference.example)
    for (change, command, field), examples in sorted(groups.items()):
        print(f"{change} in {len(examples)} inputs: {field} of `{command}`\n    {examples[0]}")
    runs = len(cases) * len(COMMANDS) * len(JOBS)
    print(f"{len(cases)} inputs, {runs} runs of each build, {len(groups)} kinds of difference")
    return any(change != "added" for change, _, _ in groups)


if __name__ == "__main__":
    sys.exit(main())
