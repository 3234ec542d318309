"""The system's Chromium, for tests of web pages. Without one they fail: a skip would hide them."""

import asyncio
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


def find_chromium():
    path = os.environ.get("TOUCHE_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    assert path, "These tests need Chromium: put it on PATH, or name it in TOUCHE_CHROMIUM."
    return path


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def watched_page(browser, address, width):
    """Afterwards no script may have failed, broken the page's policy, or asked anyone else."""
    faults = []
    page = browser.new_page(viewport={"width": width, "height": 720}, base_url=address)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda it: "Content Security Policy" in it.text and faults.append(it.text))
    page.on("request", lambda it: it.url.startswith(address) or faults.append(it.url))
    try:
        yield page
    finally:
        page.close()
    assert not faults


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


class DirectClient(httpx.Client):
    """Asks an application itself, with no browser and no socket. `at` is the asker's address."""

    def __init__(self, app, address, at="127.0.0.1", **options):
        async def answer(request):
            response = await httpx.ASGITransport(app, client=(at, 1)).handle_async_request(request)
            content = await response.aread()
            return httpx.Response(response.status_code, headers=response.headers, content=content)

        transport = httpx.MockTransport(lambda request: _in_thread(answer(request)))
        super().__init__(base_url=address, transport=transport, follow_redirects=True, **options)
        self.app = app


def _in_thread(coroutine):
    """Playwright keeps an event loop running in the tests' own thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()
