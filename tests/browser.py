"""TensorBoard's page in the system's Chromium."""

import contextlib
import os
import shutil
import urllib.parse

from harness import PROGRAM, ROOT
from playwright.sync_api import expect, sync_playwright

WITH_PLUGIN = {"PYTHONPATH": str(ROOT / "plugin_meta"), "TBFORGE_PROGRAM": str(PROGRAM)}
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]

expect.set_options(timeout=60_000)


@contextlib.contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "there is no chromium on PATH"
    with sync_playwright() as playwright:
        # Chromium's sandbox does not start as root.
        yield playwright.chromium.launch(
            executable_path=program, args=FLAGS, chromium_sandbox=os.geteuid() != 0
        )


def open_tab(page, board, **settings):
    """Goes to a view by its address, and returns the plugin's frame."""
    parts = [f"tbforge.{key}={urllib.parse.quote(str(value))}" for key, value in settings.items()]
    # The tab writes its address 100 ms after a click; going there before that would change nothing.
    page.evaluate("new Promise(done => setTimeout(done, 150))")
    page.goto(f"{board.url}/#{'&'.join(['tbforge', *parts])}", timeout=120_000)
    tab = page.frame_locator("iframe")
    expect(tab.get_by_label("Views")).to_be_visible()
    return tab
