"""Leave your finger on the cup or lift it, while a caller guesses how many stay."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import nightcap_core as nc
from nightcap_core.games.minigames.fingers import MOVES, Fingers
from nightcap_core.games.minigames.house import Minigame, Points, circles
from nightcap_core.script.pictures import Picture, Spot, mark, move, picture


class FirstFingers(Minigame, frozen=True):
    id, title, seats, crowd_from = Fingers.id, Fingers.title, range(4, 100), 5
    most_options, most_turns = 10, 4
    facts = {"calling": nc.Among((False, True)), "circle": nc.Among(range(1, 6))}
    opening = (
        "Score by calling how many fingers stay on the cup, and by staying against wrong calls: "
        "most points wins."
    )
    rules = (
        "Each player calls once: how many of the other three will leave a finger on the cup?",
        "The others lift or stay in secret. A right call scores 5.",
        "Staying scores 3 if the call was wrong, and loses 3 if it was right. Lifting is safe.",
        "Most points wins.",
    )
    crowd_rules = (
        "Each round you join a small circle. "
        "Lift your finger or stay, and call how many others will stay.",
        "A right call scores 5.",
        "Staying scores 3, but loses 3 if someone else in your circle calls right. "
        "No answer loses 3.",
        "Most points after four rounds wins.",
    )
    crowd_rounds: int = 4
    called: int = 5
    caught: int = -3
    dared: int = 3

    async def play(self, table: nc.Play) -> Sequence[int]:
        points = Points(table)
        if table.crowd:
            for _ in table.rounds(self.crowd_rounds):
                await self._all_call(table, points)
        else:
            callers = table.deck(table.players)
            calling = table.keep_each("caller", (False, True), tile="")
            for _ in table.rounds(len(callers)):
                caller = callers.turn()
                calling |= {player: player == caller for player in calling}
                await self._one_calls(table, points, caller)
        return points.finish()

    async def _one_calls(self, table: nc.Play, points: Points, caller: nc.Who) -> None:
        others = [player for player in table.players if player != caller]
        askings: list[Any] = [
            player.pick(
                "{caller} calls. Staying scores {dared:+} if the call is wrong, {caught} if right.",
                MOVES, caller=caller, dared=self.dared, caught=self.caught,
                facts={"calling": False},
            )
            for player in others
        ]  # fmt: skip
        question = "How many of the others leave a finger on the cup?"
        askings.append(caller.pick(question, range(len(others) + 1), facts={"calling": True}))
        if table.watched:
            spots = list(map(Spot, MOVES.values()))
            table.picture = picture("answers", spots, [move(caller, note="Calls")])
        picks = await table.together(askings)
        stayed = [player for player in others if picks[player]]
        right = picks[caller] == len(stayed)
        gain = self.caught if right else self.dared
        table.say(
            "{caller} calls {call}, and the cup has {total:# finger|# fingers}: "
            "{right:wrong|{gain:+}}.",
            caller=caller, call=picks[caller], total=len(stayed), right=right, gain=self.called,
        )  # fmt: skip
        if stayed:
            table.say("{stayed} stayed: {gain:+}.", stayed=stayed, gain=gain)
        points.add(dict.fromkeys(stayed, gain) | {caller: self.called * right})
        if table.watched:
            call = Spot(f"Calls {picks[caller]}", None, mark(right))
            moves = [move(caller, 0, good=right), *[move(p, 1 + picks[p]) for p in others]]
            points.reveal(picture("answers", [call, *spots], moves))

    async def _all_call(self, table: nc.Play, points: Points) -> None:
        groups = circles(table)
        picks = await table.together(
            player.pick(
                "Your circle is {circle}. Lift or stay, and how many others stay?",
                product(range(len(circle)), MOVES),
                label=_label,
                columns=len(MOVES),
                circle=circle,
                facts={"circle": len(circle)},
            )
            for circle in groups
            for player in circle
        )
        gains, hits = {}, []
        for circle in groups:
            moves = {player: picks[player] for player in circle if picks[player] is not None}
            total = sum([stays for _, stays in moves.values()])
            right = [player for player, (call, stays) in moves.items() if call == total - stays]
            hits += right
            for player in circle:
                stays = player in moves and moves[player][1]
                dare = self.caught if any(other != player for other in right) else self.dared
                gain = self.called * (player in right) + dare * stays
                gains[player] = gain if player in moves else self.caught
                player.tell("Others who stayed: {count}", count=total - stays)
                player.tell("{gain:+}", gain=gains[player])
        table.say("{hits} of {size} called it right.", hits=len(hits), size=len(gains))
        points.add(gains)
        if table.watched:
            points.reveal(_calls(picks, hits))

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        if "circle" in asked.facts:
            call = (asked.facts["circle"] - 1 + whims[4] % 2) // 2
            return int(call * len(MOVES) + nc.weighted([2, 1], whims))
        return nc.weighted([0, 1, 5, 2] if asked.facts["calling"] else [1, 4], whims)


def _label(option: tuple[int, bool]) -> Any:
    return nc.sentence("{stays:Lift|Stay}, call {call}", call=option[0], stays=option[1])


def _calls(picks: Mapping[nc.Who, tuple[int, bool] | None], hits: Sequence[nc.Who]) -> Picture:
    moves = [
        move(player, player not in hits, _label(pick).text if pick else "No answer")
        for player, pick in picks.items()
    ]
    return picture("answers", [Spot("Called it", None, "good"), Spot("Missed", None, "bad")], moves)
