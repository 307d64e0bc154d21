"""The arena from Python, where an entrant can be the function or class itself."""

from collections.abc import Mapping, Sequence
from typing import Any

from nightcap_core import Illegal, find_game
from nightcap_core.game import AnyGame
from nightcap_replays.agents.contestants import Named, contestants
from nightcap_replays.arena.matches import Entrant, arena_night, standings

MAX_NIGHTS = 1_000_000


def rate(
    game: str | AnyGame,
    entrants: Sequence[Named],
    nights: int = 2000,
    seed: str | int = 1,
    options: Mapping[str, Any] | None = None,
) -> list[Entrant]:
    """Each entrant's share of the wins, in the order given, as `nightcap arena` would find it."""
    rules = find_game(game) if isinstance(game, str) else game
    if isinstance(entrants, str) or not rules.min_seats <= len(entrants) <= rules.max_seats:
        raise Illegal(
            "bad_arena",
            f"{rules.title} takes a list of {rules.min_seats} to {rules.max_seats} entrants.",
        )
    if not 1 <= nights <= MAX_NIGHTS:
        raise Illegal("bad_arena", f"An arena has 1 to {MAX_NIGHTS:,} nights, not {nights}.")
    table = contestants(rules, entrants, rules.homies)
    homies = {one.level: one.homie for one in table}
    levels, labels = [one.level for one in table], [one.label for one in table]
    played = (
        arena_night(rules, levels, n, str(seed), homies, labels, options)[1] for n in range(nights)
    )
    return standings(labels, played)
