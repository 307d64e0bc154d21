"""Flip a War: everyone bids for six prizes in secret, from equal hands."""

from collections.abc import Mapping, Sequence

import nightcap_core as nc
from nightcap_core.script.pictures import Picture, Spot, move, picture

from .house import POLICIES, Minigame, Points


class FlipAWar(Minigame, frozen=True):
    """Everyone holds the same six cards. Outbid the others for each prize, but only just."""

    id, title, seats = "flip-a-war", "Flip a War", range(2, 6)
    most_options, most_turns = 6, 5
    facts = {"prize": nc.Among(range(1, 21)), "later": nc.Among(range(1, 7), 5)}
    learned = POLICIES / "flip-a-war.safetensors"
    opening = (
        "Secretly bid one of your six cards, each only once: the highest takes the prize, and most "
        "prize points wins."
    )
    rules = (
        "You each hold the cards 1 to 6. Six prizes, worth 1 to 6, turn up one by one.",
        "Bid a card in secret: the highest takes the prize. Each card is spent once.",
        "If the highest bids are equal, the prize stays on the table, to go with the next.",
        "Most points wins.",
    )
    cards: tuple[int, ...] = (1, 2, 3, 4, 5, 6)

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, prizes = Points(table), table.deck(self.cards)
        pot = table.keep("prize", range(sum(self.cards) + 1), 0, tile="Prize {value}")
        hands = table.keep_each("hand", self.cards, list(self.cards), most=len(self.cards))
        later = sorted(self.cards)
        for _ in table.rounds(len(self.cards)):
            later.remove(turned := prizes.turn())
            pot.value += turned
            table.announce(
                "Who plays the highest card for {prize:# point|# points}?", prize=pot.value
            )
            if later:
                askings, facts = [], {"prize": pot.value, "later": later.copy()}
                for player, hand in hands.items():
                    question = "What do you bid for {prize}?"
                    askings.append(player.pick(question, hand, prize=pot.value, facts=facts))
                bids = await table.together(askings)
            else:
                bids = {player: hand[0] for player, hand in hands.items()}
            highest, winner = -1, None
            for player, bid in bids.items():
                hands[player].remove(bid)
                if bid >= highest:
                    highest, winner = bid, player if bid > highest else None
            if winner is not None:
                points.add({winner: pot.value})
            if table.heard:
                _tell(table, bids, winner, pot.value)
            if table.watched:
                (table if winner is None else points).reveal(_bids(bids, pot.value))
            if winner is not None:
                pot.value = 0
        pot.value = None
        return points.finish()

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        """Bids in step with the prize, and now and then one card higher."""
        place = sum(prize < asked.facts["prize"] for prize in asked.facts["later"])
        return min(place + nc.weighted([2, 1], whims), len(asked.options) - 1)


def _tell(table: nc.Play, bids: Mapping[nc.Who, int], winner: nc.Who | None, prize: int) -> None:
    made = [nc.sentence("{player} bids {bid}", player=p, bid=bid) for p, bid in bids.items()]
    if winner is None:
        table.say("{bids}: war! The {prize} stays on the table.", bids=made, prize=prize)
    else:
        table.say("{bids}: {winner} takes {prize}.", bids=made, winner=winner, prize=prize)


def _bids(bids: Mapping[nc.Who, int], prize: int) -> Picture:
    moves = [move(player, cards=[f"{bid}"]) for player, bid in bids.items()]
    return picture("cards", [Spot(f"Prize {prize}")], moves)
