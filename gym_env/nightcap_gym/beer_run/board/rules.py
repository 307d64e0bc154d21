"""The board's rules once more, to be compiled.

They differ from the core's in their luck alone: every side is as likely to win a minigame, and
items and drunk cards are drawn with replacement. Every beer that can be paid for is bought.
"""

from nightcap_core.games.beer_run.features.position import ITEMS, NO_COLOUR, SITES
from nightcap_core.games.beer_run.model.components import TEAMS
from nightcap_gym.beer_run.board import tables as t
from nightcap_gym.beer_run.board.tables import Night, Tables, compilable

MODULUS = 2**31 - 1
KINDS_OF_ITEM = len(ITEMS)


@compilable
def draw(at: Night, outcomes: int) -> int:
    if at.rigged >= 0:
        at.outcomes = max(at.outcomes, outcomes)
        return int(at.rigged % outcomes)
    at.luck = at.luck * 48271 % MODULUS
    return int(at.luck * outcomes // MODULUS)


@compilable
def begin(rules: Tables, at: Night) -> None:
    """For a blank night that has its luck and its turns."""
    at.rigged = -1
    for team in range(TEAMS):
        at.coins[team], at.colour[team] = rules.start_coins, NO_COLOUR
    for _ in range(rules.beers):
        _place_beer(at, 0)
    _begin_turn(rules, at)


@compilable
def is_legal(rules: Tables, at: Night, action: int) -> bool:
    verb, item, stage = rules.actions[action, 0], rules.actions[action, 1], at.stage
    if stage == t.TURN:
        return bool(verb == t.ROLL or (verb == t.USE and at.held[at.me, item] > 0))
    if stage == t.FORK:
        return bool(verb == t.GO and rules.actions[action, 2] <= rules.ways[at.space[at.me]])
    if stage == t.SHOP:
        return bool(verb == t.PASS or (verb == t.BUY and _can_buy(rules, at, item)))
    if stage == t.DISCARD:
        return bool(verb == t.DROP and at.held[at.me, item] > 0)
    if stage == t.GAMBLE:
        return bool(verb == t.RISK or verb == t.PASS)
    return bool(verb == t.TARGET)


@compilable
def act(rules: Tables, at: Night, action: int) -> None:
    """As far as the next prompt or afterstate."""
    verb, item, number = rules.actions[action]
    me, asked = at.me, at.stage
    at.stage = t.TO_ROLL if asked == t.TURN else t.TO_END
    if verb == t.USE:
        at.held[me, item] -= 1
        _use(rules, at, item, number)
    elif verb == t.GO:
        _walk(rules, at, number)
    elif verb == t.BUY:
        at.coins[me] -= rules.price[item]
        at.shop[item] -= 1
        _take(rules, at, item)
    elif verb == t.DROP:
        at.held[me, item] -= 1
    elif verb == t.RISK:
        at.coins[me] += at.card[t.CARD_GAMBLE] * draw(at, 2)
    elif verb == t.TARGET:
        collect(at, (me + number) % TEAMS, at.card[t.CARD_RIVAL])
        _apply_card(rules, at)
    elif asked == t.GAMBLE:
        _apply_card(rules, at)
    _put_card_away(at)


@compilable
def carry_on(rules: Tables, at: Night) -> None:
    """From an afterstate, as far as the next prompt or afterstate."""
    if at.stage == t.TO_ROLL:
        steps = 0
        for _ in range(at.dice):
            steps += 1 + draw(at, 6)
        _roll(rules, at, steps)
    elif at.stage == t.TO_LAND:
        _land(rules, at)
    else:
        _end_turn(rules, at)


@compilable
def collect(at: Night, rival: int, coins: int) -> None:
    """From that rival, or to it if they are fewer than none."""
    paid = max(min(coins, at.coins[rival]), -at.coins[at.me])
    at.coins[rival] -= paid
    at.coins[at.me] += paid


@compilable
def count_held(at: Night) -> int:
    count = 0
    for item in range(KINDS_OF_ITEM):
        count += int(at.held[at.me, item])
    return count


@compilable
def _can_buy(rules: Tables, at: Night, item: int) -> bool:
    return bool(at.shop[item] > 0 and rules.price[item] <= at.coins[at.me])


@compilable
def _begin_turn(rules: Tables, at: Night) -> None:
    empty = rules.shop_slots
    for item in range(KINDS_OF_ITEM):
        empty -= at.shop[item]
    for _ in range(empty):
        at.shop[rules.deck[draw(at, len(rules.deck))]] += 1
    at.dice, at.discount = 1, 0
    at.stage = t.TURN if count_held(at) else t.TO_ROLL


@compilable
def _use(rules: Tables, at: Night, item: int, number: int) -> None:
    me, amount = at.me, rules.amount[item]
    rival, here = (me + number) % TEAMS, at.space[me]
    if item == t.SHOWDOWN:
        won = draw(at, 2)
        at.wins[me if won else rival] += 1
        collect(at, rival, amount if won else -amount)
    elif item == t.DOUBLE:
        at.dice = 2
    elif item == t.LOADED_DIE:
        _roll(rules, at, number)
    elif item == t.STOOL_SWAP:
        at.space[me], at.space[rival] = at.space[rival], here
    elif item == t.STICKY_FINGERS:
        collect(at, rival, amount)
    elif item == t.MOVING_DAY:
        _place_beer(at, 1 << rules.nearest[at.sites, here, number - 1])
    elif item == t.TAXI:
        at.space[me] = rules.taxi[at.sites, here]
    elif item == t.TIP_JAR:
        for step in range(1, TEAMS):
            collect(at, (me + step) % TEAMS, amount)
    elif item == t.HAPPY_HOUR:
        at.discount = amount
    else:
        at.spills[me, here] += 1


@compilable
def _place_beer(at: Night, away: int) -> None:
    free = 0
    for site in range(SITES):
        free += 1 - (at.sites >> site & 1)
    left = draw(at, free)
    for site in range(SITES):
        left -= 1 - (at.sites >> site & 1)
        if left < 0:
            at.sites += (1 << site) - away
            return


@compilable
def _roll(rules: Tables, at: Night, steps: int) -> None:
    at.dice, at.steps = 0, steps
    at.distance[at.me] += steps
    _walk(rules, at, 0)


@compilable
def _walk(rules: Tables, at: Night, way: int) -> None:
    """`way` counts from 1, and is 0 if none has been chosen."""
    me, price = at.me, rules.beer_price - at.discount
    while at.steps:
        if not way and rules.ways[at.space[me]] > 1:
            at.stage = t.FORK
            return
        to = rules.exits[at.space[me], max(way - 1, 0)]
        at.space[me], at.steps, way = to, at.steps - 1, 0
        for owner in range(TEAMS):
            if owner != me and at.spills[owner, to]:
                collect(at, owner, -rules.amount[t.SPILLED_PINT] * at.spills[owner, to])
                at.spills[owner, to] = 0
        if at.sites & rules.site_bit[to] and at.coins[me] >= price:
            at.coins[me] -= price
            at.beers[me] += 1
            _place_beer(at, rules.site_bit[to])
    at.space[me] = rules.rest[at.space[me]]
    at.colour[me], at.stage = rules.colour[at.space[me]], t.TO_LAND


@compilable
def _land(rules: Tables, at: Night) -> None:
    me, kind = at.me, rules.kind[at.space[at.me]]
    at.stage = t.TO_END
    if kind == t.ON_BLUE or kind == t.ON_RED:
        at.coins[me] = max(at.coins[me] + rules.pay[at.space[me]], 0)
    elif kind == t.ON_SHOP:
        for item in range(KINDS_OF_ITEM):
            if _can_buy(rules, at, item):
                at.stage = t.SHOP
    elif kind == t.ON_ITEM:
        _take(rules, at, rules.deck[draw(at, len(rules.deck))])
    elif kind == t.ON_DRUNK:
        card = draw(at, len(rules.cards))
        for part in range(len(at.card)):
            at.card[part] = rules.cards[card, part]
        if at.card[t.CARD_GAMBLE] or at.card[t.CARD_RIVAL]:
            at.stage = t.GAMBLE if at.card[t.CARD_GAMBLE] else t.RIVAL
        else:
            _apply_card(rules, at)
            _put_card_away(at)
    elif kind == t.ON_COIN:
        at.coins[me] += 2 + draw(at, 4) + draw(at, 4)  # Coin Toss pays about five.
    elif kind == t.ON_BATTLE:
        _battle(rules, at)


@compilable
def _battle(rules: Tables, at: Night) -> None:
    stake, first = rules.stakes[draw(at, len(rules.stakes))], draw(at, TEAMS)
    second = (first + 1 + draw(at, TEAMS - 1)) % TEAMS
    at.wins[first] += 1
    for team in range(TEAMS):
        if team != first and team != second:
            paid = min(stake, at.coins[team])
            at.coins[team] -= paid
            at.coins[first] += paid


@compilable
def _take(rules: Tables, at: Night, item: int) -> None:
    at.held[at.me, item] += 1
    if count_held(at) > rules.hand_limit:
        at.stage = t.DISCARD


@compilable
def _apply_card(rules: Tables, at: Night) -> None:
    me = at.me
    at.coins[me] = max(at.coins[me] + at.card[t.CARD_COINS], 0)
    for step in range(1, TEAMS):
        collect(at, (me + step) % TEAMS, at.card[t.CARD_EACH])
    at.space[me] = rules.ahead[at.space[me], t.FARTHEST_JUMP + at.card[t.CARD_STEPS]]
    at.colour[me] = rules.colour[at.space[me]]
    if at.card[t.CARD_ITEMS] > 0:
        _take(rules, at, rules.deck[draw(at, len(rules.deck))])
    elif at.card[t.CARD_ITEMS] < 0 and count_held(at):
        left, item = draw(at, count_held(at)), 0
        while left >= at.held[me, item]:
            left, item = left - at.held[me, item], item + 1
        at.held[me, item] -= 1


@compilable
def _put_card_away(at: Night) -> None:
    for part in range(len(at.card)):
        at.card[part] = 0


@compilable
def _end_turn(rules: Tables, at: Night) -> None:
    at.me = (at.me + 1) % TEAMS
    if at.me == 0:
        _play_minigame(rules, at)
        if not at.turns:
            at.stage = t.OVER
            return
        at.turns -= 1
    _begin_turn(rules, at)


@compilable
def _play_minigame(rules: Tables, at: Night) -> None:
    colours = 0
    for team in range(TEAMS):
        colours, at.colour[team] = NO_COLOUR * colours + at.colour[team], NO_COLOUR
    side = rules.first_side[colours]
    winners = (side if draw(at, 2) else ~side) if side else 1 << draw(at, TEAMS)
    for team in range(TEAMS):
        if winners >> team & 1:
            at.wins[team] += 1
            at.coins[team] += rules.win_coins
