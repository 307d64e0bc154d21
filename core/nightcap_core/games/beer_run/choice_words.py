"""A team's choices in the words of its phone, for the coach and for what a Homie weighed."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from nightcap_core import SeatPrompt, Wording
from nightcap_core.script.game.thoughts import ask_in, words_of

from .model import commands as c
from .model.board import Board
from .model.components import TEAMS, DrunkCard
from .model.rulebook import Rulebook
from .rules.view import BeerRunTable, BoardView

_QUESTIONS = {
    "turn": "Roll, or use an item?",
    "fork": "Which way?",
    "gamble": "Gamble?",
    "rival": "Which team?",
    "beer": "Buy the beer, with {coins}?",
    "shop": "Buy an item, with {coins}?",
    "discard": "Which item goes?",
}
"""The other prompts tell what happened at the table, or run the night."""
_PASSES = {"beer": "Walk on", "shop": "Buy nothing", "gamble": "Take what the card gives"}
_WAYS = {(1, 0): "right", (-1, 0): "left", (0, 1): "down", (0, -1): "up"}


def choice_words(
    rules: Rulebook,
    table: BeerRunTable,
    prompt: SeatPrompt,
    commands: Sequence[Any],
    names: Sequence[str],
) -> Wording | None:
    if prompt.kind == "pick" and table.minigame and table.minigame.scene:
        words = words_of(ask_in(table.minigame.scene, prompt.seat), commands, names)
        return words and replace(words, place=table.minigame.card.title)
    if prompt.kind not in _QUESTIONS or (board := table.board) is None:
        return None
    rules = rules.on_the_crawl() if board.layout.streets else rules
    team = table.teams[prompt.seat % TEAMS]
    teams = [" & ".join([names[seat] for seat in one.seats]) for one in table.teams]
    labels = [
        _PASSES[prompt.kind] if one == c.Pass() else _label(rules, board, team.space, teams, one)
        for one in commands
    ]
    question = _QUESTIONS[prompt.kind].format(coins=_coins(team.coins))
    return Wording(question, tuple(labels), board.dare.title if board.dare else "")


def _label(
    rules: Rulebook, board: BoardView, space: int, teams: Sequence[str], command: Any
) -> str:
    card = board.dare or DrunkCard("", "")
    match command:
        case c.UseItem(item, target):
            aims = {
                "loaded_die": f" for a {target}",
                "moving_day": f" on the beer at site {target}",
            }
            aim = "" if target is None else aims.get(item) or f" on {teams[target]}"
            return f"Use {rules.items[item].title}{aim}"
        case c.BuyItem(item):
            return f"Buy {rules.items[item].title} for {_coins(rules.items[item].price)}"
        case c.Discard(item):
            return f"Discard {rules.items[item].title}"
        case c.Go(to):
            return _way(board, space, to)
        case c.Gamble():
            return f"Gamble for {_coins(card.gamble)}"
        case c.Target(team) if card.rival > 0:
            return f"Take {_coins(card.rival)} from {teams[team]}"
        case c.Target(team):
            return f"Pay {_coins(-card.rival)} to {teams[team]}"
    return "Buy the beer" if command == c.BuyBeer() else "Roll"


def direction(layout: Board, space: int, to: int) -> str:
    (x, y), (to_x, to_y) = layout.cells[space], layout.cells[to]
    return _WAYS.get(((to_x > x) - (to_x < x), (to_y > y) - (to_y < y)), f"by space {to}")


def _way(board: BoardView, space: int, to: int) -> str:
    layout = board.layout
    way = direction(layout, space, to)
    on_it = to in layout.spaces_of(board.beers)
    steps = 1 if on_it else 1 + layout.steps_to_beer(to, board.beers)
    return f"Go {way}, {'to a beer' if steps <= board.steps_left else f'with a beer in {steps}'}"


def _coins(count: int) -> str:
    return f"{count} coin{'s' * (count != 1)}"
