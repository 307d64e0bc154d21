"""Everyone's rating, from the results of a database's nights."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from nightcap_replays.ladder.fitting import fitted, wins_in
from nightcap_replays.ladder.ratings import rated, sides_of
from nightcap_replays.ladder.results import Result, Who

_PROGRAMS = "homie", "policy", "agent"


class Ranked(Struct, frozen=True):
    name: str
    kind: str
    id: str
    """What tells players of one name apart."""
    rating: int
    margin: int
    provisional: bool
    nights: int
    wins: float
    """A win that several sides share is split."""


class Ladder(Struct, frozen=True):
    nights: int
    games: dict[str, int]
    """How many of the nights each had."""
    players: list[Ranked]


def ladder_of(results: Iterable[Result]) -> Ladder:
    """`results` are oldest first. The arena's give the ratings from which the others start."""
    live, arena = list[Result](), Counter[Result]()
    for result in results:
        if result.arena:
            arena[result] += 1
        else:
            live.append(result)
    roll = _Roll()
    tables = Counter[tuple[tuple[tuple[int, ...], int], ...]]()
    for result, times in arena.items():
        tables[tuple(sides_of(roll.noted(result, times), result.sides))] += times
    ratings = fitted(wins_in(tables))
    for result in live:
        ratings |= rated(ratings, roll.noted(result, 1), result.sides, roll.steady)
    players = [
        Ranked(
            who.name,
            who.kind,
            who.key.partition(" ")[0] if who.kind == "guest" else who.key,
            rating.shown,
            rating.margin,
            rating.provisional,
            roll.nights[number],
            round(roll.wins[number], 2),
        )
        for number, who in roll.newest.items()
        if (rating := ratings.get(number))
    ]
    players.sort(key=lambda one: (one.provisional, -one.rating, one.name, one.id))
    return Ladder(roll.games.total(), dict(roll.games.most_common()), players)


class _Roll:
    """Numbers the players, and counts their nights."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, str], int] = {}
        self.newest: dict[int, Who] = {}
        self.steady = set[int]()
        self.games, self.nights = Counter[str](), Counter[int]()
        self.wins = defaultdict[int, float](float)

    def noted(self, result: Result, times: int) -> list[tuple[int | None, int]]:
        """Each seat's player and place."""
        players = [None if who is None else self._number(who) for who in result.players]
        seats = list(zip(players, result.places, strict=True))
        if sides := sides_of(seats, result.sides):
            self.games[result.game] += times
            best = min(result.places)
            won = [{*side} for side, place in sides if place == best]
            # A side that its guests have left is not rated, but still takes its share.
            everyone = result.sides or [(seat,) for seat in range(len(seats))]
            sharing = sum(result.places[side[0]] == best for side in everyone)
            for number in {one for side, _ in sides for one in side}:
                self.nights[number] += times
            for side in won:
                for number in side:
                    self.wins[number] += times / sharing
        return seats

    def _number(self, who: Who) -> int:
        number = self._numbers.setdefault((who.kind, who.key), len(self._numbers))
        self.newest[number] = who
        if who.kind in _PROGRAMS:
            self.steady.add(number)
        return number
