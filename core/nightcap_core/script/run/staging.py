"""The scene that a script gets without drawing one: who answered what, and what was turned up."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ..drawings import Drawing
from ..kit.asking import UNSET, Asking, Asks, Vote
from ..kit.play import Play
from ..pictures import Move, Picture, Spot, mark, move
from ..sentences import Sentence, frozen_values

_MOST_SPOTS = 12


class Stage:
    def __init__(self, table: Play) -> None:
        self._table = table
        self._answers: Picture | None = None
        self._picked: list[tuple[Any, Sentence]] = []
        self._shown: dict[Any, list[Any]] = {}
        self._round = table.round

    def before(self, asks: Asks, aloud: Mapping[Any, Any]) -> None:
        """While the script still stands where it asked, so that its labels are those it gave."""
        table = self._table
        table.dealer.turned, table.picture = [], None
        self._round = table.round
        # To press the only button is no move.
        aloud = {who: value for who, value in aloud.items() if len(asks[who].options) != 1}
        answers = _answers(asks, aloud) if aloud else None
        self._answers = answers and replace(answers, drawing=table.on_display)
        self._picked = [(p, asks[p].labelled(one)) for p, one in aloud.items() if one is not None]

    def after(self, asks: Asks, old_points: Sequence[int]) -> None:
        table = self._table
        answers, turned = self._answers, self._turned()
        pictures = [one for one in (None if _is_in(answers, turned) else answers, turned) if one]
        gains = {
            int(player): player.points - before
            for player, before in zip(table.players, old_points, strict=True)
            if player.points != before and table.step
        }
        if gains:
            # Beside a wrong vote, the points for one's own entry would look like its prize.
            beside = pictures and not any(spot.by for spot in pictures[-1].spots)
            last = pictures.pop() if beside else Picture("cards")
            moves = [replace(one, gain=gains.pop(one.seat, None)) for one in last.moves]
            moves += [Move(seat, gain=gain) for seat, gain in gains.items()]
            pictures.append(replace(last, moves=tuple(moves)))
        lying, now, table.round = table.picture, table.round, self._round or table.round
        for picture in pictures:
            table.reveal(picture)
        table.round, table.picture = now, lying
        if type(asks) is Vote and lying is None:
            asking = next(iter(asks.values()))
            frozen_values(asking.values)
            spots = [_spot(asking, option) for option in asking.options]
            table.picture = Picture("ballot", tuple(spots)) if len(spots) <= _MOST_SPOTS else None

    def fill_in(self, first: int) -> None:
        """Puts a lone move into the news from line `first` on, if the script has not told it."""
        news = self._table.news
        named = {part for line in news[first:] for part in line.line if type(part) is int}
        picked = dict(self._picked) if len(self._picked) == 1 else {}
        untold = [
            Sentence("{who}: {answer}", {"who": who, "answer": label})
            for who, label in picked.items()
            if who not in named and self._shown.get(who) != [label.text]
        ]
        untold += [
            Sentence("{who} shows {cards}.", {"who": who, "cards": tuple(cards)})
            for who, cards in self._shown.items()
            if who not in named
        ]
        news[first:first] = untold

    def _turned(self) -> Picture | None:
        by_owner: dict[Any, list[Any]] = {}
        for pile, values in self._table.dealer.turned or ():
            texts = [Sentence(pile.tile or "{value}", {"value": one}).text for one in values]
            by_owner.setdefault(pile.owner, []).extend(texts)
        self._shown = by_owner
        if not by_owner:
            return None
        # Only the table's tiles can name a player.
        for owner in [one for one, cards in by_owner.items() if tuple in map(type, cards)]:
            by_owner.setdefault(None, []).extend(by_owner.pop(owner) if owner else ())
        spots = tuple(map(Spot, by_owner.pop(None, ())))
        return Picture("cards", spots, tuple([move(p, cards=c) for p, c in by_owner.items()]))


def _is_in(answers: Picture | None, turned: Picture | None) -> bool:
    """Whether each answer is a card that its player then played, which is shown once."""
    if not (answers and turned and answers.kind == "answers"):
        return False
    played = {one.seat: one.cards for one in turned.moves}
    said = [(one.seat, answers.spots[one.at or 0].label) for one in answers.moves]
    return all(played.get(seat) == (label,) for seat, label in said)


def _answers(asks: Asks, aloud: Mapping[Any, Any]) -> Picture:
    spots: dict[Any, Spot] = dict(_ballot(asks, aloud)) if type(asks) is Vote else {}
    moves = []
    for who, value in aloud.items():
        asking = asks[who]
        if value is None and None not in asking.options:
            continue
        spot = _spot(asking, value)
        key = asking.options.index(value) if type(asks) is Vote else spot
        spot = spots.setdefault(key, spot)
        moves.append(Move(int(who), list(spots).index(key), mark=spot.mark or _wrong(asks)))
    if type(asks) is not Vote:
        return Picture("answers", tuple(spots.values()), tuple(moves))
    # Option by option, with the favourite late and the right one last.
    votes = Counter(one.at for one in moves)
    moves.sort(key=lambda one: (one.mark == "good", votes[one.at], one.at))
    return Picture("ballot", tuple(spots.values()), tuple(moves))


def _spot(asking: Asking[Any], answer: Any) -> Spot:
    drawing = answer.id if isinstance(answer, Drawing) else None
    return Spot(asking.labelled(answer).text, drawing=drawing)


def _wrong(asks: Asks) -> Any:
    return mark(False) if type(asks) is Vote and asks.right is not UNSET else None


def _ballot(vote: Vote, votes: Mapping[Any, Any]) -> Iterator[tuple[int, Spot]]:
    asking = next(iter(vote.values()))
    for at, option in enumerate(asking.options):
        right = vote.right is not UNSET and option == vote.right
        if len(asking.options) <= _MOST_SPOTS or right or option in votes.values():
            by = [int(who) for who, own in vote.own.items() if own == option and own is not who]
            yield at, replace(_spot(asking, option), mark=mark(right or None), by=tuple(by))
