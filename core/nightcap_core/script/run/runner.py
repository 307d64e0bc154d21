"""The one runner. It takes a script from step to step, and does no more than it is asked to."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeAlias
from zlib import crc32

from msgspec import Struct

from ..drawings import Drawing
from ..kit.asking import UNSET, Answer, Asking, Asks, Race
from ..kit.hidden import Dealer
from ..kit.play import Play
from ..kit.script import Scores, Script, Sides, ranks
from ..sentences import frozen, frozen_values
from .staging import Stage

Token: TypeAlias = int | str | None
Memory: TypeAlias = Sequence[tuple[Token, ...]]
"""All that one seat has seen. For each step, a checksum and then the values that it was shown."""


class Setting(Struct, frozen=True):
    """A script, and who plays it with whom."""

    script: Script
    sides: Sides
    crowd: bool = False


class Runner:
    """A script under way. It can only go on: to go back, run it again with the same answers."""

    def __init__(
        self,
        setting: Setting,
        dealer: Dealer,
        *,
        watched: bool = False,
        remembering: Collection[int] = (),
        hidden: Collection[str] = (),
    ) -> None:
        """Sentences and pictures are made only if it is `watched`. `hidden` are typed answers."""
        self.table = Play(setting.sides, dealer, setting.crowd, watched, bool(remembering), hidden)
        self.asks: Asks = {}
        """Empty once it is over."""
        self.scores: Scores | None = None
        self.answers: dict[Any, Any] = {}
        """By player, the latest pick that everyone has learnt."""
        self.typed = False
        """Whether a step of typed or drawn answers is over."""
        self.wrote = False
        """Whether one of those was of texts, and not of drawings."""
        self.old_news = 0
        """How many sentences were said before this step."""
        self.old_points: list[int] = []
        self.old_asks: Asks = {}
        """The scores before this step, and what was asked before it, if it is watched."""
        self.memories: dict[int, list[tuple[Token, ...]]] = {}
        for seat in remembering:
            self.memories[seat], dealer.sightings = [], []
        self._dealer = dealer
        self._stage = Stage(self.table) if watched and not setting.script.own_scene else None
        self._play = setting.script.play(self.table)
        self._followed = self.table.heard or dealer.sightings is not None
        """If not, a step is only its answers and the script's own work."""
        if self._followed:
            self._follow(None, {})
        else:
            self._go_on(None)

    def answer(self, answers: Mapping[int, Answer]) -> None:
        """Takes one for each seat that is asked. In a race, those who give none have passed."""
        asks = self.asks
        self.table.step += 1
        if type(asks) is Race:
            won = self._won(answers)
            aloud = dict([won]) if won else {}
            self.answers |= aloud
            self._follow(won, aloud)
            return
        given, learnt = {}, self.answers
        for who, asking in asks.items():
            raw = answers[who]
            value = asking.options[raw] if type(raw) is int else self._unlisted(asking, raw)
            if asking.secret:
                given[who] = self._dealer.seal(value, who)
            else:
                given[who] = learnt[who] = value
        if self._followed:
            self._follow(given, self._noted(answers, given))
        else:
            self._go_on(given)

    def close(self) -> None:
        """For a run that is thrown away: it is then freed at once, with no garbage collection."""
        if self.asks:
            self._play.close()
        for player in self.table.players:
            # Each of these points back at the player.
            player.table, player.side = None, []
            if player.hands:
                player.hands = ()

    def _noted(self, answers: Mapping[int, Answer], given: dict[Any, Any]) -> dict[Any, Any]:
        """Notes who learns which answer, and gives those that everyone learns."""
        aloud = {}
        for who, asking in self.asks.items():
            self._dealer.note(answers[who], (who,))
            if not asking.secret:
                aloud[who] = given[who]
                self._dealer.note(given[who], None)
        return aloud

    def _unlisted(self, asking: Asking[Any], raw: Any) -> Any:
        if asking.typed:
            self.typed = self.wrote = True
            return self.table.typed(raw or "")
        if asking.kind == "sketch":
            self.typed, drawing = True, Drawing(raw or ())
            return self.table.drawings.setdefault(drawing.id, drawing)
        if raw is None:
            return None if asking.default is UNSET else asking.default
        return asking.options[raw]

    def _won(self, answers: Mapping[int, Answer]) -> tuple[Any, Any] | None:
        """Luck decides among those who pressed at once, which cannot happen in a night."""
        pressed = []
        for who, asking in self.asks.items():
            raw: Any = answers.get(who)
            passed = raw is None or raw == len(asking.options) - 1
            self._dealer.note(None if passed else raw, (who,))
            if not passed:
                pressed.append((who, asking.options[raw]))
        if len(pressed) > 1:
            pressed = [self._dealer.draw(pressed, 1)[0].value]
        for part in pressed[0] if pressed else (None, None):
            self._dealer.note(part, None)
        return pressed[0] if pressed else None

    def _go_on(self, given: Any) -> None:
        try:
            self.asks = self._play.send(given)
        except StopIteration as end:
            self.asks, self.scores = {}, standings(self.table) if end.value is None else end.value

    def _follow(self, given: Any, aloud: dict[Any, Any]) -> None:
        """Goes on, and keeps up the stage and the memories."""
        table, stage = self.table, self._stage
        self.old_news = len(table.news)
        if table.watched:
            table.answered = table.question_for_all(self.asks)
            self.old_points, self.old_asks = [one.points for one in table.players], self.asks
        if stage:
            stage.before(self.asks, aloud)
        self._go_on(given)
        if stage:
            stage.after(self.asks, self.old_points)
        if self.memories:
            self._remember()
        if stage:
            # Only now, since a memory must be the same whether or not anyone watches.
            stage.fill_in(self.old_news)

    def _remember(self) -> None:
        table, sightings = self.table, self._dealer.sightings or []
        public = (
            table.news[self.old_news :],
            table.headline,
            table.on_display,
            table.round,
            [(player.points, player.out_at) for player in table.players],
            [thing.read() for thing in table.things.values() if not thing.secret],
            sorted(self.asks),
            self.scores,
        )
        known = crc32(repr(public).encode())
        secrets = [thing.store for thing in table.things.values() if thing.secret]
        for who in table.players:
            if (memory := self.memories.get(who)) is None:
                continue
            own: list[Any] = [who.told, [frozen(store.get(who)) for store in secrets]]
            if asking := self.asks.get(who):
                own += asking.template, frozen_values(asking.values), asking.facts
                own += asking.options, asking.legal
            shown = [token(value) for to, value in sightings if to is None or who in to]
            memory.append((crc32(repr(own).encode(), known), *shown))
        sightings.clear()


def token(value: object) -> Token:
    """What stands for a card, a die or an answer in a seat's memory."""
    if isinstance(value, int):
        return int(value)
    if isinstance(value, str):
        return value[:]
    return None if value is None else repr(value)


def standings(table: Play) -> list[int]:
    """By side, how many sides it has beaten."""
    records = []
    for side in table.sides:
        lasted = points = 0
        for player in side:
            until = table.step + 1 if player.out_at is None else player.out_at
            lasted, points = until if until > lasted else lasted, points + player.points
        records.append((lasted, points))
    return ranks(records)


def win_shares(scores: Scores) -> list[float]:
    """By side. Those that are level share the win."""
    best = max(scores)
    return [(score == best) / scores.count(best) for score in scores]
