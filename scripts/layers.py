"""Fails if a file under src/ includes a folder that src/layers.txt does not allow it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "src"


def read_layers(source: Path) -> dict[str, set[str]]:
    """Returns all the folders that each folder may use, with itself."""
    layers: dict[str, set[str]] = {}
    for line in (source / "layers.txt").read_text().splitlines():
        if not line.startswith("#"):
            folder, _, used = line.partition(":")
            layers[folder] = {folder}.union(*(layers[other] for other in used.split()))
    return layers


def find_faults(source: Path) -> Iterator[str]:
    layers = read_layers(source)

    def layer_of(name: str) -> str:
        return max((one for one in layers if name.startswith(f"{one}/")), key=len, default="")

    for file in sorted([*source.rglob("*.h"), *source.rglob("*.cc")]):
        name = str(file.relative_to(source))
        own = layer_of(name)
        if not own and not name.startswith("testing/"):
            yield f"{name}: its folder is not in layers.txt"
        # A fuzzer drives its parser's result through the layers above it.
        if not own or name.endswith("_fuzzer.cc"):
            continue
        for included in re.findall(r'^#include "(.*)"', file.read_text(), re.MULTILINE):
            used = layer_of(included)
            # Other layers know only the list of formats.
            is_one_importer = used.startswith("importers/") and not own.startswith("importers")
            if used and (used not in layers[own] or is_one_importer):
                yield f"{name}: {own} may not include {included}"


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(SOURCE)) or 0)
