"""A script's policy file as an OpenSpiel policy."""

from typing import Any

import numpy as np
from msgspec.structs import asdict
from open_spiel.python import policy as spiel  # type: ignore[import-untyped]

from nightcap_core.learning.masked_policy import fits
from nightcap_core.learning.policy import Policy
from nightcap_core.script.game.encoding import ScriptEncoding
from nightcap_gym.openspiel.script import ScriptNode


class FilePolicy(spiel.Policy):  # type: ignore[misc]
    """With the exact probabilities of a policy that reads the script's own features."""

    def __init__(self, game: Any, policy: Policy) -> None:
        if not isinstance(root := getattr(game.new_initial_state(), "node", None), ScriptNode):
            raise ValueError(f"FilePolicy plays nightcap_minigame and nightcap_script, not {game}.")
        hints = policy.about.variant.get("hints") is not False
        encoding = ScriptEncoding(root.encoding.observer.script, hints)
        if not fits(policy, encoding) or policy.about.unmasked:
            raise ValueError(f"That is no masked policy on the features of {game}.")
        super().__init__(game, list(range(game.num_players())))
        self._policy, self._observer = policy, encoding.observer

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        node = state.node
        if node.player < 0 or player_id not in (None, node.player):
            return {}
        legal, numbers = node.actions(), asdict(node.setting.script)
        seen = self._observer.observe(node.position(node.player), numbers)
        logits = self._policy.logits(seen.astype(np.float64))[legal]
        odds = np.exp(logits - logits.max())
        return dict(zip(legal, (odds / odds.sum()).tolist(), strict=True))
