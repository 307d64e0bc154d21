"""The Homies of Beer Run. They differ in how often they think, and how far."""

from functools import partial
from typing import Any, cast

from nightcap_core import Homie, SeatPrompt, Thought
from nightcap_core.homie_answers import Glancing
from nightcap_core.script.game.messages import command_for
from nightcap_core.script.game.thoughts import ask_in, thought_of
from nightcap_core.script.homies.levels import LEVELS, Situation, answer_of
from nightcap_core.script.run.runner import Setting
from nightcap_core.script.run.views import SceneView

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


_ON_THE_BOARD = "turn", "fork", "beer", "shop", "discard", "gamble", "rival"
_BEERS = "It counted what each choice is worth in beers over the turns to come, against its best."


def answer(rules: Rulebook, level: str, table: Seen, prompt: SeatPrompt, whims: bytes) -> Any:
    if table.minigame and prompt.kind in ("pick", "say"):
        return command_for(answer_of(_asked(rules, level, table.minigame, prompt.seat, whims)))
    choices, whim = prompt.choices or (), int.from_bytes(whims[1:8])
    if prompt.kind in _ON_THE_BOARD:
        if len(choices) == 1:
            return choices[0]
        at = Outlook.of(rules, table, prompt.seat % TEAMS)
        return _TACTICS[level](at, prompt.kind, choices, whim)
    if prompt.kind == "report":
        # Nobody is left who saw it.
        return choices[whim % len(choices)] if choices else c.Report(())
    return c.Pass() if prompt.kind == "dare" else choices[0]


def weigh(
    rules: Rulebook, level: str, table: Seen, prompt: SeatPrompt, whims: bytes
) -> Thought | None:
    if table.minigame and prompt.kind == "pick":
        return thought_of(_asked(rules, level, table.minigame, prompt.seat, whims))
    if level != "hard" or prompt.kind not in _ON_THE_BOARD:
        return None
    choices = prompt.choices or ()
    values = tactics.values(Outlook.of(rules, table, prompt.seat % TEAMS), prompt.kind, choices)
    behind = [value - max(values) for value in values]
    return Thought("values", _BEERS, tuple(zip(choices, behind, strict=True))) if values else None


def _asked(
    rules: Rulebook, level: str, minigame: MinigameView, seat: int, whims: bytes
) -> Situation:
    asked = ask_in(cast(SceneView, minigame.scene), seat)
    setting = Setting(rules.minigames[minigame.card.id], minigame.players, not minigame.pile)
    return Situation(level, setting, seat, asked, None, whims)


def homies_for(rules: Rulebook) -> dict[str, Homie]:
    return {
        "easy": Homie(
            Glancing(partial(answer, rules, "easy"), glance, "easy"),
            "Carefree: shops on impulse, and can walk right past a beer.",
            LEVELS["easy"].names,
            weigh=partial(weigh, rules, "easy"),
        ),
        "normal": Homie(
            Glancing(partial(answer, rules, "normal"), glance, "normal"),
            "Steady: saves up for beers, and mostly pays attention.",
            LEVELS["normal"].names,
            weigh=partial(weigh, rules, "normal"),
        ),
        "hard": Homie(
            Glancing(partial(answer, rules, "hard"), glance, "hard"),
            "Sharp: counts steps and cards, and times every item.",
            LEVELS["hard"].names,
            weigh=partial(weigh, rules, "hard"),
        ),
    }
