"""The question games, in the rules that have decks for them: who plays, and what is asked."""

from collections.abc import Sequence
from typing import Any, cast

from nightcap_core.script.kit.content import as_whole, checksum, fresh_first

from ..model import events as e
from ..model.options import MAX_HEARD
from ..model.packs import QUESTION_GAMES, Pack, Question
from ..model.rulebook import Rulebook
from ..model.state import Contest, Run
from .referee import Referee


def _card(run: Run) -> str | None:
    """The id of the card that is being played, if it has a deck."""
    drawn = cast(Contest, run.tasks[-1]).drawn
    has_deck = drawn and drawn.card in QUESTION_GAMES and run.rules.deals_questions
    return drawn.card if drawn and has_deck else None


def call_partners(referee: Referee) -> None:
    run = referee.run
    if not (run.has_pairs and _card(run)):
        return
    contest = cast(Contest, run.task)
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
    count = match.setting.script.questions_needed(sum(map(len, match.setting.sides)), run.crowd)
    dealt = fresh_first(decks(run, card), heard(run), referee.luck, f"questions/{run.draws}", count)
    referee.emit(e.QuestionsDealt(tuple(dealt)))


def decks(run: Run, card: str) -> list[Sequence[Any]]:
    """The pack's questions for that card, and its script's own."""
    pack: Pack | None = getattr(run.options, "pack", None)
    own = [one for one in (pack.question if pack else ()) if one.game == card]
    texts = [as_whole(one.text) if sheds_frame(run.rules, one) else one.text for one in own]
    return [texts, run.rules.minigames[card].content_for(run.crowd)]


def sheds_frame(rules: Rulebook, question: Question) -> bool:
    has_frame = bool(rules.minigames[question.game].frame)
    return has_frame and rules.whole_questions and question.is_whole


def heard(run: Run) -> Sequence[int]:
    """The option `heard`, for the evening's next night."""
    return [*run.options.heard, *map(checksum, run.heard)][-MAX_HEARD:]
