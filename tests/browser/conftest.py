import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import QUIET, Tab, find_browser, free_port, serving


# Not for the whole run: while Playwright is open its event loop runs, which other tests would see.
@pytest.fixture(scope="module")
def browser():
    if not (path := find_browser()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "There is no Chromium or Chrome on PATH."
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def server(browser):
    with serving(free_port()) as address:
        yield address


@pytest.fixture
def visit(browser, server):
    """Open a gallery scenario or an address: in a fresh browser, or in a tab `beside` another."""
    contexts, troubles = [], []

    def opened(where="disease-test", beside=None, **options):
        if not beside:
            contexts.append(
                browser.new_context(**{"viewport": {"width": 1440, "height": 900}} | options)
            )
        page = (beside.page.context if beside else contexts[-1]).new_page()
        return Tab(page, where if "://" in where else f"{server}?scenario={where}", troubles)

    yield opened
    for context in contexts:
        context.close()
    assert troubles == []
