"""Same Same But Different."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import nightcap_core as nc
from nightcap_core.script.pictures import Spot, move, picture

from .house import POLICIES, Minigame, Points

MENUS = (
    ("Peanuts", "Olives", "Chips", "Nachos", "Wings"),
    ("Water", "Cola", "Lemonade", "Smoothie", "Milkshake"),
    ("Toast", "Porridge", "Omelette", "Pancakes", "Fry-up"),
    ("Walk", "Bike", "Bus", "Taxi", "Limousine"),
    ("Kazoo", "Ukulele", "Trumpet", "Cello", "Piano"),
    ("Tent", "Hostel", "Cabin", "Villa", "Castle"),
    ("Goldfish", "Hamster", "Cat", "Dog", "Pony"),
    ("Mint", "Cookie", "Brownie", "Sundae", "Cheesecake"),
)
"""Each from the cheapest, at 1 point, to the dearest, at 5."""
PRICES = range(1, 6)


class SameSame(Minigame, frozen=True):
    """Order in secret from one menu, and guess what the others will have."""

    id, title = "same-same-but-different", "Same Same But Different"
    seats, crowd_from = range(3, 100), 5
    teams = {"one-against-all": (3, 4), "alone": range(5, 100)}
    learned = POLICIES / "same-same-but-different.safetensors"
    opening = (
        "Order in secret: the team scores by matching the lone player, who scores by being "
        "different; most points wins."
    )
    crowd_opening = (
        "Your order scores its price, doubled if someone matches it, but the most popular scores "
        "nothing: most points wins."
    )
    example_says = ("which is different",)
    rules = (
        "Everyone secretly orders from a menu of five things, priced 1 to 5.",
        "If any of the others orders the same as the lone player, they score 3 together.",
        "If none does, the lone player scores the price of the order.",
        "Most points after five menus wins.",
    )
    crowd_rules = (
        rules[0],
        "The room's favourite sells out, and scores nothing. "
        "If favourites tie, the dearest sells out.",
        "Any other order scores its price, or double if someone else ordered the same.",
        rules[3],
    )
    most_options, most_turns = 5, 5
    facts = {"place": nc.Among(range(3))}
    rounds: int = 5
    matched: int = 3
    menus: tuple[tuple[str, ...], ...] = MENUS

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, menus = Points(table), table.deck(self.menus, self.rounds)
        serve = _Room(table).serve if table.crowd else partial(self._serve, table)
        for _ in table.rounds(self.rounds):
            menu = menus.turn()
            if table.watched:
                table.picture = picture("answers", _priced(menu))
            await serve(points, menu)
        return points.finish()

    async def _serve(self, table: nc.Play, points: Points, menu: Sequence[str]) -> None:
        (lone,), others = table.sides
        table.announce("What will {lone} order?", lone=lone)
        label = partial(_label, menu)
        asks = [lone.pick("Order something that none of the others will.", PRICES, label=label)]
        asks += [
            player.pick(
                "What will {lone} order?", PRICES, label=label, facts={"place": n}, lone=lone
            )
            for n, player in enumerate(others)
        ]
        orders = await table.together(asks)
        price = orders[lone]
        same = [player for player in others if orders[player] == price]
        points.add({same[0]: self.matched} if same else {lone: price})
        if table.heard:
            guesses = [
                nc.sentence("{player} orders {item}", player=player, item=menu[orders[player] - 1])
                for player in others
            ]
            table.say("{guesses:, }.", guesses=guesses)
            table.say(
                "{lone} orders {item}, the same as {same}: the team scores {gain}."
                if same
                else "{lone} orders {item}, which is different: {gain:+}.",
                lone=lone,
                item=menu[price - 1],
                same=same,
                gain=self.matched if same else price,
            )
        if table.watched:
            moves = [move(p, orders[p] - 1, gain=self.matched * (p in same)) for p in others]
            moves.append(move(lone, price - 1, good=not same))
            points.reveal(picture("answers", _priced(menu), moves))

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        if "place" not in asked.facts:
            return nc.weighted([3, 3, 1, 6, 7], whims)
        # The three can't confer, so each leans to a different dear order, to cover the menu.
        weights = [2, 4, 3, 3, 4]
        weights[-1 - asked.facts["place"]] += 10
        return nc.weighted(weights, whims)


class _Room:
    """The game for a crowd."""

    def __init__(self, table: nc.Play) -> None:
        self._table = table
        self._gains = table.keep_each("gain", range(2 * PRICES[-1] + 1), secret=True, tile="")
        counts = range(len(table.players) + 1)
        self._counts = table.keep("orders", counts, most=len(PRICES), tile="")

    async def serve(self, points: Points, menu: Sequence[str]) -> None:
        table, label = self._table, partial(_label, menu)
        question = "Order the same as someone, but not the room's favourite."
        table.announce(question)
        orders = await table.together(p.pick(question, PRICES, label=label) for p in table.players)
        counts = Counter(orders.values())
        favourite = max(PRICES, key=lambda price: (counts[price], price))
        self._counts.value = [counts[price] for price in PRICES]
        table.say(
            "Orders: {orders:, }.",
            orders=[
                nc.sentence("{item} {count}", item=menu[n - 1], count=counts[n]) for n in PRICES
            ],
        )
        table.say("Sold out, and worth nothing: {item}.", item=menu[favourite - 1])
        moves = []
        for player, price in orders.items():
            if price is None or price == favourite:
                gain, result = 0, "No order" if price is None else "Sold out"
            else:
                gain, result = (2 * price, "Shared") if counts[price] > 1 else (price, "Alone")
            self._gains[player] = gain
            player.tell(result + ": {gain:+}", gain=gain)
            if table.watched:
                moves.append(move(player, price and price - 1, result))
        points.add(self._gains)
        if table.watched:
            spots = _priced(menu, favourite)
            points.reveal(picture("answers", spots, moves))


def _label(menu: Sequence[str], price: int) -> object:
    return nc.sentence("{item}, for {price}", item=menu[price - 1], price=price)


def _priced(menu: Sequence[str], sold_out: int | None = None) -> list[Spot]:
    return [Spot(f"{menu[n - 1]} ({n})", None, "bad" if n == sold_out else None) for n in PRICES]
