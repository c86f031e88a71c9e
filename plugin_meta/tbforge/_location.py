"""Where the native program is. It imports only `os`, since every command waits for it."""

import os


def program_path() -> str:
    """The program in this package, unless $TBFORGE_PROGRAM names another."""
    bundled = f"{__file__.rpartition(os.sep)[0]}/bin/tbforge"
    return os.environ.get("TBFORGE_PROGRAM") or bundled
