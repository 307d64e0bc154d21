"""Last Orders."""

from collections.abc import Mapping, Sequence

import nightcap_core as nc
from nightcap_core.script.pictures import Picture, Spot, move, picture

from .house import POLICIES, Minigame, Points

SETTLE_UP, SMALL, LARGE = ORDERS = range(3)


class LastOrders(Minigame, frozen=True):
    """Run up a secret tab with dice, as near to the limit as you dare."""

    id, title, seats = "last-orders", "Last Orders", range(2, 9)
    teams = {"alone": seats, "pairs": (4, 6, 8), "two-teams": (4, 6, 8)}
    learned = POLICIES / "last-orders.safetensors"
    opening = (
        "Order drinks to raise your tab, which scores its total unless it goes over 13: most "
        "points wins."
    )
    rules = (
        "You start with a secret tab of 2 to 12. The limit is 13.",
        "Up to three times, order a small one (adds 1 to 3) or a large one (adds 1 to 6), "
        "or settle up.",
        "A tab scores its total, so exactly 13 is the best. "
        "Go over, and you are cut off with nothing.",
        "Most points after two tabs wins. Partners add theirs up.",
    )
    most_options, most_turns = 3, 6
    tabs: int = 2
    orders: int = 3
    limit: int = 13
    die: int = 6
    sizes: tuple[int, ...] = (0, 3, 6)
    """The most that each order adds. The first is no order."""

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, limit = Points(table), self.limit
        table.keep("limit", [limit], limit, tile="Limit {value}")
        amounts = range(2, limit + self.sizes[LARGE])
        tabs = table.keep_each("tab", amounts, secret=True, tile="Tab {value}")
        orders = table.keep_each("orders", ORDERS, most=self.orders, tile="")
        over = table.keep_each("over", (False, True), tile="")
        options = {
            SETTLE_UP: "Settle up",
            SMALL: nc.sentence("A small one: adds 1 to {most}", most=self.sizes[SMALL]),
            LARGE: nc.sentence("A large one: adds 1 to {most}", most=self.sizes[LARGE]),
        }
        dice: dict[nc.Who, list[nc.Secret[int]]] = {player: [] for player in table.players}

        def roll(player: nc.Who, faces: int) -> int:
            dice[player].append(die := table.roll(faces))
            return die.show(player)

        table.announce("Another drink, without going over {limit}?", limit=self.limit)
        for _ in table.rounds(self.tabs):
            for player in table.players:
                tabs[player] = roll(player, self.die) + roll(player, self.die)
                orders[player], over[player] = [], None
            if table.watched:
                hidden = [move(player, note="Secret tab", cards="?") for player in table.players]
                table.picture = picture("cards", moves=hidden)
            ordering = table.players
            for _ in range(self.orders):
                picks = await table.together(
                    player.pick(
                        "Your tab is {tab}, and the limit is {limit}. Another?",
                        options,
                        facts={"tab": tabs[player]},
                        tab=tabs[player],
                        limit=limit,
                    )
                    for player in ordering
                )
                for player, order in picks.items():
                    orders[player].append(order)
                    if order:
                        tabs[player] += roll(player, self.sizes[order])
                        table.hint((tabs[player] >= limit) + (tabs[player] > limit), dice[player])
                    if table.heard:
                        words = "{player} {order:settles up|orders a small one|orders a large one}."
                        table.say(words, player=player, order=order)
                    if tabs[player] >= limit:
                        over[player] = tabs[player] > limit
                        table.say(
                            "{player} {over:hits {limit} exactly, the best tab there is"
                            "|goes over {limit}, and is cut off}.",
                            player=player,
                            over=over[player],
                            limit=limit,
                        )
                ordering = [player for player in ordering if picks[player] and tabs[player] < limit]
            for player, tab in tabs.items():
                while dice[player]:
                    dice[player].pop().reveal()
                if table.heard:
                    words = "{player} ran up {tab}{over:: {tab:+}|, over the limit: 0}."
                    table.say(words, player=player, tab=tab, over=tab > limit)
            points.add({player: tab * (tab <= limit) for player, tab in tabs.items()})
            if table.watched:
                points.reveal(self._track(tabs))
        tabs |= dict.fromkeys(tabs)
        return points.finish()

    def _track(self, tabs: Mapping[nc.Who, int]) -> Picture:
        moves = [move(p, tab, str(tab), good=tab <= self.limit) for p, tab in tabs.items()]
        line = Spot(str(self.limit), self.limit, "good")
        return picture("track", [line], moves, span=(0, self.limit + self.sizes[LARGE]))

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        room = self.limit - asked.facts["tab"]
        return max(order for order, size in enumerate(self.sizes) if size <= room)
