"""The tables that a run plays at: their sizes, line-ups and piles."""

import random
from collections.abc import Mapping
from typing import Any, NamedTuple

from nightcap_core import Illegal, find_game
from nightcap_core.game import AnyGame
from nightcap_core.learning.recipe import Recipe
from nightcap_core.playouts import PlaysCards
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.game.dealers import CardDealer
from nightcap_gym.envs.rivals import seat_counts, usual_seats

_MOST_SEATS = 12
"""Unless the recipe names more. Larger tables are slow, and teach little that these don't."""


class Table(NamedTuple):
    game: AnyGame
    seats: int
    teams: str | None = None
    card: str | None = None
    pile: str | None = None


class Tables:
    """Both lists hold groups of tables. Each group comes up as often as the next."""

    def __init__(self, game: AnyGame, recipe: Recipe, options: Mapping[str, Any]) -> None:
        seats = recipe.players or usual_seats(game, options)
        own = [[Table(game, seats)]]
        if card := recipe.variant.get("card"):
            own = _of_card(game, str(card), recipe.variant.get("pile"), [seats])
        dealt = [group for rules in recipe.dealers for group in dealt_by(find_game(rules), game)]
        self._usual = dealt or own
        # Where a decider's Homies fill the table, further seats only share a team.
        one_size = game.homies_fill_in and not isinstance(game, ScriptGame)
        if recipe.players or recipe.against or one_size:
            self._others = self._usual
            return
        free = (
            isinstance(game, ScriptGame) and len(game.script.teams) > 1 and "teams" not in options
        )
        self._others = own * bool(dealt)
        for teams in game.script.teams if free else [None]:  # type: ignore[attr-defined]
            counts = _sizes(game, {**options, "teams": teams} if teams else options)
            self._others.append([Table(game, n, teams, own[0][0].card) for n in counts])

    def drawn(self, dice: random.Random, usual: bool) -> Table:
        return dice.choice(dice.choice(self._usual if usual else self._others))


def _sizes(game: AnyGame, options: Mapping[str, Any]) -> list[int]:
    counts = seat_counts(game, {**options})
    return [count for count in counts if count <= _MOST_SEATS] or [counts[0]]


def dealt_by(dealer: AnyGame, game: AnyGame) -> list[list[Table]]:
    if not (isinstance(dealer, PlaysCards) and isinstance(game, ScriptGame)):
        raise Illegal("no_cards", f"{dealer.title} does not deal {game.title} as a card.")
    tables = _of_card(dealer, game.id, None, _sizes(dealer, {}))
    if isinstance(dealer, CardDealer) and dealer.script_of({"card": game.id}) != game.rulebook:
        raise Illegal("no_cards", f"{dealer.rules} deals {game.title} with other rules.")
    return tables


def _of_card(game: Any, card: str, only: object, crowds: list[int]) -> list[list[Table]]:
    return [
        [Table(game, n, None, card, pile) for n in ([sum(map(len, sides))] if sides else crowds)]
        for pile, sides in game.card_tables(card).items()
        if only in (None, pile)
    ]
