"""Firefox and WebKitGTK, each driven through its own WebDriver protocol."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
from base64 import b64decode
from contextlib import contextmanager, suppress
from itertools import count

import httpx
import pytest
from websockets.sync.client import connect

from tests.servers import eventually


@contextmanager
def running(*command, home, needs=()):
    if not all(map(shutil.which, (command[0], *needs))):
        pytest.skip(f"{command[0]} {needs} is needed.")
    env = {"PATH": os.environ["PATH"], "HOME": str(home)}
    # With no graphics card, WebKit would spend most of its time imitating one.
    env |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_DISABLE_DMABUF_RENDERER": "1"}
    with (home / "errors").open("w") as errors:
        process = subprocess.Popen(
            command, env=env, stdout=errors, stderr=errors, start_new_session=True
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)


def click_at(x, y):
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y)},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]}


class Firefox:
    def __init__(self, connection):
        self.connection, self.ids = connection, count()
        self.call("session.new", capabilities={})
        self.tab = {"context": self.call("browsingContext.getTree")["contexts"][0]["context"]}
        self.call("browsingContext.setViewport", viewport={"width": 360, "height": 640}, **self.tab)

    def call(self, method, **params):
        self.connection.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.connection.recv(90))
        assert answer["type"] == "success", answer
        return answer["result"]

    def go(self, url):
        self.call("browsingContext.navigate", url=url, wait="complete", **self.tab)

    def evaluate(self, code):
        code = f"JSON.stringify(({code}) ?? null)"
        found = self.call("script.evaluate", expression=code, target=self.tab, awaitPromise=False)
        return json.loads(found["result"]["value"])

    def click(self, x, y):
        self.call("input.performActions", **click_at(x, y), **self.tab)

    def picture(self):
        return b64decode(self.call("browsingContext.captureScreenshot", **self.tab)["data"])


@contextmanager
def firefox(home):
    # Without names to look up, it cannot call home.
    (home / "user.js").write_text('user_pref("network.dns.disabled", true);')
    with running(
        "firefox-esr", "--headless", "--profile", home, "--remote-debugging-port", "0", home=home
    ):
        url = eventually(lambda: re.search(r"ws://\S+", (home / "errors").read_text()), 90)[0]
        with connect(f"{url}/session", proxy=None, max_size=None) as connection:
            yield Firefox(connection)


class WebKit:
    def __init__(self, http):
        self.http, self.session = http, "/session"
        self.session += "/" + self.call("", capabilities={})["sessionId"]

    def call(self, path, **body):
        answer = self.http.request(
            "POST" if body else "GET", self.session + path, json=body or None
        )
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def go(self, url):
        self.call("/url", url=url)

    def evaluate(self, code):
        return self.call("/execute/sync", script=f"return {code}", args=[])

    def click(self, x, y):
        self.call("/actions", **click_at(x, y))

    def picture(self):
        return b64decode(self.call("/screenshot"))


@contextmanager
def webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with (
        running(
            "xvfb-run",
            "-a",
            "-s",
            "-screen 0 1280x1024x24",
            "WebKitWebDriver",
            f"--port={port}",
            home=home,
            needs=["WebKitWebDriver"],
        ),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=90, trust_env=False) as http,
    ):

        def ready():
            with suppress(httpx.ConnectError):
                return http.get("/status")

        eventually(ready, 90)
        yield WebKit(http)
