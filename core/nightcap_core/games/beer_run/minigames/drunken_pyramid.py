"""A duel of bluffs: say how many of your cards match the one turned, and be believed or not."""

from .kit import deck
from .kit.points import Points
from .kit.script import Ask, Minigame, Play, Scores, Step, ask, turn, weighted

HAND = 5
WORTHS = (1, 1, 2, 2)
CLAIMS = (1, 2, 3)


def script(play: Play) -> Step[Scores]:
    points = Points(play)
    hands, pyramid = deck.deal(play, play.players, HAND, lowest="J")
    first, second = play.sample(play.players)
    duels = [(first, second), (second, first), (second, first), (first, second)]
    for number, (claimant, judge) in enumerate(duels):
        card, worth, turned = pyramid[number], WORTHS[number], pyramid[: number + 1]
        rank = deck.RANKS[deck.rank(card)]
        play.shown = [*deck.faces(turned), *"?" * (len(WORTHS) - len(turned))]
        play.say(f"The pyramid turns {deck.face(card)}, worth {worth} a match.")
        held = deck.matches(card, hands[claimant])
        options = [f"{count} of them, for {count * worth}" for count in CLAIMS]
        pick = yield from turn(
            claimant, ask(f"How many cards of rank {rank} do you claim?", options, held=held)
        )
        claim, stake = CLAIMS[pick], CLAIMS[pick] * worth
        play.say(claimant, f" claims to hold at least {claim} of rank {rank}.")
        unseen = len(deck.SUITS) - deck.matches(card, [*turned, *hands[judge]])
        question = ("Does ", claimant, f" hold at least {claim} of rank {rank}?")
        doubts = yield from turn(
            judge, ask(question, ["Believe", "Challenge"], claim=claim, unseen=unseen)
        )
        if not doubts:
            scorer, gain, verdict = claimant, stake, "believes it"
        elif held >= claim:
            scorer, gain, verdict = claimant, 2 * stake, "challenges, but it is true"
        else:
            scorer, gain, verdict = judge, stake, "catches a bluff"
        play.say(judge, f" {verdict}: ", scorer, f" scores {gain}.")
        points.add({scorer: gain})
    return points.finish(
        {player: hand[-1] for player, hand in hands.items()}, "the highest card in hand"
    )


def strategy(asked: Ask, whims: bytes) -> int:
    facts = asked.facts
    if "held" in facts:
        bluff = weighted([5, 1], whims)
        return CLAIMS.index(min(max(facts["held"] + bluff, 1), CLAIMS[-1]))
    spare = facts["unseen"] - facts["claim"]
    if spare < 0:
        return 1
    return weighted([1, 5] if facts["claim"] > 1 and not spare else [3 + 3 * spare, 2], whims)


MINIGAME = Minigame(script, strategy)
