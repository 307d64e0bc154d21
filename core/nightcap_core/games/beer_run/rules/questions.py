"""The question games, in the rules that have decks for them: who plays, and what is asked."""

from collections.abc import Iterator, Sequence
from typing import Any, cast
from zlib import crc32

from ..model import events as e
from ..model.hiding import matches
from ..model.options import MAX_HEARD, TeamOptions
from ..model.state import Contest, Run
from .referee import Referee


def _card(run: Run) -> str | None:
    """The id of the card that is being played, if it has a deck."""
    drawn = cast(Contest, run.task).drawn
    return drawn.card if drawn and drawn.card in run.rules.decks else None


def call_partners(referee: Referee) -> None:
    run, contest = referee.run, cast(Contest, referee.run.task)
    if run.crowd or not _card(run):
        return
    players = tuple(
        tuple(dict.fromkeys([*seats, *(one for team in teams for one in referee.people(team))]))
        for seats, teams in zip(contest.players, contest.sides, strict=True)
    )
    if players != contest.players:
        referee.emit(e.PartnersJoined(players))


def lacks_a_person(referee: Referee, contest: Contest, seat: int) -> bool:
    """Whether a Homie has taken over one of its main players, and would have nothing to say."""
    run, main = referee.run, any(seat in side for side in contest.line_up)
    return bool(_card(run)) and not run.crowd and main and referee.is_homie(seat)


def deal(referee: Referee) -> None:
    """A pack's fresh questions first, then the deck's, then those that were heard longest ago."""
    run = referee.run
    if not (card := _card(run)):
        return
    match: Any = cast(Contest, run.task).match
    pack = run.options.pack if isinstance(run.options, TeamOptions) else None
    own = [one.text for one in (pack.question if pack else ()) if one.game == card]
    deck = run.rules.decks[f"{card}-crowd" if run.crowd else card]
    shuffled = [
        question
        for name, pile in (("pack", own), ("deck", deck))
        for question in referee.luck.shuffled(f"questions/{run.draws}/{name}", pile)
    ]
    age = {checksum: when for when, checksum in enumerate(heard(run))}
    fresh_first = sorted(dict.fromkeys(shuffled), key=lambda one: age.get(_checksum(one), -1))
    count = match.minigame.questions_needed(sum(map(len, match.sides)), run.crowd)
    referee.emit(e.QuestionsDealt(tuple(fresh_first[:count])))


def heard(run: Run) -> Sequence[int]:
    """The option `heard`, for the evening's next night."""
    return [*run.options.heard, *map(_checksum, run.heard)][-MAX_HEARD:]


def _checksum(question: str) -> int:
    return crc32(question.encode())


def typed(run: Run) -> Iterator[str]:
    """The answers of the minigame under way and of the last, once their step is over."""
    for match in matches(run):
        yield from (one for step in match.steps for _, one in step if isinstance(one, str))
