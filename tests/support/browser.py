"""Chromium, from the system, pointed at a live site."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import need_program
from tests.support.site import PASSWORD

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def chromium():
    program = need_program("chromium", "chromium-browser", "google-chrome")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django mistakes for async code.
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def browse(chromium, live_server):
    """Opens a page, signed in as `user` if given. Any console error or outside request fails the test."""
    contexts, problems = [], []

    def note_request(request):
        if not request.url.startswith((live_server.url, "data:", "blob:")):
            problems.append(f"request to {request.url}")

    def open_page(user=None, width=1280, **options):
        context = chromium.new_context(
            base_url=live_server.url, viewport={"width": width, "height": 800}, **options
        )
        contexts.append(context)
        context.on("request", note_request)
        context.on("console", lambda message: message.type == "error" and problems.append(message.text))
        context.on("weberror", lambda error: problems.append(str(error.error)))
        page = context.new_page()
        if user:
            page.goto("/accounts/login/")
            page.fill("[name=username]", user.username)
            page.fill("[name=password]", PASSWORD)
            with page.expect_navigation():
                page.press("[name=password]", "Enter")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


def assert_well_made(page):
    """No sideways scrolling, and no serious accessibility finding."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    serious = [
        (violation["id"], [node["html"] for node in violation["nodes"]][:3])
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
    assert serious == [], page.url
