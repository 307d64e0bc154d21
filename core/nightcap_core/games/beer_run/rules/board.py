"""A turn on the board: rolling, walking, beers, and what each space does."""

from typing import Any, cast

from ..model import events as e
from ..model.components import TEAMS, Board, DrunkCard, colour_of
from ..model.state import Run, Walk
from . import contests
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
    dice = referee.dice(f"site/{run.beers_placed}")
    while not rolls or rolls[-1] in run.beers:
        rolls.append(next(dice))
    referee.emit(e.BeerPlaced(tuple(rolls), away))


def roll(referee: Referee, team: int, dice: int = 1) -> None:
    faces = referee.dice(f"move/{referee.run.round}/{team}")
    referee.emit(e.Rolled(team, tuple(next(faces) for _ in range(dice))))


def walk(referee: Referee, task: Walk) -> None:
    """As far as the next beer, or to the end."""
    run, team, board = referee.run, task.team, board_of(referee.run)
    if not task.steps:
        _land(referee, team)
        return
    to_beer = board.steps_to_beer(run.teams[team].space, run.beers)
    steps = min(task.steps, to_beer)
    to = board.ahead(run.teams[team].space, steps)
    referee.emit(e.Walked(team, steps, to))
    if steps == to_beer:
        affordable = run.teams[team].coins >= run.rules.beer_price
        referee.emit(e.BeerReached(team, board.sites.index(to) + 1, affordable))


def buy_beer(referee: Referee, team: int) -> None:
    site = board_of(referee.run).sites.index(referee.run.teams[team].space) + 1
    referee.emit(e.BeerBought(team, referee.run.rules.beer_price))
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
            cheapest = min(run.prices[item] for item in run.shop)
            referee.emit(e.ShopEntered(team, run.teams[team].coins >= cheapest))
        case "item":
            _draw_item(referee, team)
        case "drunk":
            _draw_drunk_card(referee, team)
        case "swap_a" | "swap_b":
            twin = next(n for n, space in enumerate(spaces) if space == spaces[at] and n != at)
            referee.emit(e.Jumped(team, twin))
        case "coin":
            contests.call(referee, "coin", None, ((team,),))
        case "battle":
            face = next(referee.dice(f"stake/{run.round}/{team}"))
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
    number = referee.luck.shuffled(f"drunk/{run.round}/{team}", fresh or possible)[0]
    referee.emit(e.DrunkCardDrawn(team, number, cards[number], reshuffled=not fresh))
    if not cards[number].dare:
        apply_drunk_card(referee, team, cards[number])


def apply_drunk_card(referee: Referee, team: int, card: DrunkCard) -> None:
    referee.pay(team, card.coins)
    for other in rivals(team):
        giver, taker = (other, team) if card.each > 0 else (team, other)
        referee.transfer(giver, taker, abs(card.each))
    own = referee.run.teams[team]
    if card.steps:
        referee.emit(e.Jumped(team, board_of(referee.run).ahead(own.space, card.steps)))
    if card.items > 0:
        _draw_item(referee, team)
    elif card.items < 0 and own.items:
        referee.emit(e.ItemLost(team, own.items[0]))


def rivals(team: int) -> list[int]:
    """From the left, in the order of play."""
    return [(team + step) % TEAMS for step in range(1, TEAMS)]
