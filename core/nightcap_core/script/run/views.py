"""A script's scene as a viewer may know it."""

from collections.abc import Container, Iterator, Sequence
from types import NoneType
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from nightcap_core.lazy import lazy

from ..drawings import Drawing, ShownDrawing
from ..kit.asking import PASS, UNSET, Answer, Asking, Race, Vote
from ..kit.script import Ask, Scores
from ..kit.things import Thing
from ..pictures import Picture, narrowed
from ..sentences import Line, Sentence, Text, Typed, frozen, frozen_values, plain, plain_values
from .runner import Memory, Runner, Setting

NEWS_LINES = 30
REVEALS = 4
_MOST_BACKS = 5
_NO_WORDS = Sentence("", {})
_JSON = {int, bool, str, NoneType}


class OwnPart(Struct, frozen=True):
    """One of the viewer's seats. `ask` stays until the step is over. A drawn `answer` is an id."""

    seat: int
    hand: tuple[Text, ...]
    ask: Ask | None
    answer: int | str | None
    known: dict[str, Any] = {}
    """By name, the things that only this seat sees."""
    told: int = 0
    """How many of the last in `hand` are sentences that it was told."""


class SceneView(Struct, frozen=True):
    """The last `fresh` lines of `news` are the latest step's. `tally` pairs seats and scores.

    `reveals` are the latest of the `revealed` so far, and `picture` goes with the open question.
    """

    news: tuple[Line, ...]
    fresh: int
    shown: tuple[Text, ...]
    tally: tuple[tuple[int, str], ...]
    yours: tuple[OwnPart, ...]
    picture: Picture | None = None
    reveals: tuple[Picture, ...] = ()
    revealed: int = 0
    round: tuple[int, int] | None = None
    said: int = 0
    """How many lines there have been."""
    headline: Line = ()
    marks: tuple[tuple[int, tuple[Text, ...]], ...] = ()
    """The tiles that everyone sees beside a seat."""
    out: tuple[int, ...] = ()
    asked: tuple[int, ...] = ()
    race: bool = False
    known: dict[str, Any] = {}
    """By name, the things that everyone sees. One that each player has is a list of pairs."""
    told: tuple[dict[str, Any], ...] = ()
    """The named values of each line of `news`."""
    answers: tuple[tuple[int, Any], ...] = ()
    """Each seat's latest pick that everyone has learnt. A crowd's are left out."""
    drawing: str | None = None
    """The id of the one that is on display."""
    drawings: tuple[ShownDrawing, ...] = ()
    """Each drawing whose id stands anywhere in this view, once."""
    ahead: tuple[int, ...] = ()
    """The seats that lead a game without scores."""
    step: int = 0
    """How many steps are over."""
    own_scene: bool = False
    """The script makes its own pictures, which show what its sentences say of the players."""


class Asked(Struct, frozen=True, dict=True):
    """An open question, with all that the script could change later copied."""

    asking: Asking[Any]
    question: Sentence
    labels: Sequence[Sentence]
    facts: dict[str, Any]
    may_be_silent: bool

    @lazy
    def ask(self) -> Ask:
        labels = tuple([label.line for label in self.labels])
        about = plain_values(self.asking.values)
        return _ask(self.asking, self.question.line, labels, self.facts, about)


def bare_ask(asking: Asking[Any], about: Any = None) -> Ask:
    """As its player is shown it, but for the wording. `about` stands in for its named values."""
    about = plain_values(frozen_values(asking.values)) if about is None else about
    return _ask(asking, (), ((),) * len(asking.options), _facts(asking), about)


def _facts(asking: Asking[Any]) -> dict[str, Any]:
    if not asking.legal and asking.kind == "pick":
        raise ValueError(f"The question {asking.template!r} has no option to choose.")
    return {
        name: fact if type(fact) in _JSON else _numbers(fact)
        for name, fact in (asking.facts or {}).items()
    }


def _ask(asking: Asking[Any], line: Line, labels: tuple[Line, ...], facts: Any, about: Any) -> Ask:
    every = len(asking.legal) == len(labels)
    drawings = [one.id if type(one) is Drawing else None for one in asking.options]
    return Ask(
        line,
        labels,
        facts,
        asking.columns,
        asking.open,
        about,
        tuple(plain(frozen(asking.options))),
        () if every else tuple([n for n in range(len(labels)) if n not in asking.legal]),
        asking.kind == "sketch",
        tuple(drawings) if any(drawings) else (),
    )


