"""Fixtures for the browser tests. `tests.browser.driver.Board` drags, taps and reads a board."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import PATIENCE, PHONE, WIDE, Server, find_chromium, launch


@pytest.fixture(scope="session")
def chromium():
    if not find_chromium():
        reason = "the browser tests need Chromium on PATH"
        if os.environ.get("REQUIRE_BROWSER") == "1":
            pytest.fail(f"{reason}, and REQUIRE_BROWSER=1 forbids skipping them", pytrace=False)
        pytest.skip(reason)


@pytest.fixture(scope="module")
def browser(chromium):
    """Playwright keeps an event loop running, which other modules' tests must not find."""
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    """The app, shared by the tests. It takes `chromium` so as not to start for skipped ones."""
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def new_page(browser):
    """Makes pages, as in `new_page(**PHONE)`. A script error or an outside request fails a test."""
    contexts, faults = [], []

    def watch(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            faults.append(f"outside request: {request.url}")

    def make(**options):
        contexts.append(browser.new_context(**WIDE | {"reduced_motion": "reduce"} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("request", watch)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "BidiComponent" in line.text and faults.append(line.text))
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)


@pytest.fixture(params=[WIDE, PHONE], ids=["wide", "phone"])
def any_page(request, new_page):
    """Runs a test twice: wide with a mouse, and at 390 px with touch."""
    return new_page(**request.param)
