"""Buy the Round: spread your purse over five bars. The side that spends most takes each."""

from collections.abc import Mapping, Sequence

import nightcap_core as nc
from nightcap_core.script.pictures import Picture, Spot, mark, move, picture

from .house import POLICIES, Minigame, Points, side_totals


class BuyTheRound(Minigame, frozen=True):
    """Ten tokens must last for five bars. Whoever puts in most takes the bar, and all pay."""

    id, title, seats = "buy-the-round", "Buy the Round", range(2, 9)
    teams = {"alone": seats, "pairs": (4, 6, 8), "two-teams": (4, 6, 8)}
    most_options, most_turns = 11, 4
    learned = POLICIES / "buy-the-round.safetensors"
    opening = (
        "Secretly bid ten tokens across five bars: the highest bid takes each bar's points, and "
        "most points wins."
    )
    rules = (
        "You each have ten tokens for five bars, worth 1 to 5, in an order that all can see.",
        "At each bar, put in some tokens in secret. Win or lose, they are spent. "
        "The last bar takes what is left.",
        "Partners add theirs up. Whoever puts in most takes the bar, and if level, nobody does.",
        "Most points wins.",
    )
    purse: int = 10
    worths: tuple[int, ...] = (1, 2, 3, 4, 5)

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, worths = Points(table), table.shuffled(self.worths)
        now = table.keep("now", self.worths, tile="Worth {value}")
        then = table.keep("then", self.worths, most=len(worths) - 1, tile="Later: {value}")
        purses = table.keep_each("tokens", range(self.purse + 1), self.purse, tile="{value} left")
        amounts = tuple(range(self.purse + 1))
        if table.heard:
            _show(table, purses)
        for number, worth in enumerate(table.rounds(worths), 1):
            now.value, then.value = worth, worths[number:]
            table.announce("Who bids most for a bar worth {worth}?", worth=worth)
            spent = purses.copy()
            if later := then.value:
                spent |= await table.together(
                    player.pick(
                        "This bar is worth {worth}. How many tokens do you put in?",
                        amounts[: purse + 1],
                        columns=purse + 1 if purse < 4 else 4,
                        worth=worth,
                        facts={"worth": worth, "later": later, "purse": purse},
                    )
                    for player, purse in purses.items()
                    if purse
                )
            for player, tokens in spent.items():
                purses[player] -= tokens
            totals = side_totals(table, spent)
            most = max(totals)
            taker = totals.index(most) if totals.count(most) == 1 else None
            if table.heard:
                _tell(table, spent, purses)
            if table.watched:
                table.reveal(self._glasses(table, spent, totals, taker, worth))
            if taker is None:
                table.say("Level: nobody takes the bar worth {worth}.", worth=worth)
                continue
            winners = table.sides[taker]
            words = "{winners} {several:takes|take} the bar: {worth:+}."
            table.say(words, winners=winners, several=len(winners) > 1, worth=worth)
            points.add({winners[0]: worth})
        now.value = None
        return points.finish()

    def _glasses(
        self,
        table: nc.Play,
        spent: Mapping[nc.Who, int],
        totals: Sequence[int],
        taker: int | None,
        worth: int,
    ) -> Picture:
        glasses = [Spot(f"{total}", total, mark(at == taker)) for at, total in enumerate(totals)]
        moves = [
            move(player, at, f"{spent[player]}", gain=worth * (at == taker))
            for at, side in enumerate(table.sides)
            for player in side
        ]
        return picture("glass", glasses, moves, span=(0, max(self.purse, *totals)))

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        """Spends in proportion to the bar's worth, give or take a token."""
        purse, worth = asked.facts["purse"], asked.facts["worth"]
        whole = worth + sum(asked.facts["later"])
        share: int = (2 * purse * worth + whole) // (2 * whole) + nc.weighted([1, 2, 1], whims) - 1
        return min(max(share, 0), len(asked.options) - 1)


def _show(table: nc.Play, purses: Mapping[nc.Who, int]) -> None:
    for player in table.players:
        player.tell("{purse:# token|# tokens}", purse=purses[player])


def _tell(table: nc.Play, spent: Mapping[nc.Who, int], purses: Mapping[nc.Who, int]) -> None:
    for side in table.sides:
        stakes = [nc.sentence("{player} puts in {tokens}", player=p, tokens=spent[p]) for p in side]
        left = sum([purses[player] for player in side])
        table.say("{stakes}, leaving them {left}.", stakes=stakes, left=left)
    _show(table, purses)
