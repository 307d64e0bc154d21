"""`hard`'s values once more, to be compiled. A test holds them to the core's."""

import math
from typing import Any

from nightcap_core.games.beer_run.features.position import MOST_SPACES, SITES
from nightcap_core.games.beer_run.homies import outlook
from nightcap_core.games.beer_run.homies.outlook import HORIZON, PLENTY, TIE_BREAK, bonus_gain
from nightcap_core.games.beer_run.homies.tactics import TURNS_TO_WAIT
from nightcap_core.games.beer_run.model.components import TEAMS
from nightcap_gym.beer_run.board import tables as t
from nightcap_gym.beer_run.board.rules import KINDS_OF_ITEM, collect, count_held, is_legal
from nightcap_gym.beer_run.board.tables import Night, Tables, compilable

compilable(bonus_gain)
ANY_WAY = -1


@compilable
def fill_values(rules: Tables, at: Night, values: Any, spare: Any) -> None:
    """By action, and -inf for one that is not legal. It scribbles on two `spare` nights."""
    for action in range(len(values)):
        legal = is_legal(rules, at, action)
        values[action] = _value(rules, at, action, spare) if legal else -math.inf


@compilable
def worth(table: Any, turns: int, coins: int, steps: int) -> float:
    return float(table[turns, min(coins, PLENTY), steps] + max(coins - PLENTY, 0) * TIE_BREAK)


@compilable
def spills_for(at: Night, team: int) -> int:
    """A bit for each space with a rival's pint."""
    bits = 0
    for owner in range(TEAMS):
        if owner != team:
            for space in range(MOST_SPACES):
                bits |= int(at.spills[owner, space] > 0) << space
    return bits


@compilable
def best_walk(
    rules: Tables, at: Night, team: int, turns: int, steps: int, way: int, spills: int
) -> float:
    """The team's own beers, with `turns` more to come."""
    best, space = 0.0, at.space[team]
    price = rules.beer_price - (at.discount if team == at.me else 0)
    for walk in range(rules.first_walk[space, steps], rules.first_walk[space, steps + 1]):
        if way != ANY_WAY and rules.walks[walk, 0] != way:
            continue
        coins, end, bought = at.coins[team], rules.walks[walk, 1], 0
        slips, beers = rules.walks[walk, 2] & spills, rules.walks[walk, 3] & at.sites
        while slips:
            coins, slips = max(coins - rules.amount[t.SPILLED_PINT], 0), slips & (slips - 1)
        while beers and coins >= price:
            coins, bought, beers = coins - price, bought + 1, beers & (beers - 1)
        coins, away = max(coins + rules.pay[end], 0), rules.to_beer[at.sites, rules.rest[end]]
        best = max(best, bought + worth(rules.after_roll, min(turns, HORIZON), coins, away))
    return best


@compilable
def odds_of(steps: int, dice: int) -> float:
    return 1 / 6 if dice == 1 else (6 - abs(steps - 7)) / 36


@compilable
def _value(rules: Tables, now: Night, action: int, spare: Any) -> float:
    verb, item, number = rules.actions[action]
    me, spills = now.me, spills_for(now, now.me)
    if verb == t.GO:
        return best_walk(rules, now, me, now.turns, now.steps, number - 1, spills)
    if (now.stage == t.SHOP or now.stage == t.DISCARD) and not now.turns:
        return -1.0 if verb == t.BUY else 0.0
    spare[0] = now
    at = spare[0]
    if verb == t.USE:
        return _using(rules, at, item, number, spills, spare) - _kept(rules, at, item)
    if verb != t.ROLL and at.turns:
        at.turns, at.discount = at.turns - 1, 0
    if verb == t.DROP:
        return -_holding(rules, at, item, spills, spare)
    extra = 0.0
    if verb == t.BUY:
        at.coins[me] -= rules.price[item]
        if count_held(at) >= rules.hand_limit:
            extra = math.inf
            for held in range(KINDS_OF_ITEM):
                extra = min(extra, _kept(rules, at, held)) if at.held[me, held] else extra
        return _holding(rules, at, item, spills, spare) - extra
    if verb == t.RISK:
        lost = _rolling(rules, at, spills)
        at.coins[me] += at.card[t.CARD_GAMBLE]
        return (lost + _rolling(rules, at, spills)) / 2
    if verb == t.TARGET:
        collect(at, (me + number) % TEAMS, at.card[t.CARD_RIVAL])
    elif now.stage == t.GAMBLE:
        at.coins[me] = max(at.coins[me] + at.card[t.CARD_COINS], 0)
        extra = at.card[t.CARD_ITEMS] * rules.keep[t.DOUBLE]
    return _rolling(rules, at, spills) + extra


