"""The arena from Python, where an entrant can be the function or class itself."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from nightcap_core import Illegal, find_game
from nightcap_core.game import AnyGame, encoding_of
from nightcap_core.learning.policy import Policy
from nightcap_core.playouts import Contestant, PlaysCards
from nightcap_core.text import printable
from nightcap_replays.agents.contestants import Named, contestants
from nightcap_replays.arena.batches import NIGHTS_ON_CORE, Batch, play_on_core, split
from nightcap_replays.arena.matches import Entrant, standings

MAX_NIGHTS = 1_000_000


def rate(
    game: str | AnyGame,
    entrants: Sequence[Named],
    nights: int = 2000,
    seed: str | int = 1,
    options: Mapping[str, Any] | None = None,
    variant: Mapping[str, Any] | None = None,
) -> list[Entrant]:
    """Each entrant's share of the wins, in the order given, as `nightcap arena` would find it.

    A `variant` of the game's encoding gives its options, or else its `card` alone.
    """
    rules = find_game(game) if isinstance(game, str) else game
    if isinstance(entrants, str):
        raise Illegal("bad_arena", "Give the entrants as a list.")
    if not 1 <= nights <= MAX_NIGHTS:
        raise Illegal("bad_arena", f"An arena has 1 to {MAX_NIGHTS:,} nights, not {nights}.")
    card, pile = (variant or {}).get("card"), (variant or {}).get("pile")
    if variant is not None:
        own = encoding_of(rules, variant).options
        options = options if card else {**own, **(options or {})}
    table = seated(rules, contestants(rules, entrants, rules.homies), card, pile)
    whole = checked(Batch(rules, table, range(nights), str(seed), options, card, pile))
    shares = [play_on_core(batch).shares for batch in split(whole, NIGHTS_ON_CORE)]
    return standings([one.label for one in table], np.concatenate(shares))


def table_sizes(game: AnyGame, card: str | None, pile: str | None) -> list[int]:
    usual = range(game.min_seats, game.max_seats + 1)
    if card is None or not isinstance(game, PlaysCards):
        return [*usual]
    tables = [sides for one, sides in game.card_tables(card).items() if pile in (None, one)]
    return sorted({n for sides in tables for n in ([sum(map(len, sides))] if sides else usual)})


def seated(
    game: AnyGame, entrants: Sequence[Contestant], card: str | None, pile: str | None
) -> Sequence[Contestant]:
    """A card's table may be smaller than a night's. Repeats for which it has no seat are one."""
    sizes = table_sizes(game, card, pile)
    table = entrants[: sizes[-1]] if card else entrants
    if len(table) in sizes and {one.level for one in table} == {one.level for one in entrants}:
        return table
    listed = f"{sizes[0]} to {sizes[-1]}" if sizes[2:] else " or ".join(map(str, sizes))
    detail = f"{card or game.title} takes {listed} entrants, not {len(entrants)}."
    raise Illegal("bad_arena", detail)


def checked(batch: Batch) -> Batch:
    """With the pile in which its card is played: the first that seats them, and suits them all."""
    game, card = batch.game, batch.card
    if card is None or not isinstance(game, PlaysCards):
        return batch
    if batch.options:
        raise Illegal("bad_arena", "A card is played alone, so a night's options do not apply.")
    piles = [
        pile
        for pile in game.card_tables(card)
        if batch.pile in (None, pile) and len(batch.table) in table_sizes(game, card, pile)
    ]
    for one in batch.table:
        piles = piles_for(game, one, card, piles)
    return replace(batch, pile=piles[0])


def piles_for(
    game: AnyGame, one: Contestant, card: str, piles: Sequence[str | None]
) -> list[str | None]:
    """Those of `piles` in which it plays that card. There must be one."""
    require_card(game, one.policy, card, one.label)
    own: Any = getattr(one.policy and game.policy_encoding(one.policy), "piles", piles)
    if not (known := [pile for pile in piles if pile in own]):
        detail = f"{one.label} was trained in {', '.join(own)}, and not in {piles[0]}."
        raise Illegal("bad_arena", printable(detail))
    return known


def require_card(game: AnyGame, policy: Policy | None, card: object, named: str) -> None:
    """Another minigame's policy would leave every pick to its stand-in."""
    own = getattr(game.policy_encoding(policy), "card", card) if policy and card else card
    if own != card:
        detail = f"{named} was trained on {own}, and does not play {card}."
        raise Illegal("bad_policy", printable(detail))
