"""Fingers: they stay or lift in secret, and each call of the total gives a little away."""

from collections.abc import Mapping, Sequence

import nightcap_core as nc
from nightcap_core.script.pictures import Picture, Spot, mark, move, picture

from .house import Minigame, Points, prize

MOVES = {False: "Lift", True: "Stay"}


class Fingers(Minigame, frozen=True):
    """Leave your finger on the cup or lift it, and call how many have stayed."""

    id, title, seats, crowd_from = "fingers", "Fingers", range(2, 100), 9
    most_options, most_turns = 9, 16
    opening = (
        "Secretly lift your finger or leave it, then score by guessing how many stayed: most "
        "points wins."
    )
    crowd_opening = (
        "Stay to score if no more than the called number stay, or lift to score otherwise: most "
        "points wins."
    )
    rules = (
        "Everyone secretly lifts their finger, or stays on the cup.",
        "Then take turns to call how many stayed. No number may be called twice.",
        "A right call scores 5, and one off scores 1. "
        "Your call hints at your own finger, unless you bluff.",
        "Play four rounds, or on until all have called last equally often. Most points wins.",
    )
    crowd_rules = (
        "The whole room has a finger on one cup, and a number is called. Lift or stay, in secret. "
        "Say what you like.",
        "If no more than that number stay, they each score 3.",
        "If more stay, those who lifted score 3 instead.",
        "Most points after five calls wins. No answer scores nothing.",
    )
    rounds: int = 4
    """At least. Everyone calls last equally often, since that is the best place."""
    prizes: tuple[int, ...] = (5, 1)
    """By distance from the total."""
    crowd_calls: tuple[int, ...] = (25, 35, 50, 65, 75)
    """In per cent of the crowd."""
    crowd_prize: int = 3

    async def play(self, table: nc.Play) -> Sequence[int]:
        points = Points(table)
        await (self._one_cup if table.crowd else self._all_call)(table, points)
        return points.finish()

    async def _all_call(self, table: nc.Play, points: Points) -> None:
        order, size = table.deck(table.players), len(table.players)
        totals = range(size + 1)
        finger = table.keep_each("finger", [*MOVES], secret=True, tile="You {value:lifted|stayed}")
        said = table.keep_each("said", totals, tile="")
        for _ in table.rounds(self.rounds + -self.rounds % size):
            if table.watched:
                table.picture = picture("answers", map(Spot, MOVES.values()))
            question = "Lift your finger, or stay on the cup? Then you all call how many stayed."
            table.announce("Lift your finger, or stay on the cup?")
            hidden = await table.together(p.pick(question, MOVES, secret=True) for p in finger)
            finger |= {player: secret.value for player, secret in hidden.items()}
            table.announce("How many fingers stayed on the cup?")
            calls: dict[nc.Who, int] = {}
            uncalled = [*totals]
            for _ in range(size):
                player = order.turn(to=order)
                if table.watched:
                    table.picture = _calls(calls, totals)
                said[player] = calls[player] = await player.pick(
                    "You {stayed:lifted|stayed}. How many of all {size} stayed?",
                    uncalled,
                    stayed=finger[player],
                    size=size,
                    facts={"stayed": finger[player], "calls": list(calls.values())},
                )
                uncalled.remove(calls[player])
                table.say("{player} calls {call}.", player=player, call=calls[player])
            total = sum([secret.reveal() for secret in hidden.values()])
            gains = {player: prize(self.prizes, call, total) for player, call in calls.items()}
            table.say("The cup has {total:# finger|# fingers}.", total=total)
            for player, gain in gains.items():
                words = "{player} {stayed:lifted|stayed}, and gets {gain:+} for the call."
                table.say(words, player=player, stayed=finger[player], gain=gain)
            points.add(gains)
            if table.watched:
                spots = Spot(f"{size - total} lifted"), Spot(f"{total} stayed")
                moves = [move(p, finger[p], f"Called {call}") for p, call in calls.items()]
                points.reveal(picture("answers", spots, moves))
            finger |= dict.fromkeys(finger)
            said |= dict.fromkeys(said)
            order.deal(order)

    async def _one_cup(self, table: nc.Play, points: Points) -> None:
        """A crowd has no time to call in turn, so it plays against one call."""
        shares, size = table.deck(self.crowd_calls), len(table.players)
        shown = table.keep("call", range(size + 1), tile="The call is {value}")
        label = "{option:Lift: wins if more than {call} stay|Stay: wins if {call} or fewer stay}"
        question = "The call is {call} of {size}. Lift or stay?"
        for _ in table.rounds(len(self.crowd_calls)):
            shown.value = call = max(size * shares.turn() // 100, 1)
            if table.watched:
                camps = [nc.sentence(label, option=stays, call=call).text for stays in MOVES]
                table.picture = picture("answers", map(Spot, camps))
            table.announce("Will more than {call} fingers stay on the cup?", call=call)
            facts = {"room": [call, size]}
            picks = await table.together(
                player.pick(question, MOVES, label=label, call=call, size=size, facts=facts)
                for player in table.players
            )
            total = list(picks.values()).count(True)
            best = total <= call
            table.say(
                "The call was {call}, and {total} stayed. Those who {best:lifted|stayed} score.",
                call=call, total=total, best=best,
            )  # fmt: skip
            points.add({player: self.crowd_prize for player in picks if picks[player] == best})
            if table.watched:
                spots = [Spot(does, None, mark(stays == best)) for stays, does in MOVES.items()]
                moves = [move(player, pick, good=pick == best) for player, pick in picks.items()]
                points.reveal(picture("answers", spots, moves))
        shown.value = None

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        if "room" in asked.facts:
            call, size = asked.facts["room"]
            return nc.weighted([size - call, call], whims)
        if "calls" not in asked.facts:
            return nc.weighted([1, 1], whims)
        calls = asked.facts["calls"]
        size = len(calls) + len(asked.options) - 1
        # In quarters of a finger. A high call hints that its caller stayed, and a low one not.
        hints = sum((2 * call > size) - (2 * call < size) for call in calls)
        likely = 4 * asked.facts["stayed"] + 2 * (size - 1) + hints
        misses = [abs(4 * total - likely) for total in range(size + 1) if total not in calls]
        return nc.weighted([int(miss == min(misses)) for miss in misses], whims)


def _calls(calls: Mapping[nc.Who, int], totals: range) -> Picture:
    made = [move(caller, call) for caller, call in calls.items()]
    return picture("answers", [Spot(f"{n}") for n in totals], made, settled=max(len(made) - 1, 0))
