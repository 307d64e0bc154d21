"""Point n'Look: the lone player points, and catches whoever looks that way."""

from collections.abc import Mapping, Sequence
from functools import partial

import nightcap_core as nc
from nightcap_core.script.pictures import Picture, Spot, move, picture

from .house import POLICIES, Minigame

WAYS = {"up": "Up", "down": "Down", "left": "Left", "right": "Right"}
_OTHER_WAYS = {last: [way for way in WAYS if way != last] for last in (None, *WAYS)}
_COMPASS = tuple(Spot(sign.strip()) for sign in " ↑ ← → ↓ ")
_SQUARES = {"up": 1, "down": 7, "left": 3, "right": 5}

_ASKED = "Where will {pointer} point? Look away! To win, {pointer} must catch everyone."


class PointNLook(Minigame, frozen=True):
    """One points, and the others look. Whatever you do, don't look where the finger goes."""

    id, title, seats, teams = "point-n-look", "Point n'Look", range(3, 7), ("one-against-all",)
    scored_in, most_options, most_turns = None, 4, 5
    facts = {"exposed": nc.Among(range(6), 4), "crowded": nc.Among(range(6), 4)}
    learned = POLICIES / "point-n-look.safetensors"
    opening = (
        "The pointer wins by pointing the way that each player looks; the others win if anyone "
        "survives five tries."
    )
    rules = (
        "The lone player points up, down, left or right, "
        "while the others each look one of those ways.",
        "Look where the finger points, and you are caught.",
        "You can't look the same way twice running, and the lone player knows it.",
        "The lone player wins by catching all the others in five tries.",
    )
    rounds: int = 5

    async def play(self, table: nc.Play) -> Sequence[int]:
        (pointer,), free = table.sides
        caught = table.keep_each("caught", (False, True), False, tile="{value:free|caught}")
        last = table.keep_each("last_look", [*WAYS], tile="")
        caught[pointer] = None
        table.announce(_ASKED, pointer=pointer)
        for _ in table.rounds(self.rounds):
            if table.watched:
                table.picture = picture("grid", _COMPASS, columns=3)
            barred = [last[player] for player in free]
            exposed = {way: len(free) - barred.count(way) for way in WAYS}
            label, facts = partial(_label, exposed), {"exposed": list(exposed.values())}
            askings = [pointer.pick("Where do you point?", WAYS, label=label, facts=facts)]
            askings += [
                player.pick(
                    "Look away from where {pointer} will point.",
                    _OTHER_WAYS[last[player]],
                    label=WAYS,
                    pointer=pointer,
                    facts={"crowded": [exposed[way] for way in _OTHER_WAYS[last[player]]]},
                )
                for player in free
            ]
            looks = await table.together(askings)
            finger = looks.pop(pointer)
            table.say("{pointer} points {way}.", pointer=pointer, way=finger)
            for player, way in looks.items():
                last[player], caught[player] = way, way == finger
                words = "{looker} looks {way}{caught:|, and is caught}."
                table.say(words, looker=player, way=way, caught=caught[player])
            if table.watched:
                table.reveal(_looks(pointer, finger, looks))
            if not (free := [player for player in free if not caught[player]]):
                table.say("{pointer} has caught them all.", pointer=pointer)
                return [1, 0]
            table.ahead = free
        table.say("{free} got away, which wins it for the team.", free=free)
        return [0, 1]

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        """The pointer leans to the ways that most can look, so the others lean away from them."""
        if "exposed" in asked.facts:
            return nc.weighted(asked.facts["exposed"], whims)
        crowded = asked.facts["crowded"]
        return nc.weighted([1 + max(crowded) - count for count in crowded], whims)


def _label(exposed: Mapping[str, int], way: str) -> object:
    return nc.sentence("{way}: {count} can look there", way=WAYS[way], count=exposed[way])


def _looks(pointer: nc.Who, finger: str, looks: Mapping[nc.Who, str]) -> Picture:
    moves = [
        move(player, _SQUARES[way], "Caught" * (way == finger), good=way != finger)
        for player, way in looks.items()
    ]
    moves.append(move(pointer, _SQUARES[finger], "Points", good=finger in looks.values()))
    return picture("grid", _COMPASS, moves, columns=3)