class Scene:
    """Where a run stands after one step. It stays so when the run goes on."""

    def __init__(self, setting: Setting, run: Runner) -> None:
        table, self._setting = run.table, setting
        self.watched = table.watched
        """If not, its views have no words or tiles."""
        self.race = type(run.asks) is Race
        self.ballot = next(iter(run.asks.values())).options if type(run.asks) is Vote else ()
        self.asks = {int(who): self._asked(one) for who, one in run.asks.items()}
        self.scores: Scores | None = None if run.scores is None else tuple(run.scores)
        self.points = {int(player): player.points for player in table.players}
        self.scored = run.old_points != list(self.points.values())
        """Whether the last step changed a score."""
        picks = sum([one.kind == "pick" for one in run.old_asks.values()])
        self.picks = 1 if type(run.old_asks) is Race else picks
        """How many picks the last step took, as far as everyone knows."""
        self.round, self.questions_asked, self.typed = table.round, table.dealer.asked, run.typed
        self.wrote = run.wrote
        self._out = tuple([int(player) for player in table.players if player.out])
        self._things = [(thing, thing.read()) for thing in table.things.values()]
        self._face_down = {
            name: {who: frozen(pile) for who, pile in thing.store.items()}
            for name, thing in table.things.items()
            if thing.face_down and self.watched
        }
        self._told = {int(player): player.told for player in table.players if player.told}
        self._answers = {} if table.crowd else dict(run.answers)
        self._news, self._fresh = table.news[-NEWS_LINES:], len(table.news) - run.old_news
        # Nobody in a crowd waits for another's turn, so none of them misses a reveal.
        self._reveals = table.reveals[-1 if table.crowd else -REVEALS :]
        self._said, self._revealed = len(table.news), len(table.reveals)
        self._picture, self._on_display = table.picture, table.on_display
        self.drawings = dict(table.drawings)
        self.said_before_round = table.said_before_round
        self.secrets_since: dict[int, int | None] = {}
        """By seat, for `Match.secret_since`, which is asked after every record."""
        self._headline = table.question_for_all(run.asks) if self.watched else ()
        self._ahead = tuple(map(int, table.ahead))
        self._steps, self._memories = table.step + 1, run.memories

    def _asked(self, asking: Asking[Any]) -> Asked:
        facts = _facts(asking)
        frozen_values(asking.values)
        if self.watched:
            shown = asking.options[: -1 if self.race else None]
            labels = [*map(asking.labelled, shown), *[Sentence(PASS, {})] * self.race]
            question = Sentence(asking.template, asking.values)
        else:
            question, labels = _NO_WORDS, [_NO_WORDS] * len(asking.options)
        silent = self._setting.crowd or asking.kind != "pick" or asking.default is not UNSET
        return Asked(asking, question, labels, facts, silent)

    def memory(self, seat: int) -> Memory | None:
        memory = self._memories.get(seat)
        return None if memory is None else tuple(memory[: self._steps])

    def view(
        self,
        viewer: Sequence[int],
        answers: dict[int, Answer],
        cards_up: bool = False,
        hidden: Container[str] = (),
    ) -> SceneView:
        """`answers` are those that have been given in this step, as they may be shown."""
        public = replace(self._public, marks=self._marks(True)) if cards_up else self._public
        own = {seat: Drawing(one) for seat, one in answers.items() if isinstance(one, tuple)}
        given: dict[int, Any] = answers | {seat: one.id for seat, one in own.items()}
        parts = [self._part(seat, given.get(seat)) for seat in viewer]
        reveals = tuple([narrowed(one, viewer) for one in self._reveals])
        view = replace(public, yours=tuple(filter(None, parts)), reveals=reveals)
        if not (own or self.drawings):
            return view
        drawings = self.drawings | {one.id: one for one in own.values()}
        named = dict.fromkeys([*_drawings_in(view), *[one.id for one in own.values()]])
        shown = [
            ShownDrawing(one, (), True) if one in hidden else ShownDrawing(one, (*drawings[one],))
            for one in named
            if one and one in drawings
        ]
        return replace(view, drawings=tuple(shown))

    def _own(self, seat: int) -> list[tuple[Thing, Any]]:
        return [(one, by[seat]) for one, by in self._things if one.secret and seat in by]

    def _part(self, seat: int, answer: int | str | None) -> OwnPart | None:
        asked, told = self.asks.get(seat), self._told.get(seat, ())
        own = [(thing, value) for thing, value in self._own(seat) if value is not None]
        if not (asked or own or told):
            return None
        worded = own if self.watched else ()
        hand = [tile for one, value in worded for tile in _tiles(one, _sorted(one, value), seat)]
        known = {thing.name: plain(value) for thing, value in own}
        tiles = (*hand, *[one.text for one in told])
        return OwnPart(seat, tiles, asked.ask if asked else None, answer, known, len(told))

    def _marks(self, cards_up: bool) -> tuple[tuple[int, tuple[Text, ...]], ...]:
        marks: dict[int, list[Text]] = {}
        for thing, value in self._things if self.watched else ():
            drawn = thing.tile != "" and not (thing.counted and self._setting.script.own_scene)
            for who, one in value.items() if thing.each and drawn and not thing.secret else ():
                tiles = list(_tiles(thing, one))
                if thing.face_down and (cards_up or one <= _MOST_BACKS):
                    cards = self._face_down[thing.name][who] if cards_up else "?" * one
                    tiles = [f"{_title(thing)}:", *map(str, cards)] * bool(one)
                if tiles and not (thing.counted and one == 0):
                    marks.setdefault(int(who), []).extend(tiles)
        return tuple([(seat, tuple(own)) for seat, own in marks.items()])

    @lazy
    def _public(self) -> SceneView:
        script, shown, known = self._setting.script, list[Text](), dict[str, Any]()
        for thing, value in self._things:
            if thing.each and not thing.secret:
                known[thing.name] = [[int(who), plain(one)] for who, one in value.items()]
            elif not thing.secret:
                known[thing.name] = plain(value)
                shown += _tiles(thing, value) if self.watched else ()
        marks, tally = self._marks(cards_up=False), []
        if script.scored_in:
            totals = [(s, sum([self.points[seat] for seat in s])) for s in self._setting.sides]
            tally = [(seat, str(total)) for side, total in totals for seat in side]
        elif script.own_scene:
            tally, marks = [(seat, " ".join(map(str, own))) for seat, own in marks], ()
        return SceneView(
            news=tuple([one.line for one in self._news]),
            fresh=min(self._fresh, len(self._news)),
            shown=tuple(shown),
            tally=tuple(tally),
            yours=(),
            picture=self._picture,
            revealed=self._revealed,
            round=self.round,
            said=self._said,
            headline=self._headline,
            marks=marks,
            out=self._out,
            # The order of asking can be a secret.
            asked=tuple(sorted(self.asks)),
            race=self.race,
            ahead=self._ahead,
            step=self._steps - 1,
            own_scene=script.own_scene,
            known=known,
            told=tuple([one.plain for one in self._news]),
            answers=tuple(
                [
                    (int(who), plain(frozen(value)))
                    for who, value in self._answers.items()
                    if type(value) not in (Typed, Drawing)
                ]
            ),
            drawing=self._on_display,
        )


