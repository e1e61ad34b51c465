import pytest

from tests.playground.conftest import puppet  # noqa: F401
from tests.slow.browser.browser import chromium, chromium_path


@pytest.fixture(scope="package")
def browser():
    pytest.importorskip("playwright", reason="needs the playwright package")
    if chromium_path() is None:
        pytest.skip("needs chromium on PATH")
    with chromium() as browser:
        yield browser
