"""A phone minigame under way: its answers so far, and where its script stands after them."""

from functools import lru_cache
from typing import Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..minigames.kit.script import Answer, Ask, Line, Minigame, Play, Who

Answers: TypeAlias = tuple[tuple[int, Answer], ...]
"""Pairs of seat and answer."""


class Scene(Struct, frozen=True):
    asks: dict[int, Ask]
    news: tuple[Line, ...]
    old_news: int
    """How many lines were there before the last step."""
    shown: tuple[str, ...]
    hands: dict[int, tuple[str, ...]]
    tally: dict[int, str]
    scores: tuple[float, ...] | None


class Match(Struct, frozen=True):
    minigame: Minigame
    sides: tuple[tuple[int, ...], ...]
    secret: str
    crowd: bool
    steps: tuple[Answers, ...] = ()
    open_answers: Answers = ()

    @property
    def scene(self) -> Scene:
        return _scene(self.minigame, self.sides, self.secret, self.crowd, self.steps)

    @property
    def awaited(self) -> list[int]:
        answered = dict(self.open_answers)
        return [seat for seat in self.scene.asks if seat not in answered]

    def answered(self, seat: int, answer: Answer) -> Self:
        answers = (*self.open_answers, (seat, answer))
        asks = self.scene.asks
        if len(answers) < len(asks):
            return replace(self, open_answers=answers)
        # In the order asked, so that who was quickest changes nothing.
        given = dict(answers)
        step = tuple([(asked, given[asked]) for asked in asks])
        return replace(self, steps=(*self.steps, step), open_answers=())


@lru_cache(512)
def _scene(
    minigame: Minigame,
    sides: tuple[tuple[int, ...], ...],
    secret: str,
    crowd: bool,
    steps: tuple[Answers, ...],
) -> Scene:
    play, old_news, scores = Play(sides, secret, crowd), 0, None
    script = minigame.script(play)
    try:
        asks = next(script)
        for step in steps:
            old_news = len(play.news)
            asks = script.send({Who(seat): answer for seat, answer in step})
    except StopIteration as end:
        asks, scores = {}, tuple(end.value)
    return Scene(
        asks={int(player): asked for player, asked in asks.items()},
        news=tuple(play.news),
        old_news=old_news,
        shown=tuple(play.shown),
        hands={int(player): tuple(hand) for player, hand in play.hands.items()},
        tally={int(player): str(mark) for player, mark in play.tally.items()},
        scores=scores,
    )
