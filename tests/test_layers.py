"""The lint that holds the direction of includes."""

import runpy

from harness import ROOT

find_faults = runpy.run_path(str(ROOT / "scripts" / "layers.py"))["find_faults"]


def test_an_include_against_the_layers_is_found(tmp_path):
    (tmp_path / "layers.txt").write_text("base:\nimporters/a: base\ncli: importers/a\n")
    for name, included in {
        "base/up.h": "cli/main.h",
        "cli/down.cc": "base/up.h",
        "cli/format.cc": "importers/a/format.h",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f'#include "{included}"\n')
    assert list(find_faults(tmp_path)) == [
        "base/up.h: base may not include cli/main.h",
        "cli/format.cc: cli may not include importers/a/format.h",
    ]
