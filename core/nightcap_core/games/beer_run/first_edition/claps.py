"""Partners clap in secret to total a target, each barred from one number."""

from collections.abc import Sequence

import nightcap_core as nc
from nightcap_core.games.minigames.claps import CLAPS, LABEL, Claps, totals
from nightcap_core.games.minigames.house import Minigame, Points, prize
from nightcap_core.script.pictures import Spot, move, picture


class FirstClaps(Minigame, frozen=True):
    id, title, seats, teams = Claps.id, Claps.title, (4,), ("pairs",)
    most_options, most_turns = 3, 5
    facts = {"louder": nc.Among(range(-12, 13)), "first": nc.Among((False, True))}
    opening = (
        "Without talking, score by making your claps and your partner's total the target: the pair "
        "with most points wins."
    )
    rules = (
        "You and your partner each clap 0 to 3 times in secret, to add up to a target. No talking.",
        "Each round you are barred from one number, and only you know which.",
        "Hitting the target scores 3, and one off scores 1.",
        "Most points after five targets wins.",
    )
    targets: tuple[int, ...] = (1, 2, 3, 4, 5)
    claps: tuple[int, ...] = tuple(CLAPS)
    prizes: tuple[int, ...] = (3, 1)
    """By distance from the target."""

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, targets = Points(table), table.deck(self.targets)
        target = table.keep("target", self.targets, tile="Target {value}")
        most = len(self.targets) * self.claps[-1]
        clapped = table.keep_each("clapped", range(most + 1), 0, tile="")
        for _ in table.rounds(len(self.targets)):
            target.value = goal = targets.turn()
            if table.watched:
                starts = [move(player, 0) for player in table.players]
                spot, span = Spot(f"{goal}", goal, "good"), (0, 2 * self.claps[-1])
                table.picture = picture("track", [spot], starts, span=span)
            bars = {player: table.draw(range(len(self.claps))) for player in table.players}
            askings = []
            for player, bar in bars.items():
                barred, (partner,) = bar.show(player), player.partners
                allowed = [count for count in self.claps if count != barred]
                louder, first = clapped[player] - clapped[partner], player == player.side[0]
                askings.append(
                    player.pick(
                        "You and {partner} need {target:# clap|# claps} in all. "
                        "You can't clap {barred} this time.",
                        allowed,
                        label=LABEL,
                        partner=partner,
                        target=goal,
                        barred=barred,
                        facts={
                            "target": goal,
                            "allowed": allowed,
                            "louder": louder,
                            "first": first,
                        },
                    )
                )
            claps, gains = await table.together(askings), {}
            for player, bar in bars.items():
                clapped[player] += claps[player]
                # It has no bearing on the next round.
                bar.reveal()
            for one, other in table.sides:
                gains[one] = prize(self.prizes, claps[one] + claps[other], goal)
                table.say(
                    "{one} claps {claps} and {other} {more}, for a target of {target}: {gain:+}.",
                    one=one, claps=claps[one], other=other, more=claps[other], target=goal,
                    gain=gains[one],
                )  # fmt: skip
            points.add(gains)
            if table.watched:
                table.reveal(totals(claps, gains, goal))
        return points.finish()

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        """Takes half the target, and the odd clap if it has been the louder partner so far."""
        facts = asked.facts
        leads = facts["louder"] > 0 if facts["louder"] else facts["first"]
        share = (facts["target"] + leads) // 2
        misses = [(abs(count - share), -count if leads else count) for count in facts["allowed"]]
        return misses.index(min(misses))
