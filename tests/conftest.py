import pytest
from harness import CORPUS


@pytest.fixture(scope="session")
def corpus():
    """The folder of real inputs that may lie beside the checkout."""
    if not CORPUS.is_dir():
        pytest.skip(f"no corpus at {CORPUS}")
    return CORPUS
