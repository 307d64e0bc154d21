"""Who can sit at a table: Homies and other scripted traders by name, and policies."""

import os
import reprlib
from functools import partial
from pathlib import Path
from typing import NamedTuple

from nightcap_core import Homie, Refusal
from nightcap_core.games.drink_exchange.homies import learned
from nightcap_core.games.drink_exchange.homies.levels import HOMIES, Trader, answer, policy_homie
from nightcap_core.games.drink_exchange.traders import scripted
from nightcap_core.learning.policy import Policy
from nightcap_gym.drink_exchange import sparring
from nightcap_replays import Unreadable
from nightcap_replays.policy_files import read_policy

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


def opponent(named: object, level: str = "policy") -> Opponent:
    """`level` is what a log calls a policy that has no name. Raises `ValueError`."""
    if isinstance(named, str) and named in NAMES:
        return Opponent(str(named), learned.shipped(named) if named in learned.SHIPPED else None)
    try:
        if isinstance(named, Policy):
            return Opponent(level, learned.checked(named))
        if isinstance(named, os.PathLike) or (isinstance(named, str) and _is_path(named)):
            return Opponent(level, read_policy(named, learned.checked))
    except (Refusal, Unreadable) as error:
        raise ValueError(str(error)) from None
    raise ValueError(
        f"Each of the opponents must be one of {', '.join(map(repr, NAMES))} or a policy file, "
        f"not {reprlib.repr(named)}."
    )


def _is_path(text: str) -> bool:
    return Path(text).name != text or "." in text or os.path.isfile(text)  # noqa: PTH113
