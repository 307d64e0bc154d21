"""Mia, also called Mäxchen: the pub's game of two dice under a cup."""

from importlib.resources import files
from typing import Annotated

import nightcap_core as nc

MIA = 21
PLAIN = [10 * high + low for high in range(3, 7) for low in range(1, high)]
ROLLS = (*PLAIN, 11, 22, 33, 44, 55, 66, MIA)
"""From the lowest to the highest."""
_HIGHER = {claim: {*ROLLS[at:]} for at, claim in enumerate((None, *ROLLS))}


class Mia(nc.Script, frozen=True):
    """Roll under the cup, and claim more than the last player did. Lie if you have to."""

    id, title, seats, order = "mia", "Mia", range(2, 9), 3
    scored_in, foresight, most_options, most_turns = "lives", 1, len(ROLLS), 600
    learned = files(__package__) / "learned.safetensors"
    opening = (
        "Claim a higher dice roll, bluffing if needed: caught liars and wrong doubters lose lives; "
        "the last one alive wins."
    )
    example_says = "claims 6", "A lie"
    rules = (
        "Roll two dice in secret. The higher is the tens, so a 3 and a 5 are 53.",
        "Doubles beat all plain rolls, and 21, Mia, beats everything.",
        "Claim a roll that beats the last claim, truly or not. The next player rolls or doubts it.",
        "A doubt lifts the cup. If the dice are worse than the claim, the liar loses a life. "
        "If not, the doubter does.",
        "Giving up on a Mia costs one life, and wrongly doubting it costs two. "
        "The last player with a life wins.",
    )
    lives: Annotated[int, nc.house_rule("Lives", 1, 6)] = 3

    async def play(self, table: nc.Play) -> None:
        claim = table.keep("claim", ROLLS, tile="To beat: {value}")
        for player in table.players:
            player.score(self.lives)
        roller = table.draw(table.players).reveal()
        while roller.rivals:
            cup, judge = table.dice(2, seen_by=roller), roller.next
            higher = _HIGHER[claim.value]
            table.announce("What does {roller} claim to have rolled?", roller=roller)
            claim.value = said = await roller.pick(
                "You rolled {roll}. What do you claim?", ROLLS, only=higher, roll=_roll(cup)
            )
            table.say("{roller} claims {claim}.", roller=roller, claim=said)
            answers = {False: "Give up" if said == MIA else "Roll to beat it", True: "Lift the cup"}
            table.announce("{roller} claims {claim}. Is it true?", roller=roller, claim=said)
            doubts = await judge.pick(
                "{roller} claims {claim}. Is it true?", answers, roller=roller, claim=said
            )
            loser, cost = judge, 1
            if doubts:
                roll = _roll(cup.reveal())
                lied = ROLLS.index(roll) < ROLLS.index(said)
                loser, cost = (roller, 1) if lied else (judge, 1 + (said == MIA))
                table.say(
                    "{judge} lifts {roller}'s cup: {roll}. {lied:No lie|A lie}!",
                    judge=judge,
                    roller=roller,
                    roll=roll,
                    lied=lied,
                )
            cup.clear()
            roller = judge
            if doubts or said == MIA:
                loser.score(-min(cost, loser.points))
                table.say("{loser} loses {cost:a life|# lives}.", loser=loser, cost=cost)
                if not loser.points:
                    loser.knock_out()
                    table.say("{loser} is out.", loser=loser)
                roller, claim.value = loser.next if loser.out else loser, None


def _roll(dice: nc.Pile[int] | list[int]) -> int:
    low, high = sorted(dice)
    return 10 * high + low
