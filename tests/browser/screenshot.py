"""Take the README's screenshot."""

from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import QUIET, Tab, find_browser, free_port, serving
from tests.examples import ROOT

if __name__ == "__main__":
    with serving(free_port(), "greeting") as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        tab = Tab(browser.new_page(viewport={"width": 1440, "height": 900}), address, [])
        expect(tab.button("Apply: Revise the model")).to_be_enabled()
        tab.page.screenshot(path=ROOT / "docs" / "level-page.png")
