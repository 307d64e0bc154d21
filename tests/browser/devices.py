"""A phone or a TV in real Chromium, and the checks that every screen must pass."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.servers import Guest

HOST = "bar.test"
PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
TV = {"width": 1920, "height": 1080}
TVS = {"tv": TV, "laptop": {"width": 1366, "height": 650}, "small": {"width": 960, "height": 540}}
TV_FAULTS = Path(__file__).with_name("tv_faults.js").read_text()
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
TRICKY_NAME = "<img src=x onerror=alert(1)>"
# A TV takes up to half a minute to tell a round, and the machine may be busy.
PATIENCE_MS = 90_000

# Most tests tap faster than any person, so they switch the guard against stray taps off.
UNGUARDED = """addEventListener("DOMContentLoaded", () =>
    document.documentElement.style.setProperty("--settle", "0ms"))"""
# A game's opening takes up to twenty seconds, so only the tests of openings have any.
NO_OPENINGS = """try { localStorage["nightcap.openings"] ??= "off" } catch {}"""
WATCH_COPYING = """() => {
    window.copied = "";
    document.oncopy = ({target}) => { window.copied = target.value };
}"""
SERIOUS_FINDINGS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(found => ["serious", "critical"].includes(found.impact))
    .flatMap(found => found.nodes.map(node => `${found.id}: ${node.html} ${node.failureSummary}`))
"""
LAYOUT_FAULTS = """() => {
    const page = document.documentElement, all = (what) => [...document.querySelectorAll(what)];
    scrollTo(0, 0);
    const overlap = (a, b) => Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top)
        && Math.min(a.right, b.right) > Math.max(a.left, b.left);
    const boxes = (what) => all(what).map(one => one.getBoundingClientRect());
    return [
        page.scrollWidth > innerWidth && "it scrolls sideways",
        boxes(".dock").some(dock => boxes(".stage .price").some(price => overlap(dock, price)))
            && "the dock covers a price",
    ].filter(Boolean);
}"""


class Device:
    def __init__(
        self, browser, server, size=PHONE, motion="reduce", host=HOST, guarded=False, **more
    ):
        self.server, self.origin, self.faults = server, f"http://{host}:{server.port}", []
        # Chromium itself logs each request that fails, so a test says when it causes some.
        self.failing_requests = None
        self.requests, self.sockets = [], []
        self.context = browser.new_context(
            viewport=size, reduced_motion=motion, has_touch=True, **more
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(NO_OPENINGS)
        if not guarded:
            self.context.add_init_script(UNGUARDED)
        self.page = page = self.context.new_page()
        page.on("console", self._logged)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("dialog", lambda dialog: self.faults.append(f"alert: {dialog.message}"))
        page.on("request", self._requested)
        page.on("websocket", self._opened)

    def _logged(self, message):
        expected = self.failing_requests and re.match(
            f"(Failed to load resource|WebSocket connection).*({self.failing_requests})",
            message.text,
        )
        # Leaving a night at once closes a socket that is still opening.
        expected = expected or "closed before the connection is established" in message.text
        if message.type in ("error", "warning") and not expected:
            self.faults.append(message.text)

    def _opened(self, socket):
        self.sockets.append(socket)
        if not socket.url.startswith(f"{self.origin.replace('http', 'ws')}/"):
            self.faults.append(f"A socket left the origin: {socket.url}")

    def asked(self, path):
        return [request for request in self.requests if request.url.split("?")[0].endswith(path)]

    def copied(self, *buttons):
        self.page.evaluate(WATCH_COPYING)
        self.tap(*buttons)
        return self.page.wait_for_function("() => window.copied").json_value()

    def _requested(self, request):
        self.requests.append(request)
        if not request.url.removeprefix("blob:").startswith(f"{self.origin}/"):
            self.faults.append(f"A request left the origin: {request.url}")

    def go(self, path):
        self.page.goto(self.origin + path)
        return self

    def sit_as(self, guest):
        self.go("/health")
        self.page.evaluate("token => localStorage.setItem('nightcap.token', token)", guest.token)
        return self.go(f"/n/{guest.night}")

    @property
    def guest(self):
        self.page.wait_for_url("**/n/**")
        token = self.page.evaluate("localStorage.getItem('nightcap.token')")
        return Guest(self.server, {"night": self.page.url.split("/")[4][:32], "token": token})

    def button(self, name):
        return self.page.get_by_role("button", name=name).or_(
            self.page.get_by_role("link", name=name)
        )

    def tap(self, *names):
        for name in names:
            pattern = re.compile(f"^{re.escape(name)}$") if isinstance(name, str) else name
            self.button(pattern).last.click()

    def type(self, label, text):
        self.page.get_by_label(label).fill(text)

    def choose(self, drink):
        self.page.get_by_role("radio", name=drink).check()

    def game_tile(self, title):
        named = self.page.get_by_text(title, exact=True)
        return self.page.locator("button.box").filter(has=named)

    def pick_game(self, title):
        """From the shelf, on the home page or under "Next game"."""
        self.game_tile(title).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def lacks(self, text):
        expect(self.page.get_by_text(text)).to_have_count(0)

    def skip_reveal(self, then):
        """A timed reveal may have ended by itself already."""
        expect(self.page.get_by_text(then).or_(self.button("Skip")).first).to_be_visible()
        self.page.evaluate("document.querySelector('.reveal .quiet')?.click()")
        self.sees(then)

    def fits(self, name, **sizes):
        """Set NIGHTCAP_SHOTS to a folder to get a picture at each size."""
        page, size, shots = self.page, self.page.viewport_size, os.environ.get("NIGHTCAP_SHOTS")
        for label, other in (sizes or {"phone": PHONE, "tv": TV}).items():
            if other == TV and page.locator(".night.tv").count():
                self.fits_a_tv(name)
                continue
            page.set_viewport_size(other)
            faults = page.evaluate(LAYOUT_FAULTS)
            if shots:
                page.screenshot(path=f"{shots}/{name}-{label}.png", animations="disabled")
            self.faults += [f"{name}, {label}: {fault}" for fault in faults]
        page.set_viewport_size(size)

    def fits_a_tv(self, name):
        """At each of a TV's sizes, everything on the page can be read."""
        page, size, shots = self.page, self.page.viewport_size, os.environ.get("NIGHTCAP_SHOTS")
        for label, other in TVS.items():
            page.set_viewport_size(other)
            self.faults += [f"{name}, {label}: {fault}" for fault in page.evaluate(TV_FAULTS)]
            if shots:
                page.screenshot(path=f"{shots}/{name}-{label}.png", animations="disabled")
        page.set_viewport_size(size)

    def check(self, name):
        page = self.page
        self.fits(name)
        assert page.locator("img:not([src^='/web/']):not(.picture)").count() == 0
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text() + ";0")
        assert page.evaluate(SERIOUS_FINDINGS) == [], name
