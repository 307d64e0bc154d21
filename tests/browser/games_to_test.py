"""Plug-ins for test_plugins.py. This file is installed as a package, beside Liar's Dice."""

from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

import nightcap_core as nc
from liars_dice import LiarsDice
from nightcap_core.games.drink_exchange import DrinkExchange

SCREENS = Path(__file__).with_name("screens")
HOSTILE = "<img src=x onerror=alert(1)>"


class LongExchange(DrinkExchange):
    version = 2
    rulebook = DrinkExchange.rulebook._replace(rounds=10)


class RedealtExchange(LongExchange):
    version = 3
    reference = {**LongExchange().reference, "deal": 2}  # noqa: RUF012


class Styled(LiarsDice):
    id, title, screens = "styled", "Styled Dice", SCREENS / "styled"


class Unloadable(LiarsDice):
    id, title, screens = "unloadable", "Unloadable Dice", SCREENS / "unloadable"


class Throwing(LiarsDice):
    id, title, screens = "throwing", "Throwing Dice", SCREENS / "throwing"


class NoOptions(nc.Message, frozen=True):
    pass


class Toast(nc.Message, frozen=True, tag="toast"):
    words: str
    to_seat: int
    mood: Literal["fond", "very_loud"]
    sips: int
    standing: bool = False
    glasses: tuple[int, ...] = ()


class Toasted(nc.Message, frozen=True, tag="toasted"):
    toast: Toast


class Speeches(Struct, frozen=True):
    motto: str
    notes: dict[str, Any]
    toasts: tuple[Any, ...]


class Toasts(nc.Game):
    """The first seat gives toasts, from no list of choices."""

    id, version, title, min_seats, max_seats = "toasts", 1, "Toasts", 2, 2
    options_type, table_type = NoOptions, Speeches
    command_types, event_types = (Toast,), (Toasted,)
    homies = {"shy": nc.Homie(lambda *_: Toast("Cheers", 0, "fond", 1))}  # noqa: RUF012
    autopilot = "shy"

    def setup(self, options, seats):
        return ()

    def prompts(self, state):
        return [nc.Prompt(f"toast-{len(state)}", (0,), "toast", len(state))]

    def decide(self, state, actor, command, luck):
        return [Toasted(command)] if isinstance(command, Toast) else []

    def evolve(self, state, event):
        return (*state, event.toast)

    def view(self, state, viewer):
        notes = {HOSTILE: [HOSTILE], "__proto__": {"depth": [[1, 2], [3]]}, "left_out": None}
        return Speeches(HOSTILE, notes, state)

    def outcome(self, state):
        return None
