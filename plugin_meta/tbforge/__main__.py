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
    return hand_over(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
