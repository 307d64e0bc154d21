"""Beer Run as plain text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nightcap_core import SeatPrompt
from nightcap_core.columns import aligned, clipped
from nightcap_core.script.game.captions import scene_standing
from nightcap_core.script.game.terminal import scene_lines, seat_lines, spoken
from nightcap_core.telling import Caption, Happening
from nightcap_core.terminal import Terminal
from nightcap_core.text import printable

from .model import commands as c
from .model.components import Item, ItemId
from .model.packs import Pack
from .model.rulebook import Rulebook
from .review import results
from .review.captions import caption
from .review.narration import Narration
from .review.phrases import Teams
from .rules.view import BeerRunTable, BoardView, MinigameView

_NAME_CELLS = 20
_QUESTIONS = {
    "turn": "Your turn.",
    "fork": "Which way?",
    "gamble": "Gamble, or pass and take what the card gives?",
    "rival": "Which team?",
    "beer": "Buy the beer?",
    "shop": "Buy an item?",
    "discard": "You hold one item too many.",
    "dare": "Was the dare done?",
    "report": "Who won?",
    "confirm": "Is the score final?",
}


class BeerRunTerminal(Terminal[BeerRunTable]):
    def __init__(self, rules: Rulebook) -> None:
        self._items = {**rules.items, **rules.on_the_crawl().items}
        self._scripts = rules.minigames

    def table_lines(self, table: BeerRunTable, names: Sequence[str]) -> list[str]:
        names = [clipped(printable(name), _NAME_CELLS) for name in names]
        if (minigame := table.minigame) and (scene := minigame.scene):
            seats = seat_lines(scene, minigame.players, None, names)
            return [minigame.card.title, *seats, *scene_lines(scene, names)]
        heading = f"Round {table.round}" + (f" of {table.rounds}" if table.rounds else "")
        lines = [
            "Closing time" if table.bonuses else heading,
            *_standings(table, names, self._items),
        ]
        lines += _board(table.board) if table.board else []
        return [*lines, *(_card(table.minigame, names) if table.minigame else ())]

    def news(self, before: BeerRunTable, after: BeerRunTable, names: Sequence[str]) -> list[str]:
        names = [clipped(printable(name), _NAME_CELLS) for name in names]
        events = after.feed[max(len(after.feed) - (after.told - before.told), 0) :]
        known = (*before.earlier, before.last)
        ended = [one for one in (*after.earlier, after.last) if one not in known]
        playing = ended[0] if ended else after.minigame
        lines = []
        if playing and playing.scene and before.minigame:
            old = before.minigame.scene
            if old is None or old.news != playing.scene.news:
                fresh = playing.scene.news[len(playing.scene.news) - playing.scene.fresh :]
                lines = [spoken(line, names) for line in fresh]
        told = Narration(events, after, Teams(after, names), self._items).news()
        lines += [printable(one.text) for one in told]
        return ["Meanwhile", *lines] if lines else []

    def caption(self, step: Happening[BeerRunTable]) -> Caption:
        return caption(step, self._items)

    def standing(
        self, before: BeerRunTable, after: BeerRunTable, seat: int, names: Sequence[str]
    ) -> str:
        team = next(number for number, one in enumerate(after.teams) if seat in one.seats)
        told = results.standing(before, after, team, Teams(after, names))
        game = after.minigame
        if not (game and game.scene and game.scene.step) or before.last != after.last:
            return told
        side = next((one for one in game.players if {*one} & {*after.teams[team].seats}), ())
        title, scored_in = game.card.title, self._scripts[game.card.id].scored_in
        inside = scene_standing(game.scene, game.scene, side, names, scored_in)
        return f"In {title}, {inside} {told}" if inside else f"That is in {title}. {told}"

    def question(self, table: BeerRunTable, prompt: SeatPrompt) -> list[str]:
        if prompt.kind in ("pick", "say"):
            return []
        asked = [_QUESTIONS[prompt.kind]] if prompt.kind in _QUESTIONS else []
        if table.board and prompt.kind == "fork":
            asked += _ways(table.board, table.teams[table.board.turn or 0].space)
        return [*asked, *super().question(table, prompt)]

    def parse(self, text: str, table: BeerRunTable, prompt: SeatPrompt) -> object:
        return c.Say(text) if prompt.kind == "say" else super().parse(text, table, prompt)

    def pack_lines(self, pack: Pack) -> list[str]:
        cards = [f"  card: {card.title}" for card in pack.card]
        cards += [f"  drunk: {card.title}" for card in pack.drunk]
        return [pack.name, *cards]

    def describe(self, command: Any) -> str:
        if isinstance(command, c.UseItem | c.BuyItem | c.Discard):
            item, target = self._items[command.item], getattr(command, "target", None)
            verb = {c.UseItem: "use", c.BuyItem: f"pay {item.price} for", c.Discard: "discard"}
            aim = "" if target is None else f" ({target})"
            return f"{verb[type(command)]} {item.title}{aim}: {item.text}"
        if isinstance(command, c.Say | c.Hide):
            # The table shows the text, unless it is hidden.
            return "say something" if isinstance(command, c.Say) else "hide an answer"
        return super().describe(command)


def _teams(table: BeerRunTable, names: Sequence[str]) -> list[str]:
    return [" & ".join(names[seat] for seat in team.seats) for team in table.teams]


def _standings(
    table: BeerRunTable, names: Sequence[str], items: Mapping[ItemId, Item]
) -> list[str]:
    columns = [*table.scores, *(["space"] if table.board else [])]
    rows = [
        [
            f"{number}",
            name,
            *(str(getattr(team, column)) for column in columns),
            ", ".join(items[item].title for item in team.items),
        ]
        for number, (name, team) in enumerate(zip(_teams(table, names), table.teams, strict=True))
    ]
    return aligned([["", "", *columns, ""], *rows], "><" + ">" * len(columns) + "<")


def _board(board: BoardView) -> list[str]:
    sites = ", ".join(f"site {site} (space {board.layout.sites[site - 1]})" for site in board.beers)
    lines = [f"Beers: {sites}"]
    if board.dare:
        card = board.dare
        stakes = {"coins": card.coins, "items": card.items, "gamble": card.gamble}
        listed = [f"{what} {n:+}" for what, n in (stakes | {"rival": card.rival}).items() if n]
        lines.append(f"Dare: {card.text}" if card.dare else f"{card.title}: {', '.join(listed)}")
    return lines


def _ways(board: BoardView, space: int) -> Iterator[str]:
    for to in board.layout.exits(space):
        walks = [walk for walk in board.layout.walks(space, board.steps_left) if walk[0] == to]
        ends = " or ".join(dict.fromkeys(board.layout.spaces[walk[-1]] for walk in walks))
        on_it = to in [board.layout.sites[site - 1] for site in board.beers]
        steps = 1 if on_it else 1 + board.layout.steps_to_beer(to, board.beers)
        yield f"By space {to}: ends on {ends.replace('_', ' ')}, and a beer is at step {steps}"


def _card(minigame: MinigameView, names: Sequence[str]) -> Iterator[str]:
    card = minigame.card
    sides = " vs ".join(" & ".join(names[seat] for seat in side) for side in minigame.players)
    yield ""
    yield card.title if minigame.pile is None else f"{card.title}: {sides}"
    if minigame.pile is None and card.crowd:
        yield from card.crowd
    else:
        yield from (
            card.phone if minigame.step == "intro" and "phone" in minigame.forms else card.table
        )
