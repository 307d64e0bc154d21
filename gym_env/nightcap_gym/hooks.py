"""What a game adds to the gym. Shared code finds it here, and imports no game.

An entry point in the group `nightcap.gym`, named by a game's rules or its id, gives a module. Each
of these names in it is optional:

- `task(options, **variant)` gives its `Task`, for `Game-v0` and `Encoder`.
- `HOMIES` are more opponents by name.
- `about(variant)` describes a perceptron's policy file, if the game has a format of its own.
- `learner(actions)` gives the `Learner` class that trains it, given `--actions` or None.
- `arena_shares(table, numbers, seed)` plays those nights of an arena on its kernel.
- `OPENSPIEL` names a module that registers its own OpenSpiel game when it is imported.
"""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from nightcap_core.game import AnyGame, Homies

GROUP = "nightcap.gym"


def hook(game: AnyGame, name: str) -> Any:
    """None if the game adds no such thing."""
    entry = _entries().get(game.rules) or _entries().get(game.id)
    return entry and getattr(entry.load(), name, None)


def every_hook(name: str) -> Iterator[Any]:
    modules = dict.fromkeys([entry.load() for entry in _entries().values()])
    return (getattr(module, name) for module in modules if hasattr(module, name))


def all_homies(game: AnyGame) -> Homies:
    return {**game.homies, **(hook(game, "HOMIES") or {}), **game.homies}


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP)}
