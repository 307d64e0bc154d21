"""The `hard` Homie of a script as an OpenSpiel policy."""

from typing import Any

from open_spiel.python.policy import Policy  # type: ignore[import-untyped]

from nightcap_core.script.homies.levels import has_strategy
from nightcap_core.script.homies.odds import odds
from nightcap_gym.openspiel.games import AnyScript
from nightcap_gym.openspiel.script import ScriptNode


class HardPolicy(Policy):  # type: ignore[misc]
    """Its probabilities are exact: they are worked out from the strategy, and not sampled."""

    def __init__(self, game: Any) -> None:
        if not isinstance(root := getattr(game.new_initial_state(), "node", None), ScriptNode):
            raise ValueError(f"HardPolicy plays nightcap_minigame and nightcap_script, not {game}.")
        if isinstance(game, AnyScript) and not has_strategy(root.setting.script):
            raise ValueError(f"There are no odds for `hard` in {game}, where it searches.")
        super().__init__(game, list(range(game.num_players())))

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        node = state.node
        if node.player < 0 or player_id not in (None, node.player):
            return {}
        asked, legal = node.stops[-1].ask(node.player), node.actions()
        if not asked.options:
            return dict.fromkeys(legal, 1 / len(legal))
        try:
            chances = odds(node.setting.script, asked)
        except (LookupError, ValueError) as error:
            raise ValueError(f"There are no odds for `hard` in {self.game}: {error}") from error
        return {action: float(chances[action]) for action in legal}
