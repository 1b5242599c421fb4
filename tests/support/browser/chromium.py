"""The system's Chromium, and checks that suit any page."""

import re
import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from web.http.auth import SESSION_COOKIE

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 30_000

# Chromium logs every answer but a 2xx, and these are how the API says no.
_REFUSED = re.compile(r"status of (400|403|409) .*/api/")

_SMALL_TARGETS = """() => {
    const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    return [...scope.querySelectorAll("button, a.button, input")]
        .map((each) => [each.outerHTML.slice(0, 120), each.getBoundingClientRect()])
        .filter(([, box]) => box.width && Math.min(box.width, box.height) < 47.9)
        .map(([html]) => html);
}"""


def find_chromium():
    """The headless shell is preferred, since it does the same work in less time."""
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launched():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        try:
            yield browser
        finally:
            browser.close()


class Screens:
    """Opens pages, each with cookies of its own, and keeps what they log as errors."""

    def __init__(self, browser):
        self._browser, self._contexts = browser, []
        self._logged, self._expected = [], [_REFUSED]

    def open(self, server, path, who=None, **options):
        """A page of `server`, signed in as `who`. The options are Playwright's, by default `TABLET`."""
        context = self._browser.new_context(base_url=server.url, **(options or TABLET))
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._log)
        context.on("weberror", lambda raised: self._logged.append(f"{raised.error.stack}"))
        if who:
            session = server.casino.access.issue("session", who)
            context.add_cookies([{"name": SESSION_COOKIE, "value": session, "url": server.url}])
        page = context.new_page()
        page.goto(path)
        return page

    def expect_errors(self, pattern):
        """For a test that breaks something on purpose."""
        self._expected.append(re.compile(pattern))

    @property
    def errors(self):
        return [line for line in self._logged if not any(each.search(line) for each in self._expected)]

    def close(self):
        while self._contexts:
            self._contexts.pop().close()

    def _log(self, message):
        if message.type == "error":
            self._logged.append(f"{message.text} {message.location.get('url')}")


def serious_faults(page):
    """What axe-core rates serious or critical."""
    found = Axe().run(page).response["violations"]
    return [
        (fault["id"], [node["html"][:160] for node in fault["nodes"][:3]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def small_targets(page):
    """Controls under 48 pixels either way."""
    return page.evaluate(_SMALL_TARGETS)
