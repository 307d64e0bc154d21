"""A card in a pile: who plays with whom, and what a seat is shown, as in a Beer Run Mini night."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from nightcap_core import Player, SeatPrompt
from nightcap_core.games.beer_run.game import BeerRunMini
from nightcap_core.games.beer_run.minigame_encoding import minigame_encoding
from nightcap_core.games.beer_run.minigame_layouts import LAYOUTS
from nightcap_core.games.beer_run.minigames.kit.script import Ask, Line, Play, Scores, Who
from nightcap_core.games.beer_run.model import commands as c
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.games.beer_run.model.cards import Pile
from nightcap_core.games.beer_run.model.components import TEAMS
from nightcap_core.games.beer_run.model.options import MiniOptions
from nightcap_core.games.beer_run.rules.piles import forms
from nightcap_core.games.beer_run.rules.view import (
    NEWS_LINES,
    REVEALS,
    BeerRunTable,
    OwnPart,
    SceneView,
)
from nightcap_gym.envs.checks import one_of

GAME = BeerRunMini()
_RULES = GAME.rulebook
_SIDES: dict[Pile, e.Sides] = {
    "free-for-all": ((0,), (1,), (2,), (3,)),
    "two-vs-two": ((0, 1), (2, 3)),
    "one-vs-three": ((0,), (1, 2, 3)),
    "one-vs-one": ((0,), (1,)),
}


def playable() -> list[tuple[str, str]]:
    """Every pair of card and pile that can be played."""
    return [(card, pile) for card in LAYOUTS for pile in _RULES.cards[card].piles]


def find_setting(card: object, pile: object = None) -> "Setting":
    """Without a pile, the card's first."""
    if isinstance(card, str) and card in _RULES.cards and card not in LAYOUTS:
        if card not in _RULES.minigames:
            why = "it has no phone form"
        else:
            why = "it takes typed answers" if _RULES.cards[card].piles else "it is in no pile"
        raise ValueError(
            f"{card!r} cannot be played here: {why}. Choose from: {', '.join(LAYOUTS)}."
        )
    name = one_of("card", card, LAYOUTS)
    piles = _RULES.cards[name].piles
    return _setting(name, piles[0] if pile is None else one_of(f"The pile of {name}", pile, piles))


class Setting:
    def __init__(self, card: str, pile: Pile) -> None:
        self.card, self.pile, self.sides = card, pile, _SIDES[pile]
        self.players = sum(map(len, self.sides))
        self.minigame, self.encoding = _RULES.minigames[card], minigame_encoding(card)
        self.names = [f"Player {seat}" for seat in range(TEAMS)]
        options, printed = MiniOptions(rounds=1, piles=(pile,)), _RULES.cards[card]
        run = GAME.setup(options, [Player(name, None) for name in self.names])
        for event in (
            e.RoundBegan(1),
            e.MinigameCalled("round", pile, self.sides, self.sides, 0, ()),
            e.CardDrawn(card, printed.title, card, forms(_RULES, printed, options, False), False),
            e.PlayBegan("phone", None),
            e.MatchBegan(""),
        ):
            run = GAME.evolve(run, event)
        self._first_turn = run.asked
        self._table: Any = GAME.view(run, ())
        picks = tuple(map(c.Pick, range(len(self.encoding.actions))))
        self._choices = [picks[:count] for count in range(len(picks) + 1)]

    def __reduce__(self) -> tuple[Any, ...]:
        return find_setting, (self.card, self.pile)

    def table(self, scene: SceneView) -> BeerRunTable:
        table: BeerRunTable = self._table
        return replace(table, minigame=replace(self._table.minigame, scene=scene))

    def observation(self, scene: SceneView, seat: int, over: bool) -> NDArray[np.float32]:
        """Once it is over, only the tally is left."""
        table = self.table(SceneView((), 0, (), scene.tally, ()) if over else scene)
        return self.encoding.observe(table, seat, None)

    def text(self, line: Line) -> str:
        return "".join([part if isinstance(part, str) else self.names[part] for part in line])

    def turn(self, step: int) -> int:
        return self._first_turn + step

    def prompt(self, seat: int, step: int, asked: Ask) -> SeatPrompt:
        choices = self._choices[len(asked.options)]
        return SeatPrompt(f"pick-{self.turn(step)}-{seat}", seat, "pick", None, choices)

    def win_shares(self, scores: Scores) -> list[float]:
        """By seat. A night rolls a die for a tie, so sides that are level have equal chances."""
        best = max(scores)
        return [
            (score == best) / scores.count(best)
            for score, side in zip(scores, self.sides, strict=True)
            for _ in side
        ]


@cache
def _setting(card: str, pile: Pile) -> Setting:
    return Setting(card, pile)


def public_scene(play: Play, old_news: int) -> SceneView:
    news = tuple(play.news[-NEWS_LINES:])
    tally = tuple([(int(player), str(mark)) for player, mark in play.tally.items()])
    fresh, reveals = min(len(play.news) - old_news, len(news)), tuple(play.reveals[-REVEALS:])
    pictures = play.picture, reveals, len(play.reveals), play.round
    return SceneView(news, fresh, tuple(play.shown), tally, (), *pictures)


def own_scene(public: SceneView, play: Play, asks: Mapping[Who, Ask], seat: Any) -> SceneView:
    if seat not in asks and seat not in play.hands:
        return public
    own = OwnPart(int(seat), tuple(play.hands.get(seat, ())), asks.get(seat), None)
    return replace(public, yours=(own,))
