"""The Homies of Beer Run. They differ in how often they think, and how far."""

from functools import partial
from typing import Any

from nightcap_core import Homie, SeatPrompt
from nightcap_core.night.homies import Glancing
from nightcap_core.script.game.messages import command_for
from nightcap_core.script.homies.levels import LEVELS, answer_of
from nightcap_core.script.run.runner import Setting

from ..model import commands as c
from ..model.components import TEAMS
from ..model.rulebook import Rulebook
from ..rules.view import MinigameView, Seen, glance
from . import tactics
from .outlook import Outlook

_TACTICS: dict[str, tactics.Tactic] = {
    "easy": tactics.easy,
    "normal": tactics.normal,
    "hard": tactics.hard,
}


def answer(rules: Rulebook, level: str, table: Seen, prompt: SeatPrompt, whims: bytes) -> Any:
    if table.minigame and prompt.kind in ("pick", "say"):
        return _play(rules, level, table.minigame, prompt.seat, whims)
    choices, whim = prompt.choices or (), int.from_bytes(whims[1:8])
    if prompt.kind in ("turn", "fork", "beer", "shop", "discard", "gamble", "rival"):
        if len(choices) == 1:
            return choices[0]
        at = Outlook.of(rules, table, prompt.seat % TEAMS)
        return _TACTICS[level](at, prompt.kind, choices, whim)
    if prompt.kind == "report":
        # Nobody is left who saw it.
        return choices[whim % len(choices)] if choices else c.Report(())
    return c.Pass() if prompt.kind == "dare" else choices[0]


def _play(rules: Rulebook, level: str, minigame: MinigameView, seat: int, whims: bytes) -> Any:
    parts = minigame.scene.yours if minigame.scene else ()
    asked = next(part.ask for part in parts if part.seat == seat and part.ask)
    setting = Setting(rules.minigames[minigame.card.id], minigame.players, not minigame.pile)
    return command_for(answer_of(level, setting, seat, asked, None, whims))


def homies_for(rules: Rulebook) -> dict[str, Homie]:
    return {
        "easy": Homie(
            Glancing(partial(answer, rules, "easy"), glance, "easy"),
            "Carefree: shops on impulse, and can walk right past a beer.",
            LEVELS["easy"].names,
        ),
        "normal": Homie(
            Glancing(partial(answer, rules, "normal"), glance, "normal"),
            "Steady: saves up for beers, and mostly pays attention.",
            LEVELS["normal"].names,
        ),
        "hard": Homie(
            Glancing(partial(answer, rules, "hard"), glance, "hard"),
            "Sharp: counts steps and cards, and times every item.",
            LEVELS["hard"].names,
        ),
    }
