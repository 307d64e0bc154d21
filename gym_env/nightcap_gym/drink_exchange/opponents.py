"""Who can sit at a table: Homies and other scripted traders by name, and policies."""

from functools import partial
from typing import NamedTuple

from nightcap_core import Homie
from nightcap_core.games.drink_exchange.homies import learned
from nightcap_core.games.drink_exchange.homies.levels import HOMIES, Trader, answer, policy_homie
from nightcap_core.games.drink_exchange.traders import scripted
from nightcap_core.learning.policy import Policy
from nightcap_gym.drink_exchange import sparring

HELD_OUT: dict[str, Trader] = {
    "spreader": sparring.spreader,
    "racer": sparring.racer,
    "planner": sparring.planner,
}
"""No shipped policy was trained against these, so they test it on styles that it has not met."""
SCRIPTED: dict[str, Trader] = {
    "hard": scripted.hard,
    "normal": scripted.normal,
    "easy": scripted.easy,
    "chaser": sparring.chaser,
    "bargain": sparring.bargain,
    "scatter": sparring.scatter,
    **HELD_OUT,
}
NAMES = tuple(dict.fromkeys([*HOMIES, *learned.SHIPPED, *SCRIPTED]))


class Opponent(NamedTuple):
    level: str
    """As a log names it. Without a policy, it is one of `SCRIPTED`."""
    policy: Policy | None = None

    @property
    def homie(self) -> Homie:
        names = HOMIES[self.level].names if self.level in HOMIES else (self.level.title(),)
        if self.policy is not None:
            return Homie(policy_homie(self.policy).answer, names=names)
        return Homie(partial(answer, SCRIPTED[self.level]), names=names)


def opponent(named: str | Policy, level: str = "policy") -> Opponent:
    """One of `NAMES`, or a policy, which a log calls `level`."""
    if isinstance(named, Policy):
        return Opponent(level, learned.checked(named))
    return Opponent(named, learned.shipped(named) if named in learned.SHIPPED else None)
