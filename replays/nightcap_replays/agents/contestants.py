"""Who is named for a seat: a Homie by level, a policy, or an agent."""

import os
import re
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

from msgspec.structs import replace

from nightcap_core import Homie, Illegal
from nightcap_core.game import AnyGame, Homies
from nightcap_core.learning.policy import Policy
from nightcap_core.playouts import Contestant as Contestant
from nightcap_core.text import quoted
from nightcap_replays.agents.agent import Agent
from nightcap_replays.agents.sources import Source, find_source, require_signature
from nightcap_replays.policy_files import digest_of, read_policy

Named: TypeAlias = str | os.PathLike[str] | Policy | Callable[..., Any]
"""A level, a policy file, `FILE.py:NAME`, or the policy, function or class itself."""


def contestants(game: AnyGame, names: Sequence[Named], homies: Homies) -> list[Contestant]:
    # An object need not be hashable, as a dataclass is not.
    keys = [named if isinstance(named, str | os.PathLike) else id(named) for named in names]
    found: dict[object, Contestant] = {}
    for key, named in dict(zip(keys, names, strict=True)).items():
        found[key] = contestant(game, named, homies, [one.level for one in found.values()])
    return [found[key] for key in keys]


def contestant(
    game: AnyGame, named: Named, homies: Homies, taken: Sequence[str] = ()
) -> Contestant:
    """Raises a `Refusal` or `Unreadable`. `taken` are the levels that it must not be given."""
    if isinstance(named, Policy):
        level = _numbered("policy", taken)
        return Contestant(level, level, game.policy_homie(named), named)
    if callable(named):
        require_signature(named, name := getattr(named, "__name__", type(named).__name__))
        homie = Homie(Agent(named), names=("Function",))
        return Contestant(name, _numbered("function", taken), homie)
    if not isinstance(named, str | os.PathLike):
        raise Illegal(
            "unknown_homie",
            f"An object of the type {type(named).__name__} cannot play. Give a Homie's level, a "
            "policy file, or an agent: a function or class that takes (table, prompt, rng). "
            "`nightcap_gym.sb3.agent_of` makes one of an SB3 model.",
        )
    label = os.fspath(named)
    if label in homies:
        return Contestant(label, label, homies[label])
    if found := agent_in(label):
        homie = Homie(Agent(find_source(*found)), names=("Function",))
        return Contestant(label, _numbered("function", taken), homie)
    if os.path.lexists(label) or "." in label or Path(label).name != label:
        policy, homie = read_policy(label, lambda one: (one, game.policy_homie(one)))
        return Contestant(label, _numbered("policy", taken), homie, policy)
    raise Illegal(
        "unknown_homie",
        f"There is no Homie {quoted(label)}. Choose from: {', '.join(homies)}; or give a policy "
        "file, or an agent as FILE.py:NAME.",
    )


def identified(one: Contestant, homies: Homies) -> Contestant:
    """As a ladder must know it: under its file's name, and with a digest of what that holds."""
    answer = one.homie.answer
    if isinstance(answer, Agent) and isinstance(answer.code, Source):
        where, _, name = one.label.rpartition(":")
        name, file = f"{Path(where).name}:{name}", f"agent:{answer.code.digest}"
    elif one.policy is not None and one.label not in homies:
        name, file = Path(one.label).stem, f"policy:{digest_of(one.policy)}"
    else:
        return one
    level = re.sub("[^A-Za-z0-9_.:-]", "_", name)[-48:].lstrip("_.:-") or one.level
    return replace(one, level=level, homie=replace(one.homie, file=file))


def agent_in(label: str) -> tuple[str, str] | None:
    """The file or module and the name in it, if `label` names an agent."""
    where, _, name = label.rpartition(":")
    if where and name.isidentifier() and not os.path.lexists(label):
        return where, name
    if label.lower().endswith((".py", ".py:")):
        raise Illegal(
            "unknown_homie", f"Name the function or class in {quoted(label)}, as FILE.py:NAME."
        )
    return None


def _numbered(kind: str, taken: Sequence[str]) -> str:
    return next(level for number in count(1) if (level := f"{kind}-{number}") not in taken)
