"""A Beer Run as a viewer may know it. Secret are the decks, and what a phone minigame hides."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from nightcap_core import Viewer
from nightcap_core.lazy import reused
from nightcap_core.script.run.match import Match
from nightcap_core.script.run.views import OwnPart, SceneView

from ..model import events as e
from ..model.board import Board, Colour
from ..model.cards import MinigameCard, Pile
from ..model.commands import Form
from ..model.components import DrunkCard, ItemId
from ..model.state import Closing, Contest, Dare, Result, Run, Team, Walk
from . import piles, scoring
from .corrections import kept_scores

_NO_BONUSES = scoring.Bonuses()


class TeamView(Struct, frozen=True, omit_defaults=True):
    """Whatever is 0, empty or `here` is left out, since a party has 99 of these."""

    seats: tuple[int, ...]
    place: int
    coins: int = 0
    beers: int = 0
    wins: int = 0
    points: int = 0
    space: int = 0
    distance: int = 0
    items: tuple[ItemId, ...] = ()
    presence: e.Presence = "here"


class BoardView(Struct, frozen=True):
    """`beers` are sites. `colours` are those of the turns that this round has finished.

    `dare` is a drunk card that waits for an answer. `spills` pairs a space and a team.
    """

    layout: Board
    beers: tuple[int, ...]
    shop: tuple[ItemId, ...]
    colours: tuple[Colour, ...]
    turn: int | None
    steps_left: int
    dare: DrunkCard | None
    spills: tuple[tuple[int, int], ...] = ()
    discount: int = 0


class MinigameView(Struct, frozen=True):
    """`sides` are teams, and `players` the seats that play for them.

    Before a large party's game, `to_pick` has the ids of the cards that its host can name.
    The teams `sitting_out` are Homies', and the others then play a free-for-all, whatever the pile.
    In a correction, `overturned` are the places that were taken back.
    """

    purpose: e.Purpose
    pile: Pile | None
    sides: e.Sides
    players: e.Sides
    stake: int
    step: Literal["intro", "phone", "table", "correction", "done"]
    card: MinigameCard
    random: bool
    forms: tuple[Form, ...]
    scene: SceneView | None
    result: e.Decided | None
    to_pick: tuple[str, ...] = ()
    sitting_out: tuple[int, ...] = ()
    overturned: e.Sides = ()


class BeerRunTable(Struct, frozen=True):
    """`feed` has the latest of the `told` public events. At closing, places include `bonuses`.

    `question` goes up whenever something new is asked. The last `grace` seconds before the
    deadline are for typed answers that are on their way, and are not meant to be shown.
    `earlier` has the minigames before `last` that are still some team's last, oldest first.
    """

    round: int
    rounds: int | None
    to_wins: int | None
    scores: tuple[str, ...]
    teams: tuple[TeamView, ...]
    board: BoardView | None
    minigame: MinigameView | None
    last: MinigameView | None
    closing: bool
    bonuses: scoring.Bonuses | None
    feed: tuple[e.Public, ...]
    told: int
    last_call: bool = False
    question: int = 0
    grace: int = 0
    earlier: tuple[MinigameView, ...] = ()


class Glance(Struct, frozen=True):
    """What scripted Homies and learners read of a table. Everyone knows all of a `Team`."""

    round: int
    rounds: int | None
    to_wins: int | None
    teams: tuple[Team, ...]
    board: BoardView | None
    minigame: MinigameView | None = None


Seen: TypeAlias = BeerRunTable | Glance


def board_view(table: Seen) -> BoardView:
    if table.board is None:
        raise LookupError("This version of Beer Run has no board.")
    return table.board


def view(run: Run, viewer: Viewer) -> BeerRunTable:
    task = run.task
    closing = isinstance(task, Closing)
    bonuses = scoring.bonuses(run) if closing or run.winners is not None else None
    return BeerRunTable(
        run.round,
        scoring.last_round(run),
        scoring.goal(run),
        kept_scores(run.options),
        _teams(run, bonuses if bonuses and closing else _NO_BONUSES),
        _board(run),
        _minigame(run, task, _scene(task, viewer)) if isinstance(task, Contest) else None,
        _last(run, run.last) if run.last else None,
        closing,
        bonuses,
        run.feed,
        run.told,
        run.last_call,
        run.asked,
        run.rules.typing_grace if isinstance(task, Contest) and _is_typed(task.match) else 0,
        _earlier(run, run.earlier),
    )


def overview(run: Run) -> Glance:
    """Without the minigame, and so the same for every seat."""
    return Glance(run.round, scoring.last_round(run), scoring.goal(run), run.teams, _board(run))


def glance(run: Run, seat: int) -> Glance:
    """For a scripted Homie. A scene has only the seat's question, perhaps without words."""
    task = run.task
    if type(task) is not Contest or not task.match:
        return overview(run)
    own = OwnPart(seat, (), task.match.scene.asks[seat].ask, None)
    scene = SceneView((), 0, (), (), (own,))
    return Glance(run.round, None, None, (), None, _minigame(run, task, scene))


