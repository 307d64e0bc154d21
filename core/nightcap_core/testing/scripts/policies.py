"""Checks the policy files that a game's scripts name."""

from nightcap_core import Refusal, Script
from nightcap_core.game import AnyGame
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.game.dealers import CardDealer
from nightcap_core.script.game.learned import named_file, shipped_policy

_AGAIN = "Train one with `nightcap train` and put it there, or take `learned` out of the script"


def check_policies(game: AnyGame) -> None:
    own = [game.rulebook] if isinstance(game, ScriptGame) else []
    for script in game.scripts_dealt() if isinstance(game, CardDealer) else own:
        _check(type(script))


def _check(kind: type[Script]) -> None:
    # Nightcap's own are no author's to mend.
    if (file := named_file(kind)) is None or kind.__module__.startswith("nightcap_core."):
        return
    try:
        policy = shipped_policy(kind)
    except Refusal as refusal:
        raise AssertionError(f"{refusal.detail} {_AGAIN}") from None
    if policy is None:
        raise AssertionError(f"{kind.title}'s policy file {file} is missing. {_AGAIN}")
