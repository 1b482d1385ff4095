import os
import shutil

import pytest
from django.conf import settings
from playwright.sync_api import expect

PHONE = {"width": 375, "height": 740}
DESKTOP = {"width": 1280, "height": 860}
# The first has no window to draw, and takes a third of the processor time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser_type_launch_args():
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if chromium is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("Browser tests need chromium on the PATH.")
    return {"executable_path": chromium, "args": ["--disable-background-networking", "--disable-gpu"]}


@pytest.fixture
def site_url(live_server):
    return live_server.url


@pytest.fixture
def visit(browser, site_url, browse):
    """visit(user) is a page in a browser of their own. A script error or a 5xx on it fails the test."""
    contexts, faults = [], []

    def page_of(user=None, phone=False, dark=False):
        context = browser.new_context(
            base_url=site_url,
            viewport=PHONE if phone else DESKTOP,
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
        )
        contexts.append(context)
        if user:
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": browse(user).cookies[name].value, "url": site_url}])
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("response", lambda response: response.status >= 500 and faults.append(response.url))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        return context.new_page()

    yield page_of
    for context in contexts:
        context.close()
    assert faults == []
