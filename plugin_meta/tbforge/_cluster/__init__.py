"""Object storage and the Ray engine, built around the native program, which knows only files.

    storage    lists, fetches and puts objects
    plan       from a listing to captures and folders, and where their output goes
    engines    threads, or a Ray cluster
    reduce     `tbforge map` for each dump, and a tree of `tbforge merge`
    shadow     a scratch folder in which the program finds objects under their URLs
    ledger     what earlier conversions did
    summary    what a conversion prints
    convert    puts these together
    staged     the other commands, on URLs
    cli        the command line

A *location* is a URL or an absolute local path, without a slash at its end.
"""

import re

WRONG_USAGE = 2
NOTHING_RECOGNISED = 4

_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+://")


def is_url(path: object) -> bool:
    return isinstance(path, str) and _URL.match(path) is not None
