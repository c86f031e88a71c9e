"""Makes the README's pictures, in docs/images.

scripts/setup build view test && scripts/build && .venv/bin/python scripts/screenshots.py
"""

import base64
import importlib
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
WIDTH = 1400
SETTLING_MS = 2000

# The stock cards lie in different dashboards, so their pictures are set side by side.
MONTAGE_HEAD = """<!doctype html><style>
body { display: flex; gap: 16px; width: max-content; margin: 0; padding: 16px; background: #f5f5f5 }
figure { margin: 0; background: white; box-shadow: 0 1px 4px #0004 }
figcaption { padding: 10px 14px; background: #f57c00; color: white; font: 15px sans-serif }
img { display: block; margin: 12px }
</style>"""

# The tests' helpers, which have no types.
sys.path.insert(0, str(ROOT / "tests"))
browser, harness, live_tensorboard = map(
    importlib.import_module, ["browser", "harness", "live_tensorboard"]
)


def shoot_tab(page: Any, board: Any) -> None:
    page.set_viewport_size({"width": WIDTH, "height": 700})
    browser.open_tab(page, board).locator("canvas").first.wait_for()
    page.wait_for_timeout(SETTLING_MS)
    page.screenshot(path=IMAGES / "tab.png")


def figure(caption: str, card: Any) -> str:
    """A picture of a card as HTML."""
    card.wait_for()
    card.page.wait_for_timeout(SETTLING_MS)
    box = card.bounding_box()
    margin = 8  # The run's label sticks out.
    clip = box | {"y": box["y"] - margin, "height": box["height"] + margin}
    picture = card.page.screenshot(clip=clip)
    source = "data:image/png;base64," + base64.b64encode(picture).decode()
    return f'<figure><figcaption>{caption}</figcaption><img src="{source}"></figure>'


def shoot_stock(page: Any, board: Any) -> None:
    page.set_viewport_size({"width": 1080, "height": 2000})
    page.goto(f"{board.url}/#text")
    overview = page.locator("tf-text-loader", has_text="24 steps")
    text = figure("TensorBoard: Text", overview)
    page.set_viewport_size({"width": WIDTH, "height": 2000})
    page.goto(f"{board.url}/#images")
    page.get_by_text("Show actual image size").click()
    picture = figure("TensorBoard: Images", page.locator("tf-image-loader", has_text="by_step"))
    page.goto("about:blank")
    page.set_content(MONTAGE_HEAD + text + picture)
    page.locator("body").screenshot(path=IMAGES / "stock.png")


def main() -> None:
    with browser.chromium() as chromium:
        for shoot, fixture, runs in (shoot_tab, "nvidia/jax_stalls", 1), (shoot_stock, "sample", 2):
            with tempfile.TemporaryDirectory() as logs:
                harness.tbforge("convert", harness.FIXTURES / fixture, "--out", logs)
                with live_tensorboard.serve(logs, "rust", browser.WITH_PLUGIN) as board:
                    live_tensorboard.eventually(lambda: len(board.get("plugin/tbforge/runs")), runs)
                    page = chromium.new_page()
                    page.set_default_timeout(60_000)
                    shoot(page, board)


if __name__ == "__main__":
    main()
