import os
from pathlib import Path

from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe

AXE = Axe()
# The checks that passed are many, and slow to hand back.
VIOLATIONS = "axe.run({resultTypes: ['violations']}).then(({violations}) => ({violations}))"


def settle(page):
    page.wait_for_load_state()
    page.locator(".htmx-request, #sending:not([data-state=idle])").first.wait_for(state="detached")


def assert_sound(page, name=""):
    """No axe violation, and nothing wider than the screen. SCREENSHOTS=folder keeps a picture of the page."""
    settle(page)
    if name and (folder := os.environ.get("SCREENSHOTS")):
        page.screenshot(path=Path(folder) / f"{name}-{page.viewport_size['width']}.png", full_page=True)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.axe_script)
    found = AxeResults(page.evaluate(VIOLATIONS))
    assert found.violations_count == 0, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{page.url} scrolls sideways"


def press(page, name):
    settle(page)
    page.get_by_role("button", name=name).click()


def follow(page, name):
    settle(page)
    page.get_by_role("link", name=name).first.click()


def open_tab(page, tab, under=""):
    for row, name in (("Campaign", tab), (tab, under)):
        if name:
            settle(page)
            page.get_by_role("navigation", name=row, exact=True).get_by_role("link", name=name).click()


def open_step(page, name):
    """Of the builder, on a phone."""
    page.locator("#steps [aria-current]").wait_for()
    step = page.get_by_role("navigation", name="Steps").get_by_role("link", name=name)
    step.click()
    page.locator(step.get_attribute("href")).wait_for()


def agree(page):
    """Answers yes to the question that a control asks first."""
    page.get_by_role("alertdialog").get_by_role("button").last.click()
