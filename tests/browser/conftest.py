import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import AXE, HOST, PATIENCE_MS, Device
from tests.servers import Server

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    # The shell takes half the CPU of the full browser, which draws a window for every device.
    first = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = first, "chromium", "chromium-browser", "google-chrome"
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None or not AXE.exists():
        pytest.skip("Chromium and `npm ci` are needed.")
    # A name other than localhost makes the page an insecure context, as it is at a party.
    own = f"MAP {HOST} 127.0.0.1, MAP localhost 127.0.0.1"
    resolver = f"--host-resolver-rules={own}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [resolver, "--no-proxy-server", "--disable-quic"]
    # Nobody listens, and silence in small pieces takes a seventh of a long test's CPU.
    flags += ["--audio-buffer-size=8192"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "nights.db") as running:
        yield running


@pytest.fixture
def device(browser, server):
    """Makes a browser with storage of its own. None may log an error, or ask another origin."""
    devices = []

    def new(server=server, **options):
        devices.append(Device(browser, server, **options))
        return devices[-1]

    yield new
    faults = [fault for one in devices for fault in one.faults]
    for one in devices:
        one.context.close()
    assert faults == []
