"""What happened in a night, in words: for each step, and for a review's moments."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from nightcap_core.lazy import lazy
from nightcap_core.messages import Viewer
from nightcap_core.moves import in_words
from nightcap_core.night.night import Night
from nightcap_core.night.state import NightState, fold
from nightcap_core.records import commands as c
from nightcap_core.records.record import AnyRecord
from nightcap_core.reviews.captions_around import around_the_game, mover_of, result
from nightcap_core.telling import Caption, Happening, News, Weight
from nightcap_core.terminal import changes

CAPTIONS_VERSION = 3
"""Raise this when captions are worded anew, since a server keeps those that it has made."""
_MOMENT_LETTERS, _LEAST_FOR_NEWS = 240, 150
# So many secret answers can lie between the first of a party and their reveal.
_LOOK_AHEAD = 100
_MOVES_AHEAD = 5


class StepCaption(Struct, frozen=True, omit_defaults=True, gc=False):
    """Everyone may read `move` and `news`. `secret` replaces `move` for those who see `seat`."""

    step: int
    weight: Weight
    """0 is routine, 1 is worth reading, 2 changes a score, and 3 can decide a game."""
    seat: int | None = None
    """Who did it, as the seats are numbered after this step."""
    move: str = ""
    secret: str = ""
    news: tuple[str, ...] = ()
    main: int = 0
    """Which of the news matters most."""

    def lines(self, seen: Viewer) -> list[str]:
        move = self.secret if self.secret and self.seat in seen else self.move
        return [move, *self.news] if move else [*self.news]


class Chapter(Struct, frozen=True):
    """A round, from its first `step`. The end of the night has no `round`."""

    step: int
    round: int | None
    name: str


class Captions(Struct, frozen=True):
    steps: tuple[StepCaption, ...]
    """One for each record."""
    chapters: tuple[Chapter, ...]


class Span(NamedTuple):
    """A seat's swing in the steps after `since` and up to `step`."""

    since: int
    step: int
    seat: int
    undone: int | None = None
    """The first later step after which most of it is gone again."""


def captions(night: Night) -> Captions:
    steps, chapters = [], dict[int, Chapter]()
    game, playing = night.state.game, None
    for told in _walk(night, 1):
        steps.append(told.caption)
        step, before, after = told.record.seq, told.before.state, told.after.state
        if after.ended and not before.ended:
            chapters[step] = Chapter(step, None, "End")
        elif after.phase == "playing" and after.table is not before.table:
            ahead = before.table is None or game.terminal.shows_next_round
            number = game.round_of(after.table if ahead else before.table)
            if number != playing:
                name = game.terminal.round_name(number) if number else "Start"
                chapters[step], playing = Chapter(step, number, name), number
    return Captions(tuple(steps), tuple(chapters.values()))


def caption_at(night: Night, step: int) -> StepCaption:
    return next(_walk(night, step)).caption


def told(night: Night, spans: Sequence[Span]) -> list[str]:
    """For each, what turned that seat's fortune in those steps.

    It holds nothing that a spectator did not learn.
    """
    return [_moment(night, *span) for span in spans]


def _moment(night: Night, since: int, step: int, seat: int, undone: int | None = None) -> str:
    steps = _steps_of_moment(night, Span(since, step, seat, undone))
    first, last = steps[0].before, steps[-1].after
    standing = ""
    if last.state.ended and last.state.ended.winners:
        standing = result(last.state.ended, last.names)
    elif last.state.table is not None and seat < len(last.names):
        dealt = (
            one for one in (first, *[one.after for one in steps]) if one.state.table is not None
        )
        before = next(dealt).view(())
        standing = night.state.game.terminal.standing(before, last.view(()), seat, last.names)

    def weight(one: _Told) -> tuple[float, int]:
        weights = [news.weight + 1.5 * (seat in news.seats) for news in one.news]
        return max(weights, default=(one.caption.seat == seat) / 2 - 1), one.record.seq

    best, *others = sorted(steps, key=weight, reverse=True)
    room = max(_MOMENT_LETTERS - len(standing), _LEAST_FOR_NEWS)
    prelude = _prelude(night, best)
    said = {best.record.seq: _fitting(prelude + _telling(best, seat), seat, room)}
    room -= sum(map(len, said[best.record.seq]))
    name = last.names[seat] if seat < len(last.names) else ""
    for other in [one for one in others if not prelude or one.caption.weight >= 2]:
        news = _telling(other, seat)
        own = [one.text for one in news if one.weight >= 2 and one.text.startswith(name)]
        leads_up = other.record.seq < best.record.seq and any(seat in one.seats for one in news)
        if (
            leads_up
            or other.caption.weight > best.caption.weight
            or (own and best.caption.weight < 2)
        ):
            follows_best = other.record.seq == best.record.seq + 1
            whole = [one.text for one in ([] if follows_best else _prelude(night, other)) + news]
            # What came later must not take the place of the moment itself.
            least = _fitting(news, seat, 0) if best.record.seq > step else own
            fitting = (one for one in (whole, least) if sum(map(len, one)) <= room)
            said[other.record.seq] = next(fitting, [])
            break
    return " ".join([*[line for seq in sorted(said) for line in said[seq]], standing]).strip()