def wordless_minigame(run: Run, seat: int) -> MinigameView | None:
    """As in the seat's view, but that its scene may lack all words, tiles and pictures."""
    task = run.task
    if type(task) is not Contest:
        return None
    return _minigame(run, task, task.match.scene.view((seat,), {}) if task.match else None)


def _is_typed(match: Match | None) -> bool:
    """A step asks everyone for typed text, or nobody."""
    asked = next(iter(match.scene.asks.values()), None) if match else None
    return asked is not None and asked.asking.typed


@reused(lambda run, bonuses: (run.teams, run.options, run.seats, bonuses))
def _teams(run: Run, bonuses: scoring.Bonuses) -> tuple[TeamView, ...]:
    places = scoring.places(run, bonuses)
    return tuple(
        [
            TeamView(
                run.members(n),
                places[n],
                t.coins,
                t.beers,
                t.wins,
                t.points,
                t.space,
                t.distance,
                t.items,
                t.presence,
            )
            for n, t in enumerate(run.teams)
        ]
    )


def _board(run: Run) -> BoardView | None:
    if run.board is None:
        return None
    task, steps_left = None, 0
    for task in run.tasks:
        steps_left += task.steps if type(task) is Walk else 0
    turn = getattr(run.tasks[0], "team", None) if task else None
    dare = task.card if type(task) is Dare else None
    return BoardView(
        run.board,
        run.beers,
        run.shop,
        run.colours,
        turn,
        steps_left,
        dare,
        run.spills,
        run.discount,
    )


@reused(lambda run, result: (result, run.options, run.rules))
def _last(run: Run, result: Result) -> MinigameView:
    return _ended(run, result)


@reused(lambda run, results: (results, run.options, run.rules))
def _earlier(run: Run, results: tuple[Result, ...]) -> tuple[MinigameView, ...]:
    return tuple([_ended(run, result) for result in results])


def _ended(run: Run, result: Result) -> MinigameView:
    return _minigame(run, result.contest, _scene(result.contest, ()), result.decided)


def _scene(contest: Contest, viewer: Viewer) -> SceneView | None:
    return contest.match.view(viewer) if contest.match else None


def _minigame(
    run: Run, contest: Contest, scene: SceneView | None, result: e.Decided | None = None
) -> MinigameView:
    if contest.drawn is None or contest.step == "draw":
        raise LookupError("A record never ends before its minigame has a card.")
    card = piles.find_card(run, contest.drawn.card)
    if contest.sitting_out:
        card = replace(card, phone=tuple(run.rules.among_people[card.id].rules))
    return MinigameView(
        purpose=contest.purpose,
        pile="free-for-all" if contest.sitting_out else contest.pile,
        sides=contest.sides,
        players=contest.players,
        stake=contest.stake,
        step="done" if result else contest.step,
        card=card,
        random=contest.drawn.slot == piles.RANDOM,
        forms=contest.drawn.forms,
        scene=scene,
        result=result,
        to_pick=piles.to_pick(run) if run.crowd and contest.step == "intro" else (),
        sitting_out=contest.sitting_out,
        overturned=contest.overturned if contest.step == "correction" else (),
    )
