"""The two games that serve any installed game, with their parameters and bounds."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from nightcap_core import Night, Place
from nightcap_core.night.admission import MAX_RECORDS
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.game.encoding import ScriptEncoding
from nightcap_core.script.kit.script import sides_of
from nightcap_core.script.run.runner import Setting
from nightcap_gym.envs.checks import one_of
from nightcap_gym.envs.rivals import require_seats, usual_seats
from nightcap_gym.envs.task import Task, task_of
from nightcap_gym.numbers import with_numbers
from nightcap_gym.openspiel.adapter import Tree, TreeGame
from nightcap_gym.openspiel.script import MOST_OUTCOMES, root
from nightcap_gym.openspiel.seeded import SEED_BYTES, SeededNode

_DRAWS_A_MOVE = 1024
"""A script does not declare its luck. This allows a long shuffle before every move."""


def script_tree(setting: Setting, numbers: str) -> Tree:
    script, sizes = setting.script, {len(side) for side in setting.sides}
    players = sum(map(len, setting.sides))
    outcomes = max(MOST_OUTCOMES, len(script.content_for(setting.crowd)))
    moves = script.most_turns * players
    # Each of the winners gets the whole win, so with uneven sides the sum varies.
    total = float(*sizes) if len(sizes) == 1 else None
    first = root(with_numbers(setting, numbers), ScriptEncoding(script, hints=False))
    draws = _DRAWS_A_MOVE * (moves + 1)
    return Tree(first, players, script.most_options, outcomes, moves, draws, total)


class AnyScript(TreeGame):
    name, title = "nightcap_script", "a script"
    defaults = {"script": "mia", "players": 0, "teams": "", "numbers": ""}  # noqa: RUF012

    @staticmethod
    def tree_of(script: str, players: int, teams: Any, numbers: str) -> Tree:
        game = task_of(script).game
        if not isinstance(game, ScriptGame):
            raise ValueError(f"{game.title} is no script. Load it as nightcap_game.")
        line_ups = list(game.script.teams)
        teams = one_of("teams", teams or line_ups[0], line_ups)
        options = {"teams": teams} if line_ups[1:] else {}
        require_seats(game, options, players := players or usual_seats(game, options))
        return script_tree(game.setting(sides_of(teams, players)), numbers)


class AnyGame(TreeGame):
    name, title, has_memory = "nightcap_game", "any game with an encoding", False
    defaults = {"id": "beer-run-mini", "players": 0, "options": "", "variant": ""}  # noqa: RUF012

    @staticmethod
    def tree_of(id: str, players: int, options: str, variant: str) -> Tree:
        task = Task(task_of(id).game, _fields(variant), _fields(options))
        game, chosen = task.game, task.options
        require_seats(game, chosen, players := players or usual_seats(game, chosen))
        places = [Place(f"Player {seat}", str(seat)) for seat in range(players)]
        root = SeededNode(task.encoding, Night.open(game, "0", places, seed="0", options=chosen))
        return Tree(root, players, len(task.encoding.actions), 256, MAX_RECORDS, SEED_BYTES)


def _fields(text: str) -> Mapping[str, Any]:
    """From `rounds:2;piles:[one-vs-one two-vs-two]`, since a game's string takes no commas."""

    def value(word: str) -> Any:
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(word)
        return [*map(value, word.strip("[]").split())] if word.startswith("[") else word

    parts = [part.partition(":") for part in text.split(";") if part.strip()]
    return {name.strip(): value(word.strip()) for name, _, word in parts}
