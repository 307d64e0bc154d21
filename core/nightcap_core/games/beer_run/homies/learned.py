"""`learned`: each card's own `learned`, and `hard` for all else."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import starmap
from typing import Any

from nightcap_core import Homie, Script
from nightcap_core.homie_answers import Question
from nightcap_core.script.game import learned
from nightcap_core.script.game.messages import ScriptTable

from ..model.rulebook import Rulebook
from ..model.state import Run
from ..rules.view import Glance, Seen, overview, wordless_minigame


def learned_homie(rules: Rulebook, hard: Homie, character: str) -> Homie:
    played, elsewhere = partial(_played, rules), partial(_elsewhere, hard)
    return learned.learned_homie(hard, character, played, _glance, elsewhere)


def knows_board(rules: Rulebook, board: str) -> bool:
    """Whether a policy plays that board, `loop` or `crawl`, under those rules."""
    return False


def _elsewhere(hard: Homie, questions: Sequence[Question]) -> Iterable[Any]:
    """The board, the prompts around a minigame, and each pick that no policy takes."""
    return starmap(hard.answer, questions)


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
