"""Drunken Pyramid."""

from collections.abc import Sequence
from functools import partial

import nightcap_core as nc
from nightcap_core.script.cards import RANKS, SUITS
from nightcap_core.script.pictures import Move, move, picture

from .house import POLICIES, Minigame, Points
from .pyramid import Pyramid, ranks_of

BELIEVED, TRUE, BLUFF = VERDICTS = range(3)


class DrunkenPyramid(Minigame, frozen=True):
    """A duel of bluffs: say how many of your cards match the one turned, and be believed or not."""

    id, title, seats = "drunken-pyramid", "Drunken Pyramid", (2,)
    learned = POLICIES / "drunken-pyramid.safetensors"
    opening = (
        "Score by claiming how many of your cards match the turned one, or by catching a bluff: "
        "most points wins."
    )
    example_says = ("catches a bluff",)
    rules = (
        "You each hold five cards, jacks to aces. Four more turn, worth 1, 1, 2 and 2.",
        "On two of them you must claim to hold at least 1, 2 or 3 of that rank.",
        "Believed, each claimed card scores the worth. "
        "Challenged, the truth scores double; a bluff scores for your rival.",
        "Most points wins. A tie goes to the highest card in hand.",
    )
    most_options, most_turns = 3, 4
    facts = dict.fromkeys(("held", "claim", "unseen"), nc.Among(range(4)))
    hand: int = 5
    worths: tuple[int, ...] = (1, 1, 2, 2)
    claims: tuple[int, ...] = (1, 2, 3)

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, deck = Points(table), table.deck(nc.cards("J"))
        hands = table.hands(deck, self.hand, most=self.hand)
        pyramid, ranks, turned = Pyramid(table, deck, len(self.worths)), ranks_of(hands), []
        claims = table.keep("claims", self.claims, [], most=len(self.worths), tile="").value
        verdicts = table.keep("verdicts", VERDICTS, [], most=len(self.worths), tile="").value
        first, second = table.shuffled(table.players)
        duels = [(first, second), (second, first), (second, first), (first, second)]
        for (claimant, judge), worth in zip(table.rounds(duels), self.worths, strict=True):
            card = pyramid.turn()
            turned.append(number := card.rank)
            rank, held = RANKS[number], ranks[claimant].count(number)
            table.say("The pyramid turns {card}, worth {worth} a match.", card=card, worth=worth)
            table.announce(
                "How many of rank {rank} does {who} claim to hold?", rank=rank, who=claimant
            )
            claim = await claimant.pick(
                "How many cards of rank {rank} do you claim?",
                self.claims,
                label=partial(_label, worth),
                facts={"held": held},
                rank=rank,
                worth=worth,
            )
            claims.append(claim)
            words = "{claimant} claims to hold at least {claim} of rank {rank}."
            table.say(words, claimant=claimant, claim=claim, rank=rank)
            if table.watched:
                table.picture = picture("cards", moves=[_claimed(claimant, claim, "?")])
            unseen = len(SUITS) - turned.count(number) - ranks[judge].count(number)
            table.announce(
                "Does {who} hold {claim} of rank {rank}?", who=claimant, claim=claim, rank=rank
            )
            doubts = await judge.pick(
                "Does {claimant} hold at least {claim} of rank {rank}?",
                {False: "Believe", True: "Challenge"},
                facts={"claim": claim, "unseen": unseen},
                claimant=claimant,
                claim=claim,
                rank=rank,
            )
            verdicts.append(verdict := (TRUE if held >= claim else BLUFF) if doubts else BELIEVED)
            scorer = judge if verdict == BLUFF else claimant
            gain = claim * worth * (2 if verdict == TRUE else 1)
            table.say(
                "{judge} {verdict:believes it|challenges, but it is true|catches a bluff}: "
                "{scorer} scores {gain}.",
                judge=judge,
                verdict=verdict,
                scorer=scorer,
                gain=gain,
            )
            points.add({scorer: gain})
            if table.watched:
                said = move(
                    judge, note="Challenges" if doubts else "Believes", good=scorer == judge
                )
                shown = _claimed(claimant, claim, ("?", rank, "✗")[verdict], scorer == claimant)
                points.reveal(picture("cards", moves=[said, shown]))
        highest = {player: max(hand) for player, hand in hands.items()}
        return points.finish(highest, "the highest card in hand")

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        facts = asked.facts
        if "held" in facts:
            bluff = nc.weighted([5, 1], whims)
            return self.claims.index(min(max(facts["held"] + bluff, 1), self.claims[-1]))
        spare = facts["unseen"] - facts["claim"]
        if spare < 0:
            return 1
        weights = [1, 5] if facts["claim"] > 1 and not spare else [3 + 3 * spare, 2]
        return nc.weighted(weights, whims)


def _label(worth: int, claim: int) -> object:
    return nc.sentence(
        "{claim} in my hand, for {stake:# point|# points}", claim=claim, stake=claim * worth
    )


def _claimed(claimant: nc.Who, claim: int, face: str, good: bool | None = None) -> Move:
    return move(claimant, note=f"Claims {claim}", cards=[face] * claim, good=good)
