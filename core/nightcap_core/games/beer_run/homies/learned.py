"""`learned`: each card's own `learned`, the board's, and `hard` for all else."""

from functools import partial

from msgspec.structs import replace

from nightcap_core import Homie, Script, SeatPrompt, Thought
from nightcap_core.script.game import learned
from nightcap_core.script.game.messages import ScriptTable

from ..model.rulebook import Rulebook
from ..model.state import Run
from ..rules.view import Glance, Seen, overview, wordless_minigame
from . import board


def learned_homie(rules: Rulebook, hard: Homie, character: str) -> Homie:
    played, elsewhere = partial(_played, rules), partial(board.answers, rules, hard.answer)
    stand_in = replace(hard, weigh=partial(_weigh, rules, hard))
    return learned.learned_homie(stand_in, character, played, _glance, elsewhere)


def _weigh(
    rules: Rulebook, hard: Homie, table: Seen, prompt: SeatPrompt, whims: bytes
) -> Thought | None:
    """A policy's odds show in its answers."""
    if hard.weigh is None or board.deciding(rules, table, prompt):
        return None
    return hard.weigh(table, prompt, whims)


def _glance(run: Run, seat: int) -> Glance:
    minigame = wordless_minigame(run, seat)
    playing = minigame and minigame.scene
    return Glance(run.round, None, None, (), None, minigame) if playing else overview(run)


def _played(rules: Rulebook, table: Seen) -> tuple[Script, ScriptTable] | None:
    minigame = table.minigame
    if minigame is None or minigame.scene is None:
        return None
    script = rules.script(minigame.card.id, bool(minigame.sitting_out))
    return script, ScriptTable(minigame.players, not minigame.pile, 0, minigame.scene)
