"""How Homies play the board: when to buy, and which item to buy, keep, use and aim."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, cast

from ..model import commands as c
from ..model.components import DrunkCard, ItemId
from ..rules.view import board_view
from .outlook import Outlook

Tactic: TypeAlias = Callable[[Outlook, str, Sequence[Any], int], Any]
"""From the table, the prompt's kind, its choices and a random number, one of those choices."""

_STROLLS_PAST = 4
"""`easy` passes up one beer in this many."""
_ONE_ROLL = 6

KEEP: dict[ItemId, float] = {
    "taxi": 0.3,
    "stool_swap": 0.28,
    "happy_hour": 0.3,
    "loaded_die": 0.18,
    "double": 0.17,
    "tip_jar": 0.15,
    "sticky_fingers": 0.15,
    "showdown": 0.14,
    "moving_day": 0.12,
    "spilled_pint": 0.05,
}
"""The beers that an item is good for when its moment comes."""
TURNS_TO_WAIT = 5


def easy(at: Outlook, kind: str, choices: Sequence[Any], whim: int) -> Any:
    if kind == "beer":
        return choices[0] if whim % _STROLLS_PAST else c.Pass()
    wanted = [choice for choice in choices if choice != c.Pass()] or choices
    return wanted[whim % len(wanted)]


def normal(at: Outlook, kind: str, choices: Sequence[Any], whim: int) -> Any:
    if kind == "turn":
        uses = (_plain_use(at, item) for item in at.table.teams[at.me].items)
        return next((use for use in uses if use in choices), c.RollDie())
    if kind == "fork":
        return c.Go(_plain_way(at))
    if kind == "gamble":
        return choices[whim % len(choices)]
    if kind == "rival":
        gives = _card(at).rival < 0
        return (min if gives else max)(choices, key=lambda target: at.coins[target.team])
    if kind == "shop":
        spare = at.coins[at.me] - at.rules.beer_price if at.turns and _has_room(at) else 0
        offers = [
            buy for buy in choices if buy != c.Pass() and at.rules.items[buy.item].price <= spare
        ]
        return max(offers, key=lambda buy: KEEP[buy.item], default=c.Pass())
    if kind == "discard":
        return min(choices, key=lambda discard: at.rules.items[discard.item].price)
    return choices[0]


def _plain_way(at: Outlook) -> int:
    """To the nearest beer if it can pay, and else to the space that pays best."""
    if at.coins[at.me] >= at.rules.beer_price - at.discount:
        return at.layout.way_to_beer(at.spaces[at.me], at.beers)[0]
    walks = at.layout.walks(at.spaces[at.me], board_view(at.table).steps_left)
    return max(walks, key=lambda walk: at.pay(walk[-1]))[0]


def _plain_use(at: Outlook, item: ItemId) -> c.UseItem | None:
    """Coins are taken at once, and a way to the next beer is kept until it can be paid for."""
    steps, thirsty = at.steps(at.me), at.coins[at.me] >= at.rules.beer_price
    nearest = min(at.rivals, key=at.steps)
    match item:
        case "tip_jar" | "spilled_pint":
            return c.UseItem(item)
        case "happy_hour" if steps <= _ONE_ROLL // 2:
            cheaper = at.rules.beer_price - at.rules.items[item].amount
            return c.UseItem(item) if at.coins[at.me] >= cheaper else None
        case "sticky_fingers" | "showdown":
            richest = max(at.rivals, key=at.coins.__getitem__)
            return c.UseItem(item, richest) if at.coins[richest] else None
        case "loaded_die" if thirsty and steps <= _ONE_ROLL:
            return c.UseItem(item, _ONE_ROLL)
        case "double" | "taxi" if thirsty and steps > _ONE_ROLL // 2:
            return c.UseItem(item)
        case "stool_swap" if thirsty and at.steps(nearest) + _ONE_ROLL // 2 < steps:
            return c.UseItem(item, nearest)
        case "moving_day" if thirsty and steps > 2 * _ONE_ROLL:
            space = at.spaces[at.me]
            farthest = max(at.beers, key=lambda site: at.layout.steps_to_beer(space, (site,)))
            return c.UseItem(item, farthest)
    return None


def hard(at: Outlook, kind: str, choices: Sequence[Any], whim: int) -> Any:
    if worths := values(at, kind, choices):
        return choices[worths.index(max(worths))]
    return choices[0 if kind == "beer" else -1]


def values(at: Outlook, kind: str, choices: Sequence[Any]) -> list[float]:
    """What `hard` takes each choice to be worth, in beers. Empty where it does not count."""
    if kind == "turn":
        return [_turn_value(at, choice) for choice in choices]
    if kind == "fork":
        by_way = at.ways(board_view(at.table).steps_left)
        return [by_way[go.to] for go in choices]
    if kind in ("gamble", "rival"):
        soon = at.next_turn() if at.turns else at
        return [_card_value(soon, choice) for choice in choices]
    if kind == "beer" or not at.turns:
        return []
    soon = at.next_turn()
    if kind == "discard":
        return [-_holding(soon, discard.item) for discard in choices]
    return [_shop_value(soon, choice) for choice in choices]


def _card(at: Outlook) -> DrunkCard:
    return cast(DrunkCard, board_view(at.table).dare)


def _card_value(soon: Outlook, choice: c.Gamble | c.Pass | c.Target) -> float:
    card, me = _card(soon), soon.me
    if isinstance(choice, c.Target):
        giver, taker = (choice.team, me) if card.rival > 0 else (me, choice.team)
        return soon.paid(giver, taker, abs(card.rival)).value()
    if isinstance(choice, c.Gamble):
        return (soon.spent(-card.gamble).value() + soon.value()) / 2
    return soon.spent(-max(card.coins, -soon.coins[me])).value() + card.items * KEEP["double"]


def _has_room(at: Outlook) -> bool:
    return len(at.table.teams[at.me].items) < at.rules.hand_limit


def _kept(at: Outlook, item: ItemId) -> float:
    """Less towards the end, when each item in the hand needs one of the turns that are left."""
    others = max(0, len(at.table.teams[at.me].items) - 1)
    patience = min(1.0, max(0, at.turns - others) / TURNS_TO_WAIT)
    return KEEP[item] * patience * (1.0 if _has_room(at) else 0.7)


def _turn_value(at: Outlook, choice: c.RollDie | c.UseItem) -> float:
    return (
        at.value(choice) - _kept(at, choice.item) if isinstance(choice, c.UseItem) else at.value()
    )


def _holding(soon: Outlook, item: ItemId) -> float:
    """With that item in hand: played on the next turn, or kept for a better one."""
    return max(soon.value() + _kept(soon, item), *map(soon.value, soon.uses(item)))


def _shop_value(soon: Outlook, choice: c.BuyItem | c.Pass) -> float:
    if isinstance(choice, c.Pass):
        return soon.value()
    held = soon.table.teams[soon.me].items
    discarded = 0.0 if _has_room(soon) else min(_kept(soon, item) for item in held)
    return _holding(soon.spent(soon.rules.items[choice.item].price), choice.item) - discarded
