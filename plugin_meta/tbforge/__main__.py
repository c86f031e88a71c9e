"""The `tbforge` command of the Python package."""

import os
import signal
import sys

from ._location import program_path


def hand_over(words: list[str]) -> int:
    """Replaces this process by the native program. Returns only if that cannot be started."""
    # Python ignores SIGPIPE. The program would inherit that, and complain in `tbforge ... | head`.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    program = program_path()
    try:
        os.execv(program, ["tbforge", *words])
    except OSError as error:
        print(f"tbforge: cannot run {program}: {error.strerror}", file=sys.stderr)
        return 3


def main() -> int:
    words = sys.argv[1:]
    # A quick look first, so that plain commands import nothing more.
    if any("://" in word or word.startswith("--engine") for word in words):
        from ._cluster import cli

        if cli.is_ours(words):
            signal.signal(signal.SIGTERM, signal.default_int_handler)  # Removes staged files.
            return cli.main(words)
    return hand_over(words)


if __name__ == "__main__":
    sys.exit(main())
