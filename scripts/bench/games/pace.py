"""How much of Beer Run goes to being told things, and to waiting: `pace.py [--python P] SEED...`

For each seed, four people play ten rounds of Full on phones in Chromium, and so does one person
with three Homies. All the nights run at once, in real time. People answer three seconds after a
choice comes up, and never skip. All is read from what each phone shows, up to the final score:

animation  the phone tells what happened, and offers to skip it. Openings of minigames count.
choice     the phone asks for a move
reveal     an animation, other than an opening, whose spotlight or stage names the phone's player
call       the phone asks for a side bet, which is no move, or tells how one turned out
waiting    neither a choice nor a reveal
stretch    the longest unbroken waiting, where a call breaks it, and where it does not
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby, pairwise
from pathlib import Path
from statistics import fmean
from typing import Any

import httpx
from playwright.sync_api import Browser, Page, sync_playwright

NAMES = "Ada", "Bob", "Cyd", "Dee"
OPTIONS = {"board": "crawl", "remote": True}
PLAYER = Path(__file__).with_name("pace-player.js").read_text()
Moment = dict[str, Any]


@contextmanager
def serving(python: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        command = [python, "-m", "nightcap_cli", "serve", "--port", "0", "--db", "nights.db"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                port = re.findall(r"http://[\d.]+:(\d+)", server.stdout.readline())[0]
                yield f"http://127.0.0.1:{port}"
            finally:
                server.terminate()


def start(browser: Browser, url: str, seed: str, people: int, rounds: int) -> list[Page]:
    with httpx.Client(base_url=f"{url}/v1", trust_env=False, timeout=60) as http:

        def post(path: str, token: str = "", **body: Any) -> Any:
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            return http.post(path, json=body, headers=headers).raise_for_status().json()

        options = OPTIONS | {"rounds": rounds}
        host = post("/nights", game="beer-run", name=NAMES[0], seed=seed, options=options)
        night = f"/nights/{host['night']}"
        guests = [host, *(post(f"{night}/seats", name=name) for name in NAMES[1:people])]
        pages = []
        for guest, name in zip(guests, NAMES, strict=False):
            # The times are the same without motion, which only costs CPU here.
            page = browser.new_page(viewport={"width": 390, "height": 750}, reduced_motion="reduce")
            page.on("pageerror", lambda error: print(error.stack, file=sys.stderr))
            page.add_init_script(f"({PLAYER})({json.dumps([guest['token'], name, seed])})")
            page.goto(f"{url}/n/{host['night']}", timeout=120_000)
            pages.append(page)
        post(f"{night}/commands", host["token"], command={"type": "start"})
    return pages


def spans(moments: list[Moment], test: Callable[[Moment], Any]) -> list[float]:
    """The seconds of each unbroken time in which `test` holds."""
    runs = groupby(pairwise(moments), key=lambda pair: bool(test(pair[0])))
    return [sum(b["at"] - a["at"] for a, b in run) / 1000 for holds, run in runs if holds]


def figures(moments: list[Moment]) -> dict[str, float]:
    whole = sum(spans(moments, lambda _: True))
    waiting = spans(moments, lambda now: not (now["choice"] or now["reveal"]))
    idle = spans(moments, lambda now: not (now["choice"] or now["reveal"] or now["call"]))
    return {
        "seconds": whole,
        "animation": sum(spans(moments, lambda now: now["animation"])),
        "stretch": max(idle),
        "stretch without calls": max(waiting),
        "% waiting": 100 * sum(waiting) / whole,
        "% without a choice": 100 * sum(spans(moments, lambda now: not now["choice"])) / whole,
    }


def report(night: str, phones: list[list[Moment]]) -> None:
    """The longest stretch of any phone, and the mean of all else."""
    each = [figures(moments) for moments in phones]
    row = {key: (max if "stretch" in key else fmean)([one[key] for one in each]) for key in each[0]}
    print(f"{night}: " + ", ".join(f"{key} {value:.1f}" for key, value in row.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="+")
    parser.add_argument("--python", default=sys.executable, help="that of another checkout")
    parser.add_argument("--people", type=int, nargs="+", default=[1, 4])
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--keep", type=Path, help="a folder for what each phone showed")
    given = parser.parse_args()
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with serving(given.python) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        nights = {
            f"{people} playing, seed {seed}": start(browser, url, seed, people, given.rounds)
            for people in given.people
            for seed in given.seeds
        }
        for night, pages in nights.items():
            for page in pages:
                page.wait_for_function("() => window.pace.over", polling=2000, timeout=3_600_000)
            phones = [page.evaluate("window.pace.moments") for page in pages]
            if given.keep:
                (given.keep / f"{night}.json").write_text(json.dumps(phones))
            report(night, phones)


if __name__ == "__main__":
    main()
