"""The Homies of Beer Run. They differ in how often they think, and how far."""

from functools import partial
from typing import Any

from nightcap_core import Homie, SeatPrompt

from ..model import commands as c
from ..model.rulebook import Rulebook
from ..rules.view import BeerRunTable, MinigameView
from . import tactics
from .outlook import Outlook

_FOCUS = {"easy": 0.15, "normal": 0.7, "hard": 1.0}
"""How often a Homie follows a minigame's strategy, and does not pick at random."""
_TACTICS: dict[str, tactics.Tactic] = {
    "easy": tactics.easy,
    "normal": tactics.normal,
    "hard": tactics.hard,
}


def answer(
    rules: Rulebook, level: str, table: BeerRunTable, prompt: SeatPrompt, whims: bytes
) -> Any:
    choices, thinks = prompt.choices or (), whims[0] < 256 * _FOCUS[level]
    whim = int.from_bytes(whims[1:8])
    if table.minigame and prompt.kind in ("pick", "say"):
        return _play(rules, table.minigame, prompt, whim, whims[8:], thinks)
    if prompt.kind in ("turn", "fork", "beer", "shop", "discard", "gamble", "rival"):
        team = next(n for n, team in enumerate(table.teams) if prompt.seat in team.seats)
        return _TACTICS[level](Outlook.of(rules, table, team), prompt.kind, choices, whim)
    if prompt.kind == "report":
        # Nobody is left who saw it.
        return choices[whim % len(choices)] if choices else c.Report(())
    return c.Pass() if prompt.kind == "dare" else choices[0]


def _play(
    rules: Rulebook,
    minigame: MinigameView,
    prompt: SeatPrompt,
    whim: int,
    whims: bytes,
    thinks: bool,
) -> Any:
    parts = minigame.scene.yours if minigame.scene else ()
    asked = next(part.ask for part in parts if part.seat == prompt.seat and part.ask)
    good = (
        rules.minigames[minigame.card.id].strategy(asked, whims)
        if thinks or not asked.options
        else None
    )
    if not asked.options:
        return c.Say("" if good is None else str(good))
    return c.Pick(whim % len(asked.options) if good is None else int(good))


def homies_for(rules: Rulebook) -> dict[str, Homie]:
    return {
        "easy": Homie(
            partial(answer, rules, "easy"),
            "Carefree: shops on impulse, and can walk right past a beer.",
            ("Shandy", "Suds", "Peanut", "Wobble", "Hiccup", "Pretzel", "Radler"),
        ),
        "normal": Homie(
            partial(answer, rules, "normal"),
            "Steady: saves up for beers, and mostly pays attention.",
            ("Amber", "Cooper", "Malty", "Bock", "Hazel", "Pils", "Tapper"),
        ),
        "hard": Homie(
            partial(answer, rules, "hard"),
            "Sharp: counts steps and cards, and times every item.",
            ("Saaz", "Stout", "Citra", "Tripel", "Dunkel", "Simcoe", "Brett"),
        ),
    }
