"""A plug-in that fails in whichever method a test names, and in whichever way."""

import inspect
import os
import re
import threading
import time
from pathlib import Path
from types import MappingProxyType
from typing import Annotated

import msgspec

import nightcap_core as nc
from nightcap_core.reviewer import Findings, Reviewer

SECRET = "ace-of-cups"
WAYS = {
    "raises": lambda: {}[SECRET],
    "exits": lambda: os._exit(3),
    "sleeps": lambda: time.sleep(600),
    "waits_for_a_lock": lambda: threading.Event().wait(),
    "loops": lambda: any(n < 0 for n in range(10**15)),
    "backtracks": lambda: re.match("(a+)+$", "a" * 64 + "!"),
    "stays_in_c": lambda: sum(range(10**15)),
}


def trip(method):
    """Leaves a file named `tripped` before it fails."""
    switch = Path(os.environ["FAULTY"])
    methods, _, way = switch.read_text().partition(" ")
    if method in methods.split(","):
        switch.with_name("tripped").touch()
        WAYS[way]()


Pattern = Annotated[str, msgspec.Meta(pattern="^(a+)+$")]


class Options(nc.Message, frozen=True):
    timer: int | None = None
    choices: bool = True
    motto: Pattern = "a"


# No pickle can name a class that a function has made.
def message(name, **fields):
    return msgspec.defstruct(name, fields.items(), bases=(nc.Message,), frozen=True, tag=name)


Say, Said = message("say", number=int), message("said", number=int)
Shout = message("shout", words=Pattern)
Table = message("table", said=tuple[int, ...])


def homie(level):
    def answer(table, prompt, whims):
        trip(level)
        return Say(9 if level == "cheat" else 1)

    return nc.Homie(answer, names=(level.title(),))


class Counting(Reviewer):
    round_type = total_type = turning_point_type = Options

    @property
    def version(self):
        trip("version")
        return 1

    def scores(self, state):
        trip("scores")
        return ((0,) * state["seats"],)

    def tallies(self, state):
        trip("tallies")
        return ({},) * state["seats"]

    def findings(self, steps, luck):
        trip("findings")
        return Findings([], [], None)

    lines = rows = encoding = samples = None


class Faulty(nc.Game):
    """Six numbers are said in turn. Its state can't be pickled."""

    id, version, title = "faulty", 1, "Faulty Towers"
    min_seats, max_seats = 2, 4
    options_type, table_type, command_types, event_types = Options, Table, (Say, Shout), (Said,)
    homies = MappingProxyType({level: homie(level) for level in ("usual", "wild", "cheat")})
    autopilot, reviewer = "usual", Counting()

    def setup(self, options, seats):
        trip("setup")
        return MappingProxyType({"options": lambda: options, "seats": len(seats), "said": ()})

    def prompts(self, state):
        trip("prompts")
        turn, options = len(state["said"]), state["options"]()
        choices = (Say(1), Say(2)) if options.choices else None
        seats = (turn % state["seats"],)
        return [nc.Prompt(f"turn-{turn}", seats, "say", turn, options.timer, choices)]

    def decide(self, state, actor, command, luck):
        if isinstance(command, nc.Begin):
            return []
        trip("decide" if isinstance(command, Say) else type(command).__name__)
        if command not in (Say(1), Say(2)):
            raise nc.Illegal("not_now", "Say one or two.")
        return [Said(command.number)]

    def evolve(self, state, event):
        trip("evolve")
        return MappingProxyType({**state, "said": (*state["said"], event.number)})

    def view(self, state, viewer):
        trip("view")
        return Table(state["said"])

    def outcome(self, state):
        trip("outcome")
        return (0,) if len(state["said"]) == 6 else None

    def made_legal(self, state, seat, command):
        trip("made_legal")
        return command

    def read_pack(self, text):
        trip("read_pack")
        return Options()


def tripping(name):
    def hook(self, *arguments, **keywords):
        trip(name)
        return getattr(nc.Game, name)(self, *arguments, **keywords)

    return hook


HOOKS = [
    name
    for name, _ in inspect.getmembers(nc.Game, inspect.isfunction)
    if name[0] != "_" and name not in vars(Faulty)
]
for _name in HOOKS:
    setattr(Faulty, _name, tripping(_name))
