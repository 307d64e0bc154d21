"""A step of a Beer Run in words: what its mover did, and what came of it."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from nightcap_core.script.game.captions import scene_caption, scene_news
from nightcap_core.script.run.views import SceneView
from nightcap_core.telling import Caption, Happening, News, Weight

from ..choice_words import direction
from ..model import commands as c
from ..model import events as e
from ..model.components import Item, ItemId
from ..model.hiding import matches
from ..rules.view import BeerRunTable, board_view
from . import results
from .narration import Doings, Narration
from .phrases import Teams, counted, did

_DID: Mapping[type, str] = {
    c.Redraw: "draws another card",
    c.Report: "reports the result",
    c.Caught: "reports the catch",
    c.Confirm: "confirms the score",
    c.Hide: "hides an answer",
    c.Skip: "skips the minigame",
    c.TakeBack: "takes a result back",
    c.Adjust: "corrects the score",
    c.AddRounds: "makes the night longer",
    c.LastCall: "calls last orders",
    c.PlayOn: "lets play go on",
    c.SetPresence: "says who is playing",
}


def caption(step: Happening[BeerRunTable], items: Mapping[ItemId, Item]) -> Caption:
    table, command = step.after, step.command
    teams = Teams(table, step.names)
    narration = Narration(step.events, table, teams, items)
    first = narration.parts[0] if narration.parts else None
    if isinstance(command, c.Go) and isinstance(first, Doings):
        space = step.before.teams[first.team].space
        first.clauses.insert(0, f"go {direction(board_view(table).layout, space, command.to)}")
    said, news = _in_a_minigame(step), narration.news()
    if getattr(step.state.options, "bonus_beers", False) and not isinstance(command, c.Confirm):
        news += results.race_for_bonuses(step.events, table, teams)
    # What matters to a review is news, so that a moment can be told by it.
    if isinstance(first, Doings) and first.weight < 2:
        return Caption(did(first.clauses), news=news[1:])
    if not isinstance(command, c.Pick | c.Say):
        said = replace(said, did=_did(step), weight=0)
    return replace(said, news=[*said.news, *news])


def _did(step: Happening[BeerRunTable]) -> str:
    for event in step.events:
        match step.command, event:
            case c.PlayCard(), e.PlayBegan(form) if game := step.before.minigame:
                where = "in the room" if form == "table" else "on the phones"
                return f"starts {game.card.title} {where}"
            case c.Switch(), e.Switched(_, seat):
                return f"sends in {step.names[seat]}"
            case _, e.MovedOn(missing):
                return f"moves on, with {counted(missing, 'answers')} missing"
    return _DID.get(type(step.command), "")


def _in_a_minigame(step: Happening[BeerRunTable]) -> Caption:
    """What was played on the phones. It weighs less than the result, and is nobody's fortune."""
    events = {type(event): event for event in reversed(step.events)}
    game = step.after.last if e.Decided in events else step.after.minigame
    if not (game and game.scene and (e.Answered in events or e.MatchBegan in events)):
        # A Homie has no answer to a question for people, which takes another card.
        return Caption("cannot answer" * isinstance(step.command, c.Say))

    def before(viewer: tuple[int, ...]) -> SceneView:
        return cast(SceneView, (step.seen_before(viewer).minigame or game).scene)

    if e.MatchBegan in events:
        said = Caption(news=[*scene_news(game.scene, game.scene, step.names)])
    elif isinstance(step.command, c.MoveOn):
        said = Caption(news=[*scene_news(before(()), game.scene, step.names)])
    else:
        answer = cast(e.Answered, events[e.Answered])
        hidden = {text for match in matches(step.state) for text in match.hidden}
        said = scene_caption(answer.seat, answer.answer, before, game.scene, step.names, hidden)
    # A toss has nothing to tell but its result.
    news = () if game.purpose == "coin" and game.result else said.news
    most: Weight = 1 if game.result else 2
    return replace(said, news=[News(one.text, min(one.weight, most)) for one in news])
