"""Who enters an arena: a Homie by name, a policy file, or a Python function."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from msgspec import Struct

from nightcap_core import Homie, Illegal
from nightcap_core.game import AnyGame, Homies
from nightcap_core.policy import Policy
from nightcap_core.text import quoted
from nightcap_replays.arena.functions import Function, find_function
from nightcap_replays.policy_files import read_policy


class Contestant(Struct, frozen=True):
    """Holds all that it needs to play, so that it can be sent to another machine."""

    label: str
    """As the user wrote it."""
    level: str
    """As a log names it: never a path."""
    homie: Homie
    policy: Policy | None = None

    @property
    def is_function(self) -> bool:
        return isinstance(self.homie.answer, Function)


def contestants(game: AnyGame, labels: Sequence[str], homies: Homies) -> list[Contestant]:
    found: dict[str, Contestant] = {}
    for label in dict.fromkeys(labels):
        found[label] = _contestant(game, label, homies, [one.level for one in found.values()])
    return [found[label] for label in labels]


def _contestant(game: AnyGame, label: str, homies: Homies, taken: Sequence[str]) -> Contestant:
    if label in homies:
        return Contestant(label, label, homies[label])
    where, _, name = label.rpartition(":")
    exists = os.path.lexists(label)
    if where and name.isidentifier() and not exists:
        homie = Homie(find_function(where, name), names=("Function",))
        return Contestant(label, _numbered("function", taken), homie)
    if label.endswith((".py", ".py:")):
        raise Illegal("unknown_homie", f"Name the function in {quoted(label)}, as FILE.py:NAME.")
    if exists or "." in label or Path(label).name != label:
        policy, homie = read_policy(label, lambda read: (read, game.policy_homie(read)))
        return Contestant(label, _numbered("policy", taken), homie, policy)
    raise Illegal(
        "unknown_homie",
        f"There is no Homie {quoted(label)}. Choose from: {', '.join(homies)}; or give a policy "
        "file, or FILE.py:FUNCTION.",
    )


def _numbered(kind: str, taken: Sequence[str]) -> str:
    return next(level for number in count(1) if (level := f"{kind}-{number}") not in taken)