@compilable
def _kept(rules: Tables, at: Night, item: int) -> float:
    held = count_held(at)
    patience = min(1.0, max(0, at.turns - max(0, held - 1)) / TURNS_TO_WAIT)
    return float(rules.keep[item] * patience * (1.0 if held < rules.hand_limit else 0.7))


@compilable
def _holding(rules: Tables, at: Night, item: int, spills: int, spare: Any) -> float:
    best = _rolling(rules, at, spills) + _kept(rules, at, item)
    for action in range(len(rules.actions)):
        if rules.actions[action, 0] == t.USE and rules.actions[action, 1] == item:
            best = max(best, _using(rules, at, item, rules.actions[action, 2], spills, spare))
    return best


@compilable
def _using(rules: Tables, now: Night, item: int, number: int, spills: int, spare: Any) -> float:
    me, amount, total = now.me, rules.amount[item], 0.0
    rival, here = (me + number) % TEAMS, now.space[me]
    spare[1] = now
    at = spare[1]
    at.dice = 2 if item == t.DOUBLE else 1
    if item == t.LOADED_DIE:
        return _walking(rules, at, number, spills) - _threat(rules, at)
    if item == t.SPILLED_PINT:
        for step in range(1, TEAMS):
            collect(at, (me + step) % TEAMS, amount)
            total += _rolling(rules, at, spills) / (TEAMS - 1)
            spare[1] = now
        return outlook.SPILL_ODDS * total + (1 - outlook.SPILL_ODDS) * _rolling(rules, at, spills)
    if item == t.MOVING_DAY:
        away = 1 << rules.nearest[now.sites, here, number - 1]
        for site in range(SITES):
            if not now.sites >> site & 1:
                at.sites = now.sites + (1 << site) - away
                total += _rolling(rules, at, spills)
        return float(total / (SITES - rules.beers))
    if item == t.SHOWDOWN:
        collect(at, rival, amount)
        won = _rolling(rules, at, spills) + bonus_gain(_lead(at.wins, me), at.turns, 0.5, 1.0)
        spare[1] = now
        collect(at, rival, -amount)
        lost = _rolling(rules, at, spills)
        return outlook.SHOWDOWN_ODDS * won + (1 - outlook.SHOWDOWN_ODDS) * lost
    if item == t.TAXI:
        at.space[me] = rules.taxi[at.sites, here]
    elif item == t.HAPPY_HOUR:
        at.discount = amount
    elif item == t.STOOL_SWAP:
        at.space[me], at.space[rival] = at.space[rival], here
    elif item == t.STICKY_FINGERS:
        collect(at, rival, amount)
    elif item == t.TIP_JAR:
        for step in range(1, TEAMS):
            collect(at, (me + step) % TEAMS, amount)
    return _rolling(rules, at, spills)


@compilable
def _lead(counts: Any, me: int) -> int:
    others = max(counts[(me + 1) % TEAMS], counts[(me + 2) % TEAMS], counts[(me + 3) % TEAMS])
    return int(counts[me] - others)


@compilable
def _walking(rules: Tables, at: Night, steps: int, spills: int) -> float:
    bonus = bonus_gain(_lead(at.distance, at.me), at.turns, 1.7, steps - 3.5)
    return best_walk(rules, at, at.me, at.turns, steps, ANY_WAY, spills) + bonus


@compilable
def _rolling(rules: Tables, at: Night, spills: int) -> float:
    own, dice = 0.0, max(at.dice, 1)
    for steps in range(dice, 6 * dice + 1):
        own += odds_of(steps, dice) * _walking(rules, at, steps, spills)
    return own - _threat(rules, at)


@compilable
def _threat(rules: Tables, at: Night) -> float:
    total = 0.0
    for rival in range(TEAMS):
        if rival != at.me:
            left = min(at.turns, HORIZON) + int(rival > at.me)
            away = rules.to_beer[at.sites, at.space[rival]]
            total += math.exp(at.beers[rival] + worth(rules.prospect, left, at.coins[rival], away))
    return math.log(total)
