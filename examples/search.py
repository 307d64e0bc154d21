"""A Drink Exchange agent that tries its orders in sampled worlds, and never sees the real one.

nightcap arena --homies examples/search.py:search,hard,hard,hard --nights 400
"""

from math import exp, sqrt

from nightcap_core.games.drink_exchange import DrinkExchange, resampled_table

WORLDS = 6
DICE = 6
"""About the variance of a price over one round's dice."""
DRIFT = 0.04
"""About the variance of the ratio of two seats' worths over each later round."""
EVENTS = DrinkExchange().reference["events"]


def search(table, prompt, rng):
    seat = prompt["seat"]
    # `advance` lets the rivals order, so that every candidate meets the same rivals' orders.
    worlds = [
        resampled_table(table, seat, rng.getrandbits(64), rivals="hard").advance()
        for _ in range(WORLDS)
    ]

    def promise(order):
        after = [world.submit("you", order, prompt=prompt["key"]) for world in worlds]
        return sum(chance(table, world.view().table.history[-1], seat) for world in after)

    return max(candidates(table, seat), key=promise)


def candidates(table, seat):
    """Keep or sell all stock, and buy one drink: all that we can, or just short of a price step."""
    me, prices, seats = table["seats"][seat], table["prices"], len(table["seats"])
    kept = dict.fromkeys(prices, 0)
    sold = {drink: -held for drink, held in me["stock"].items()}
    options = [kept, sold]
    for drink, price in prices.items():
        for rest, most in (kept, me["coins"] // price), (sold, me["worth"] // price + sold[drink]):
            for units in 0, seats - 1, 3 * seats - 1, 5 * seats - 1, most:
                options.append(rest | {drink: min(units, most)})
    distinct = {tuple(units.values()): units for units in options}
    return [{"type": "order", "units": units} for units in distinct.values()]


def chance(table, played, seat):
    """A rough chance to win, judged before the dice: sampling them would take hundreds of worlds.

    Holding other drinks than a rival widens the spread, which helps whoever is behind.
    """
    rivals = list(standings(table, played))
    worth, stock = rivals.pop(seat)
    odds_against = 0
    for their_worth, their_stock in rivals:
        spread = DICE * sum((stock[drink] - their_stock[drink]) ** 2 for drink in stock)
        spread += DRIFT * (8 - table["round"]) * worth * their_worth
        odds_against += exp(min(1.7 * (their_worth - worth) / sqrt(1 + spread), 50))
    return 1 / (1 + odds_against)


def standings(table, played):
    """Each seat's worth and stock after the event. The crowd will add to what a tip promises."""
    _, trades, event, *_ = played.stages
    tipped = EVENTS[table["tip"]]["moves"] if table["tip"] else {}
    for before, fills, worth in zip(table["seats"], trades.fills, event.worth, strict=True):
        stock = {drink: held + getattr(fills, drink) for drink, held in before["stock"].items()}
        stock |= dict.fromkeys(event.sold_out + event.spilled, 0)
        promised = sum(1.5 * move * stock[drink] for drink, move in tipped.items())
        yield max(worth + promised, 1), stock
