"""Has the program compare the stored reports of two runs, so that the tab agrees with `diff`."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from tensorboard.compat import tf

from .._location import program_path


class CannotCompareError(Exception):
    """Its message is for the user."""


def folder_of(run: str, flags: Any) -> str:
    """Where a run lies, under --logdir or under one of the entries of --logdir_spec."""
    if flags.logdir:
        return f"{flags.logdir}/{run}"
    for entry in flags.logdir_spec.split(","):
        name, _, folder = entry.partition(":")
        if folder and run.startswith(f"{name}/"):
            return f"{folder}{run.removeprefix(name)}"
        if tf.io.gfile.exists(f"{entry}/{run}"):
            return f"{entry}/{run}"
    return run


def _local_report(folder: str, copy: Path) -> Path:
    path = f"{folder}/report.pb"
    if "://" not in path:
        return Path(path).expanduser().absolute()
    try:
        with tf.io.gfile.GFile(path, "rb") as file:
            copy.write_bytes(file.read())
    except Exception as error:  # Each file system has its own kinds.
        raise CannotCompareError(f"{path} cannot be read: {error}") from error
    return copy


def compare(folders: list[str]) -> bytes:
    program = program_path() if os.access(program_path(), os.X_OK) else shutil.which("tbforge")
    if program is None:
        raise CannotCompareError(
            "Comparing needs the tbforge program, which is not installed here."
        )
    with tempfile.TemporaryDirectory() as scratch:
        reports = [_local_report(one, Path(scratch, str(i))) for i, one in enumerate(folders)]
        done = subprocess.run([program, "internal", "compare", *reports], capture_output=True)
    if done.returncode != 0:
        raise CannotCompareError(done.stderr.decode(errors="replace").strip())
    return done.stdout
