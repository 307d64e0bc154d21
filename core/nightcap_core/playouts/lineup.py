"""A game and those who play it, night after night."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from nightcap_core.game import LEARNED, AnyGame
from nightcap_core.luck import Luck
from nightcap_core.night.decide import checked_options
from nightcap_core.night.night import Night
from nightcap_core.night.seating import too_many_seats
from nightcap_core.playouts.playout import Playout
from nightcap_core.playouts.seating import Learner, Part, Seating, Sitter, places_of, unchanged
from nightcap_core.refusal import Illegal
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.game.learned import shipped_policy
from nightcap_core.script.homies.levels import searches
from nightcap_core.script.kit.script import Sides, sides_of
from nightcap_core.script.run.match import Match

T = TypeVar("T")


class Lineup:
    def __init__(
        self, game: AnyGame, sitters: Sequence[Sitter], options: Mapping[str, Any] | None = None
    ) -> None:
        """Raises a `Refusal` for a table or options that the game does not take."""
        self.game, self.sitters, self.options = game, sitters, dict(options or {})
        checked, count = checked_options(game, self.options), len(sitters)
        if count > game.max_seats:
            raise Illegal("too_many_seats", too_many_seats(game))
        if count < game.min_seats:
            detail = f"{game.title} needs at least {game.min_seats} seats, and has {count}."
            raise Illegal("too_few_seats", detail)
        self._setting = game.setting_at(checked, count) if isinstance(game, ScriptGame) else None
        self.sides: Sides = self._setting.sides if self._setting else sides_of("alone", count)
        """Those who win or lose together, by their seats in a night that is not turned."""
        self._searches = bool(self._setting and searches(self._setting))
        if self._setting and any(_is_learned(one) for one in sitters):
            # A table goes on with `hard` in its place, but a measurement would be wrong.
            shipped_policy(type(self._setting.script))
        self._turns: dict[int, tuple[Seating, list[int], dict[int, Part] | None]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Lineup, (self.game, self.sitters, self.options)

    def deal(self, seed: str, turn: int = 0) -> Playout:
        """A night before its first move. The first sitter has seat `turn`, and the rest follow."""
        seating, seats, parts = self._turns.get(turn) or self._turned(turn)
        playout = Playout(seating, seed, seats, self.sides)
        game: Any = self.game
        if parts is None or (setting := self._setting) is None:
            return playout.begin()
        secret, questions = game.beginning(setting, seating.checked_options, Luck(seed))
        match = Match(setting, secret, questions=questions, remembers=self._searches)
        return playout.begin_script(match, 0, parts)

    def resumed(self, world: Night, like: Playout) -> Playout:
        """`world` is resampled from the night of `like`."""
        return Playout(like.seating, world.state.opened.seed, like.seats, like.sides).begin(world)

    def _turned(self, turn: int) -> tuple[Seating, list[int], dict[int, Part] | None]:
        # Learners are guests, and beside enough of them a Homie would sit out a game for people.
        learners = sum(isinstance(one, Learner) for one in self.sitters)
        mixed = self.game.people_only and learners >= self.game.min_seats
        seated = places_of(self.sitters, range(len(self.sitters) * mixed))
        sitters, places = (turned(one, turn) for one in (self.sitters, seated))
        seating = Seating(self.game, sitters, places, self.options)  # type: ignore[arg-type]
        straight = self._setting and unchanged(type(self.game), "beginning")
        parts = seating.parts(None, self._setting) if self._setting and straight else None
        seats = [(number + turn) % len(sitters) for number in range(len(sitters))]
        return self._turns.setdefault(turn, (seating, seats, parts))


class PlaysCards(ABC):
    """For a game whose cards are scripts, each of which can be played alone."""

    @abstractmethod
    def card_tables(self, card: str) -> Mapping[str | None, Sides | None]:
        """By pile, its sides, or None for a crowd of any size. Refuses a card that has none."""

    @abstractmethod
    def card_lineup(self, card: str, pile: str | None, sitters: Sequence[Sitter]) -> Lineup: ...

    @abstractmethod
    def card_alone(self, state: Any) -> tuple[str, Sides, Sequence[int]] | None:
        """Of a finished night that was one card alone: that card, its sides, and places by seat."""


def lineup_for(
    game: AnyGame,
    sitters: Sequence[Sitter],
    options: Mapping[str, Any] | None = None,
    card: str | None = None,
    pile: str | None = None,
) -> Lineup:
    """With a `card`, a playout is that minigame alone: in that `pile`, or the first that fits."""
    if card is None:
        return Lineup(game, sitters, options)
    if not isinstance(game, PlaysCards):
        raise Illegal("no_cards", f"{game.title} has no cards to play alone.")
    return game.card_lineup(card, pile, sitters)


def _is_learned(sitter: Sitter) -> bool:
    homie = sitter.stand_in if isinstance(sitter, Learner) else sitter.homie
    return getattr(homie.answer, "script_level", None) == LEARNED


def turned(by_sitter: Sequence[T], turn: int) -> list[T]:
    """The whole table turns with its first sitter, so that everyone gets every seat."""
    return [*by_sitter[-turn:], *by_sitter[:-turn]] if turn else [*by_sitter]
