"""Drunk Pyramid."""

from collections.abc import Sequence

import nightcap_core as nc
from nightcap_core.script.cards import RANKS
from nightcap_core.script.pictures import move, picture

from .house import POLICIES, Minigame, Points
from .pyramid import Pyramid, ranks_of

NO_CLAIM, BELIEVED, TRUE, BLUFF = VERDICTS = range(4)
_NOTES = "No claim", "Believed", "True", "Bluff"
_CLAIMS = {False: "Pass", True: "Claim a match"}


class DrunkPyramid(Minigame, frozen=True):
    """As each card turns, claim to hold a match, and challenge the one who looks guilty."""

    id, title, seats = "drunk-pyramid", "Drunk Pyramid", range(2, 6)
    learned = POLICIES / "drunk-pyramid.safetensors"
    opening = (
        "Score by claiming to hold the turned card's rank, truly or not, and by catching bluffers: "
        "most points wins."
    )
    example_says = ("was bluffing",)
    rules = (
        "You hold three cards, tens to aces. Three more turn, worth 1, 2 and 3.",
        "For each, you may claim to hold its rank, then challenge one rival. "
        "A believed claim scores its worth.",
        "If challenged, a true claim scores double and costs the challenger its worth. "
        "A bluff loses it, and they gain it.",
        "Most points wins. A tie goes to the highest card in hand.",
    )
    most_options, most_turns = 5, 6
    facts = {"held": nc.Among(range(4)), "claiming": nc.Among((False, True))}
    hand: int = 3
    rows: int = 3

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, deck = Points(table), table.deck(nc.cards("10"))
        hands = table.hands(deck, self.hand, most=self.hand)
        pyramid, ranks = Pyramid(table, deck, self.rows), ranks_of(hands)
        verdicts = table.keep_each("verdicts", VERDICTS, [], most=self.rows, tile="")
        for worth in table.rounds(self.rows):
            card = pyramid.turn()
            table.say("The pyramid turns {card}, worth {worth}.", card=card, worth=worth)
            rank = card.rank
            held = {player: own.count(rank) for player, own in ranks.items()}
            table.announce("Who claims to hold a match for the {card}?", card=card)
            claims = await table.together(
                player.pick(
                    "Do you claim to match the {rank}? You may bluff.",
                    _CLAIMS,
                    facts={"held": held[player], "claiming": True},
                    rank=RANKS[rank],
                )
                for player in hands
            )
            claimants = [player for player in hands if claims[player]]
            table.say("Claiming a match: {claimants}.", claimants=claimants)
            table.announce("Who is bluffing about the {card}?", card=card)
            doubts = await table.together(
                player.pick(
                    "Is anyone bluffing?",
                    [None, *suspects],
                    label=_challenge,
                    facts={"held": held[player], "claiming": False},
                )
                for player in hands
                if (suspects := [one for one in claimants if one != player])
            )
            doubted: dict[nc.Who | None, list[nc.Who]] = {}
            for doubter, suspect in doubts.items():
                doubted.setdefault(suspect, []).append(doubter)
            gains = dict.fromkeys(hands, 0)
            for player in hands:
                doubters = doubted.get(player, ())
                verdict = (TRUE if held[player] else BLUFF) if doubters else int(claims[player])
                verdicts[player].append(verdict)
                gain, stake = worth * (0, 1, 2, -1)[verdict], -worth if verdict == TRUE else worth
                gains[player] += gain
                for doubter in doubters:
                    gains[doubter] += stake
                if doubters:
                    table.say(
                        "{claimant} {bluffed:shows a match|was bluffing}: {gain:+}. "
                        "Challenged by {doubters}: {stake:+}.",
                        claimant=player,
                        bluffed=verdict == BLUFF,
                        gain=gain,
                        doubters=doubters,
                        stake=stake,
                    )
                elif claims[player]:
                    table.say("{claimant} is believed: {gain:+}.", claimant=player, gain=gain)
            points.add(gains)
            if table.watched:
                moves = [move(p, doubts.get(p), _NOTES[verdicts[p][-1]]) for p in hands]
                points.reveal(picture("faces", moves=moves))
        highest = {player: max(hand) for player, hand in hands.items()}
        return points.finish(highest, "the highest card in hand")

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        held = asked.facts["held"]
        if asked.facts["claiming"]:
            return 1 if held else nc.weighted([3, 2], whims)
        # Each match in this hand is one that a claimant cannot hold.
        doubts = nc.weighted([(3, 1, 0, 0)[held], 2], whims)
        return doubts and 1 + whims[4] % (len(asked.options) - 1)


def _challenge(suspect: nc.Who | None) -> object:
    return nc.sentence("Challenge {suspect}", suspect=suspect) if suspect else "Believe them"
