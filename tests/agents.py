"""Agents that tests run in a process. They leave their traces in the current folder."""

import os
import re
import sys
import time
from pathlib import Path


def trace(*words):
    with Path("traces").open("a") as file:
        print(*words, file=file)


class Moody:
    """Buys a soda the second and the fifth time that it is asked.

    A file called `mood` says what it does instead, the next time that it is asked.
    """

    def __init__(self):
        self.asked = 0

    def __del__(self):
        trace("freed", self.asked)

    def __call__(self, table, prompt, rng):
        self.asked += 1
        print('{"number": 1}', sys.stdin.read(), end="")
        os.write(1, b"{")
        trace("pid", os.getpid())
        if (file := Path("mood")).exists():
            mood = file.read_text()
            file.unlink()
            trace("mood", mood)
            return MOODS[mood]()
        if "prices" not in table:
            return {"type": "autopilot"}
        can_pay = table["seats"][prompt["seat"]]["coins"] >= table["prices"]["soda"]
        return {"type": "order", "units": {"soda": int(can_pay and self.asked in (2, 5))}}


MOODS = {
    "hang": lambda: time.sleep(600),
    "freeze": lambda: re.match("(a+)+$", "a" * 99 + "b"),
    "crash": lambda: os._exit(3),
    "raise": lambda: 1 / 0,
    "illegal": lambda: {"type": "order", "units": {"beer": 9999}},
    "nonsense": lambda: {"type": "end"},
    "huge": lambda: {"type": "x" * 300_000},
}


def runner(table, prompt, rng):
    return rng.choice(prompt.get("choices") or [{"type": "autopilot"}])


runner.games = ["beer-run-mini", "chess"]


def traces(kind):
    lines = Path("traces").read_text().splitlines() if Path("traces").exists() else []
    return [line.split()[1] for line in lines if line.startswith(kind)]


def sodas(view, seat):
    return [past["orders"][seat].get("soda", 0) for past in view["table"]["history"]]


REMEMBERED = [0, 1, 0, 0, 1, 0, 0, 0]
MOODY, RUNNER = f"{__file__}:Moody", f"{__file__}:runner"