def _prelude(night: Night, step: "_Told") -> list[News]:
    """The open move that a step replies to, such as the claim before a doubt."""
    if not (step.news and step.record.prompt):
        return []
    last = next(_walk(night, step.record.seq - 1))
    if not last.record.prompt or last.caption.weight >= 2:
        return []
    same_round = last.stage.round == step.stage.round
    return [one for one in last.news if last.caption.seat in one.seats and same_round]


def _telling(step: "_Told", seat: int) -> list[News]:
    """Without the small talk beside weighty news, and without the question that comes next."""
    move, least = step.caption.move, min(max([0, *[one.weight for one in step.news]]), 2)
    news = [
        one
        for at, one in enumerate(step.news)
        if seat in one.seats or (one.weight >= least and not (at and one.text.endswith("?")))
    ]
    return [News(move)] * bool(move and (step.weight or not news)) + news


def _steps_of_moment(night: Night, span: Span) -> list["_Told"]:
    """A move shifts the chances before anyone hears what comes of it, so that is added.

    It never goes on into another round, or into a minigame that the move has only led to.
    """
    since, step, seat, undone = span
    walk = _walk(night, min(since + 1, step))
    *earlier, last = islice(walk, max(step - since, 1))
    steps = [*[one for one in earlier if one.stage.round == last.stage.round], last]
    news = [it for one in steps for it in one.news]
    later = [*takewhile(lambda one: one.stage == last.stage, islice(walk, _LOOK_AHEAD))]
    lasting = [one for one in later if undone is None or one.record.seq < undone]
    in_a_card = last.stage.minigame not in ("", night.state.game.id)
    # A lead in a minigame is worth its prize.
    if in_a_card and lasting and _is_won(lasting[-1], seat):
        return [*steps, lasting[-1]]
    if any(one.weight >= 2 for one in news):
        return steps
    if not news:
        return [*steps, *islice((one for one in later if one.news), 1)]
    moves = 0
    for ahead in lasting:
        if weighty := [one for one in ahead.news if one.weight >= 2]:
            settles = ahead.after.stage.round != last.stage.round or ahead.after.state.ended
            follows = settles or any(seat in one.seats for one in weighty)
            return [*steps, ahead] if follows else steps
        if (moves := moves + bool(ahead.caption.weight)) == _MOVES_AHEAD:
            break
    return steps


def _is_won(step: "_Told", seat: int) -> bool:
    """Whether it ends a minigame, and that goes the seat's way."""
    after, main = step.after, step.caption.news[step.caption.main :][:1]
    ends = after.state.ended or after.stage != step.stage
    return bool(ends and main and seat < len(after.names) and main[0].startswith(after.names[seat]))


def _fitting(news: Sequence[News], seat: int, room: int) -> list[str]:
    """In their order, those that matter most to the seat and can be read at a glance."""

    def rank(at: int) -> tuple[bool, bool, int, int]:
        # What came of it is said last, and what it was about first.
        seats = news[at].seats
        return seat not in seats, bool(seats), -news[at].weight, -at if seats else at

    ranked = sorted(range(len(news)), key=rank)
    kept = ranked[:1]
    for at in ranked[1:]:
        kept += [at] * (sum(len(news[one].text) for one in (*kept, at)) <= room)
    return [news[at].text for at in sorted(kept)]


class _Stage(NamedTuple):
    round: int
    minigame: str