def _drawings_in(view: SceneView) -> Iterator[str | None]:
    """The oldest first, so that a patch sends only the new ones."""
    for picture in filter(None, (*view.reveals, view.picture)):
        yield picture.drawing
        yield from [spot.drawing for spot in picture.spots]
    yield view.drawing
    for part in view.yours:
        yield from part.ask.drawings if part.ask else ()


def _has(value: Any) -> bool:
    return value is not None and value != ()


def _sorted(thing: Thing, value: Any) -> Any:
    """A hand is shown in the order of its deck's list, as people hold one."""
    order = thing.among.values
    is_a_hand = thing.among.most is not None and all(one in order for one in value)
    return sorted(value, key=order.index) if is_a_hand else value


def _title(thing: Thing) -> str:
    return thing.name.partition(".")[0].replace("_", " ").capitalize()


def _tiles(thing: Thing, value: Any, viewer: int | None = None) -> Iterator[Text]:
    if thing.tile == "" or not _has(value):
        return
    title = _title(thing)
    if thing.among.most is not None:
        if thing.whose:
            yield int(thing.whose[viewer]), f"'s {title.lower()}:"
        elif thing.tile is None and thing.name not in ("hand", "dice") and value:
            yield f"{title}:"
        for one in value if thing.each else value[-thing.showing :]:
            yield Sentence(thing.tile or "{value}", {"value": one}).text
    elif thing.tile is None and type(value) is bool:
        yield from [title] * value
    elif text := Sentence(thing.tile or "{title}: {value}", {"title": title, "value": value}).text:
        yield text


def _numbers(fact: Any) -> Any:
    """A fact as JSON, in which cards and players are their numbers."""
    if type(fact) in _JSON:
        return fact
    if isinstance(fact, int):
        return int(fact)
    if type(fact) is list or type(fact := frozen(fact)) is tuple:
        return [part if type(part) in _JSON else _numbers(part) for part in fact]
    return plain(fact)
