"""The three games, with their parameters and bounds."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from nightcap_core import Refusal, find_game
from nightcap_core.games.beer_run.model.components import TEAMS
from nightcap_core.games.drink_exchange.features.action_menus import MENUS
from nightcap_core.games.drink_exchange.rules.constants import MAX_SEATS, MIN_SEATS, ROLLS
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.kit.script import sides_of
from nightcap_core.script.run.runner import Setting
from nightcap_gym.envs.checks import count_of, one_of
from nightcap_gym.envs.rivals import require_seats, usual_seats
from nightcap_gym.minigames.spec import DEFAULT_VERSION, checked_spec
from nightcap_gym.drink_exchange import openspiel as exchange
from nightcap_gym.openspiel.adapter import TreeGame, game_type
from nightcap_gym.openspiel.numbers import root_with
from nightcap_gym.openspiel.script import MOST_OUTCOMES

_MOST_PLAYERS = 99
_DRAWS_A_MOVE = 1024
"""A script does not declare its luck. This allows a long shuffle before every move."""

_minigame_type = partial(
    game_type,
    "nightcap_minigame",
    "Nightcap: a Beer Run minigame",
    range(2, TEAMS + 1),
    {"card": "flip-a-war", "pile": "", "numbers": "", "version": DEFAULT_VERSION},
)
_script_type = partial(
    game_type,
    "nightcap_script",
    "Nightcap: a script",
    range(1, _MOST_PLAYERS + 1),
    {"script": "mia", "players": 0, "teams": "", "numbers": ""},
)
MINIGAME, SCRIPT = _minigame_type(constant_sum=False), _script_type(constant_sum=False)
EXCHANGE = game_type(
    "nightcap_drink_exchange",
    "Nightcap: Drink Exchange",
    range(MIN_SEATS, MAX_SEATS + 1),
    {"players": 4, "actions": "portfolios"},
    constant_sum=True,
)


class ExchangeGame(TreeGame):
    def __init__(self, params: Mapping[str, Any]) -> None:
        players = count_of("players", params["players"], MAX_SEATS, MIN_SEATS)
        menu, rounds = one_of("actions", params["actions"], MENUS), exchange.RULES.rounds
        super().__init__(
            EXCHANGE,
            params,
            exchange.root(players, menu),
            rounds * (1 + ROLLS),
            num_distinct_actions=len(MENUS[menu]),
            max_chance_outcomes=len(exchange.DICE_WORDS),
            num_players=players,
            utility_sum=1.0,
            max_game_length=rounds * players,
        )


class ScriptedGame(TreeGame):
    def __init__(self, kind: Any, params: Mapping[str, Any], setting: Setting) -> None:
        script, sizes = setting.script, {len(side) for side in setting.sides}
        players = sum(map(len, setting.sides))
        length = script.most_turns * players
        # Each of the winners gets the whole win, so with uneven sides the sum varies.
        constant_sum = len(sizes) == 1
        super().__init__(
            kind(constant_sum=constant_sum),
            params,
            root_with(setting, params["numbers"]),
            _DRAWS_A_MOVE * (length + 1),
            num_distinct_actions=script.most_options,
            max_chance_outcomes=max(MOST_OUTCOMES, len(script.content_for(setting.crowd))),
            num_players=players,
            utility_sum=float(*sizes) if constant_sum else None,
            max_game_length=length,
        )
        self.script = script


class MinigameGame(ScriptedGame):
    def __init__(self, params: Mapping[str, Any]) -> None:
        spec = checked_spec(params["card"], params["pile"] or None, params["version"])
        super().__init__(_minigame_type, params, spec.match.setting)


class AnyScriptGame(ScriptedGame):
    def __init__(self, params: Mapping[str, Any]) -> None:
        try:
            game = find_game(params["script"])
        except Refusal as refusal:
            raise ValueError(refusal.detail) from None
        if not isinstance(game, ScriptGame):
            raise ValueError(f"{game.title} is no script.")
        line_ups = list(game.script.teams)
        teams: Any = one_of("teams", params["teams"] or line_ups[0], line_ups)
        options = {"teams": teams} if line_ups[1:] else {}
        players = params["players"] or usual_seats(game, options)
        require_seats(game, options, players)
        super().__init__(_script_type, params, game.setting(sides_of(teams, players)))
