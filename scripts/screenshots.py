"""Makes the README's pictures of the sample, in docs/images.

scripts/setup build view test && scripts/build && .venv/bin/python scripts/screenshots.py
"""

import importlib
import sys
import tempfile
import urllib.parse
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
STOCK_TAGS = "health/nonfinite_tensors|step_time/duration|tracing_count"

# The tests' helpers, which have no types.
sys.path.insert(0, str(ROOT / "tests"))
browser, harness, live_tensorboard = map(
    importlib.import_module, ["browser", "harness", "live_tensorboard"]
)


def save(page: Any, name: str) -> None:
    page.wait_for_timeout(2000)  # For the charts to settle.
    page.screenshot(path=IMAGES / name)


def shoot_tab(page: Any, logs: str) -> None:
    with live_tensorboard.serve(logs, "rust", browser.WITH_PLUGIN) as board:
        live_tensorboard.eventually(lambda: len(board.get("plugin/tbforge/runs")), 2)
        browser.open_tab(page, board).locator("canvas").first.wait_for()
        save(page, "tab.png")


def shoot_stock(page: Any, logs: str) -> None:
    with live_tensorboard.serve(logs, "rust") as board:
        live_tensorboard.eventually(lambda: len(board.get("plugin/images/tags")), 2)
        page.goto(f"{board.url}/?tagFilter={urllib.parse.quote(STOCK_TAGS)}&smoothing=0#timeseries")
        page.get_by_role("button", name="Close side pane").click()
        page.locator("scalar-card canvas").first.wait_for()
        save(page, "stock.png")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as logs, browser.chromium() as chromium:
        harness.tbforge("convert", harness.FIXTURES / "sample", "--out", logs)
        for shoot, height in (shoot_tab, 700), (shoot_stock, 610):
            page = chromium.new_page(viewport={"width": 1400, "height": height})
            page.set_default_timeout(120_000)
            shoot(page, logs)


if __name__ == "__main__":
    main()
