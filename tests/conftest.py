import re

import pytest
from harness import CORPUS


@pytest.fixture(scope="session")
def corpus():
    """The folder of real inputs that may lie beside the checkout."""
    if not CORPUS.is_dir():
        pytest.skip(f"no corpus at {CORPUS}")
    return CORPUS


@pytest.fixture(scope="module")
def browser():
    from browser import chromium  # Other environments, which lack Playwright, load this file too.

    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def shared_page(browser):
    """One for all tests, as TensorBoard's page takes seconds to load."""
    return browser.new_page(viewport={"width": 1280, "height": 900})


@pytest.fixture
def page(shared_page):
    """Fails a test that leads to a script error, a dialog or a request to anywhere else."""
    trouble = []

    def check(request):
        if not re.match(r"(blob:)?http://127\.0\.0\.1:|data:", request.url):
            trouble.append(request.url)

    listeners = {
        "pageerror": lambda error: trouble.append(error.stack),
        "dialog": lambda dialog: (trouble.append(dialog.message), dialog.dismiss()),
        "request": check,
    }
    for event, listener in listeners.items():
        shared_page.on(event, listener)
    yield shared_page
    for event, listener in listeners.items():
        shared_page.remove_listener(event, listener)
    assert trouble == []