class _Seen:
    """A night after one step, as a replay shows it."""

    def __init__(self, state: NightState, now: NightState, earlier: "_Seen | None" = None) -> None:
        self.state, self._now, self._views = state, now, dict[Viewer, Any]()
        same = earlier is not None and earlier.state.seats is state.seats
        self.names: Sequence[str] = earlier.names if earlier and same else _names(state)

    @lazy
    def table(self) -> Any:
        return self.state.game.in_hindsight(self.state.table, self._now.table)

    @lazy
    def stage(self) -> _Stage:
        game, table = self.state.game, self.state.table
        return (
            _Stage(0, "") if table is None else _Stage(game.round_of(table), game.minigame(table))
        )

    def view(self, viewer: Viewer) -> Any:
        if viewer not in self._views:
            self._views[viewer] = self.state.game.view(self.table, viewer)
        return self._views[viewer]


class _Told:
    def __init__(self, record: AnyRecord, before: _Seen, after: _Seen) -> None:
        self.record, self.before, self.after = record, before, after
        own = not isinstance(record.command, c.LOGGED)
        said = self._in_the_game(record.command if own else None)
        mover = mover_of(record, before.state, after.state)
        who = "A guest" if record.by == "guest" else "The host"
        seat = None if mover is None else after.state.seat_with(mover.ticket)
        if mover is not None:
            who = _apart(mover.player.name) if seat is None else after.names[seat]
        if own:
            who += ", on autopilot," * (record.by == "autopilot")
            move, secret = (did and _sentence(f"{who} {did}") for did in (said.did, said.secret))
            self.weight = said.weight
        else:
            move, self.weight = around_the_game(
                record, before.state, who, before.names, after.names
            )
            secret = ""
        self.news = said.news
        news = list(said.news)
        main = max(range(len(news)), key=lambda at: news[at].weight, default=0)
        if after.state.ended and after.state.ended.winners and not before.state.ended:
            main = len(news)
            news.append(News(result(after.state.ended, after.names), 3))
        weight = max([self.weight, *[one.weight for one in news]])
        texts = tuple([one.text for one in news])
        self.caption = StepCaption(record.seq, weight, seat, move, secret, texts, main)

    @property
    def stage(self) -> _Stage:
        """Where the move was made, and not where it leads."""
        return (self.after if self.before.state.table is None else self.before).stage

    def _in_the_game(self, command: Any) -> Caption:
        record, before, after = self.record, self.before, self.after
        game, names = after.state.game, after.names
        if command is None and after.state.table is before.state.table:
            return Caption()
        seen_before = (after if before.state.table is None else before).view
        step = Happening(
            record.seat, command, record.events, names, after.table, seen_before, after.view
        )
        said = game.terminal.caption(step)
        unsaid = "answers" if record.prompt else "makes a move"
        if game.move_words is None:
            silent = command is not None and not (said.did or said.news)
            return replace(said, did=unsaid) if silent else said
        news = said.news or [
            News(_sentence(in_words(words, event, names)), 2)
            for event in record.events
            if (words := game.event_words.get(type(event)))
        ]
        news = news or changes(step.before, step.after, names)
        if command is None or said.did:
            return replace(said, news=news)
        if (words := game.move_words.get(type(command))) is not None:
            return Caption(in_words(words, command, names), news=news)
        # Only the game knows whether the command holds something that the host has hidden.
        whole = after.table is after.state.table
        secret = f"plays “{game.terminal.describe(command)}”" * whole
        return Caption(unsaid, secret, news)


def _walk(night: Night, first: int) -> Iterator[_Told]:
    now = night.state
    before = _Seen(night.at_step(max(first - 1, 1)).state, now)
    for index in range(first - 1, night.seq):
        record = night.history[index]
        after = _Seen(fold(before.state, record.events), now, before) if index else before
        yield _Told(record, before, after)
        before = after


def _names(state: NightState) -> list[str]:
    vacated = state.vacated
    return [
        "Homie for " * (number in vacated) + _apart(seat.player.name)
        for number, seat in enumerate(state.seats)
    ]


def _apart(name: str) -> str:
    """A name that is read from the right must not take the words beside it along."""
    from_the_right = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u200e{name}\u200e" if from_the_right else name


def _sentence(text: str) -> str:
    return text if text.rstrip("”").endswith((".", "!", "?")) else f"{text}."
