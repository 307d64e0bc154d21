"""A turn on the board: rolling, walking, beers, and what each space does."""

from functools import cache
from typing import Any, cast

from ..model import events as e
from ..model.board import Board, colour_of
from ..model.components import TEAMS, DrunkCard
from ..model.state import Run, Walk
from . import contests
from .dice import endless, rolled
from .referee import Referee
from .sides import EVERYONE


def board_of(run: Run) -> Board:
    return cast(Board, run.board)


def set_up(referee: Referee) -> None:
    rules = referee.run.rules
    deck = referee.luck.shuffled("items", [*rules.items] * rules.item_copies)
    prices = {item.id: item.price for item in rules.items.values()}
    referee.emit(e.BoardUnpacked(rules.board, prices, tuple(deck)))
    for _ in range(rules.beers):
        place_beer(referee, None)


def place_beer(referee: Referee, away: int | None) -> None:
    """The site that a beer leaves still counts as taken, so it must move."""
    run, rolls = referee.run, list[int]()
    dice = endless(referee.luck, f"site/{run.beers_placed}")
    while not rolls or rolls[-1] in run.beers:
        rolls.append(next(dice))
    referee.emit(e.BeerPlaced(tuple(rolls), away))


def roll(referee: Referee, team: int, dice: int = 1) -> None:
    faces = rolled(referee.luck, f"move/{referee.run.round}/{team}", dice)
    referee.emit(e.Rolled(team, tuple(faces)))


def ways(run: Run, task: Walk) -> tuple[int, ...]:
    """Where the next step can go."""
    return board_of(run).exits(run.teams[task.team].space) if task.steps else ()


def walk(referee: Referee, task: Walk, way: int | None = None) -> None:
    """As far as the next beer, fork or spilled pint, or to the end. With no way, it lands."""
    run, team = referee.run, task.team
    if way is None:
        _land(referee, team)
        return
    board = board_of(run)
    beers = board.spaces_of(run.beers)
    spills = [spill for spill in run.spills if spill[1] != team] if run.spills else ()
    stops = (*beers, *dict(spills)) if spills else beers
    steps, to = 1, way
    while steps < task.steps and to not in stops and len(exits := board.exits(to)) == 1:
        steps, to = steps + 1, exits[0]
    referee.emit(e.Walked(team, steps, to))
    for space, owner in spills:
        if space == to:
            referee.emit(e.Slipped(team, owner))
            referee.transfer(team, owner, run.rules.items["spilled_pint"].amount)
    if to in beers:
        affordable = referee.run.teams[team].coins >= run.beer_price
        referee.emit(e.BeerReached(team, board.sites.index(to) + 1, affordable))


def buy_beer(referee: Referee, team: int) -> None:
    site = board_of(referee.run).sites.index(referee.run.teams[team].space) + 1
    referee.emit(e.BeerBought(team, referee.run.beer_price))
    referee.sip([team], None)
    place_beer(referee, site)


def end_turn(referee: Referee, team: int) -> None:
    space = board_of(referee.run).spaces[referee.run.teams[team].space]
    referee.emit(e.TurnEnded(team, colour_of(space)))


def _land(referee: Referee, team: int) -> None:
    run, spaces = referee.run, board_of(referee.run).spaces
    at = run.teams[team].space
    referee.emit(e.Landed(team, spaces[at]))
    match spaces[at]:
        case "blue":
            referee.pay(team, run.rules.space_coins)
            referee.sip([team], run.options.sips.blue, hand_out=True)
        case "red":
            referee.pay(team, -run.rules.space_coins)
            referee.sip([team], run.options.sips.red)
        case "shop":
            cheapest = min(map(run.prices.__getitem__, run.shop))
            referee.emit(e.ShopEntered(team, run.teams[team].coins >= cheapest))
        case "item":
            _draw_item(referee, team)
        case "drunk":
            _draw_drunk_card(referee, team)
        case "swap_a" | "swap_b":
            referee.emit(e.Jumped(team, board_of(run).twin(at)))
        case "coin":
            contests.call(referee, "coin", None, ((team,),))
        case "battle":
            (face,) = rolled(referee.luck, f"stake/{run.round}/{team}")
            contests.call(
                referee, "battle", "free-for-all", EVERYONE, run.rules.stakes[face - 1], (face,)
            )


def _draw_item(referee: Referee, team: int) -> None:
    referee.emit(e.ItemDrawn(team, referee.run.deck[len(referee.run.shop)]))


def _draw_drunk_card(referee: Referee, team: int) -> None:
    run = referee.run
    options: Any = run.options
    cards = (*run.rules.drunk_cards, *(options.pack.drunk if options.pack else ()))
    # A dare needs a room, with people in every team to judge it.
    dares = not options.remote and all(map(referee.people, range(TEAMS)))
    possible = [number for number, card in enumerate(cards) if dares or not card.dare]
    fresh = [number for number in possible if number not in run.drunk_used]
    pile, (word,) = fresh or possible, referee.luck.words(f"drunk/{run.round}/{team}", 1)
    number = pile[word % len(pile)]
    referee.emit(e.DrunkCardDrawn(team, number, cards[number], reshuffled=not fresh))
    if not cards[number].asks:
        apply_drunk_card(referee, team, cards[number])


def gamble(referee: Referee, team: int, card: DrunkCard) -> None:
    (face,) = rolled(referee.luck, f"gamble/{referee.run.round}/{team}")
    won = face >= referee.run.rules.gamble_wins_from
    referee.emit(e.Gambled(team, face, won))
    referee.pay(team, card.gamble * won)


def target(referee: Referee, team: int, card: DrunkCard, rival: int) -> None:
    referee.emit(e.Targeted(team, rival))
    _collect(referee, team, rival, card.rival)
    apply_drunk_card(referee, team, card)


def _collect(referee: Referee, team: int, rival: int, coins: int) -> None:
    giver, taker = (rival, team) if coins > 0 else (team, rival)
    referee.transfer(giver, taker, abs(coins))


def apply_drunk_card(referee: Referee, team: int, card: DrunkCard) -> None:
    referee.pay(team, card.coins)
    for other in rivals(team) if card.each else ():
        _collect(referee, team, other, card.each)
    own = referee.run.teams[team]
    if card.steps:
        referee.emit(e.Jumped(team, board_of(referee.run).ahead(own.space, card.steps)))
    if card.items > 0:
        _draw_item(referee, team)
    elif card.items < 0 and own.items:
        referee.emit(e.ItemLost(team, own.items[0]))


@cache
def rivals(team: int) -> tuple[int, ...]:
    """From the left, in the order of play."""
    return tuple((team + step) % TEAMS for step in range(1, TEAMS))
