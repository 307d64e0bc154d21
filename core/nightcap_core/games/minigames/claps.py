"""Claps: one player names a target that suits their pair's numbers, and every pair claps."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import compress, cycle

import nightcap_core as nc
from nightcap_core.script.pictures import Picture, Spot, move, picture

from .house import POLICIES, Minigame, Points, prize

CLAPS = range(4)
LABEL = "{option:# clap|# claps}"


class Claps(Minigame, frozen=True):
    """Clap with your partner to hit a target, without a word. Each of you lacks some numbers."""

    id, title, seats, teams = "claps", "Claps", (4, 6, 8), ("pairs",)
    most_options, most_turns = 5, 9
    facts = {"first": nc.Among((False, True))}
    learned = POLICIES / "claps.safetensors"
    opening = (
        "Without talking, score by making your claps and your partner's total the target: the pair "
        "with most points wins."
    )
    rules = (
        "One player names a target. Then everyone claps 0 to 3 times in secret, and partners add "
        "theirs up. No talking.",
        "You can't repeat your last two numbers, and in the first round you lack one. "
        "All see what you have left.",
        "Hitting the target scores 3, and one off scores 1. "
        "So name one that suits your pair, and not your rivals.",
        "Everyone names one target. Most points wins.",
    )
    targets: tuple[int, ...] = (1, 2, 3, 4, 5)
    prizes: tuple[int, ...] = (3, 1)
    """By distance from the target."""
    rests: int = 2
    """For how many rounds a number is spent."""

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, callers = Points(table), _callers(table.deck(table.sides))
        target = table.keep("target", self.targets, tile="")
        left = table.keep_each("numbers", CLAPS, (), most=len(CLAPS), tile="")
        spent = table.keep_each("spent", CLAPS, [], most=self.rests, tile="")
        has: dict[nc.Who, Sequence[int]] = {}
        # Neighbours lack different numbers at first, or pairs that think alike would be level.
        for player, lacking in zip(table.players, cycle(table.shuffled(CLAPS))):
            left[player], has[player] = _without(lacking)
        # Each player sees the table from their own chair: self, partner, rivals.
        rings = {}
        for one, other in table.sides:
            rivals = [rival for rival in table.players if rival not in one.side]
            rings[one], rings[other] = [one, other, *rivals], [other, one, *rivals]
        for _, caller in zip(table.rounds(len(table.players)), callers, strict=True):
            target.value = None
            if table.watched:
                table.picture = _numbers(left)
            table.announce("How many claps will {caller} call for?", caller=caller)
            target.value = goal = await caller.pick(
                "Name a target that your pair can hit, and the others will miss. {holdings: }",
                self.targets,
                holdings=_holdings(left, rings[caller]),
                open=True,
                facts={"left": [has[p] for p in rings[caller]]},
            )
            table.say("{caller} names the target: {target}.", caller=caller, target=goal)
            if table.watched:
                table.picture = _numbers(left, Spot(f"Target {goal}"))
            table.announce("Can each pair clap {target:once|# times} in all?", target=goal)
            claps = await table.together(
                player.pick(
                    "Your pair needs {target:# clap|# claps} in all. {holdings}",
                    left[player],
                    label=LABEL,
                    target=goal,
                    holdings=_holdings(left, ring[1:2]),
                    facts={
                        "left": [has[p] for p in ring],
                        "target": goal,
                        "first": player == player.side[0],
                    },
                )
                for player, ring in rings.items()
            )
            gains = {}
            for one, other in table.sides:
                gains[one] = prize(self.prizes, claps[one] + claps[other], goal)
                if table.heard:
                    table.say(
                        "{one} claps {claps} and {other} claps {more}, for {gain:+}.",
                        one=one, claps=claps[one], other=other, more=claps[other], gain=gains[one],
                    )  # fmt: skip
            for player, count in claps.items():
                spent[player] = [*spent[player], count][-self.rests :]
                left[player], has[player] = _without(*spent[player])
            points.add(gains)
            if table.watched:
                table.reveal(totals(claps, gains, goal))
        return points.finish()

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        """Splits a target as evenly as the pair can, with the odd clap for its first player."""
        own, partner, *rivals = [tuple(compress(CLAPS, has)) for has in asked.facts["left"]]
        if "target" in asked.facts:
            return _split(own, partner, asked.facts["target"], asked.facts["first"])
        theirs = [_hopes(self, a, b) for a, b in zip(rivals[::2], rivals[1::2], strict=True)]
        leads = [
            ours - max(rest)
            for ours, *rest in zip(_hopes(self, own, partner), *theirs, strict=True)
        ]
        best = max(leads)
        return nc.weighted([int(lead == best) for lead in leads], whims)


@lru_cache(1024)
def _hopes(game: Claps, one: tuple[int, ...], other: tuple[int, ...]) -> list[int]:
    """By target, a pair's best prize, less a little for each further way to it: partners differ."""
    hopes = []
    for target in game.targets:
        prizes = [prize(game.prizes, a + b, target) for a in one for b in other]
        hopes.append(3 * max(prizes) - min(prizes.count(max(prizes)) - 1, max(prizes)))
    return hopes


@cache
def _split(own: tuple[int, ...], partner: tuple[int, ...], target: int, first: bool) -> int:
    sign = -1 if first else 1
    ways = [
        (abs(a + b - target), abs(a - b), a + b, sign * (a - b), at)
        for at, a in enumerate(own)
        for b in partner
    ]
    return min(ways)[-1]


@cache
def _without(*spent: int) -> tuple[Sequence[int], Sequence[int]]:
    """The numbers that are left, and for each number a 1 if it is."""
    left = tuple([count for count in CLAPS if count not in spent])
    return left, [int(count in left) for count in CLAPS]


def _callers(pairs: nc.Pile[list[nc.Who]]) -> Iterator[nc.Who]:
    """There and back again, since a later call is worth more: fewer numbers are left."""
    partners = []
    while pairs:
        first, partner = pairs.turn()
        partners.append(partner)
        yield first
    yield from reversed(partners)


def _holdings(left: Mapping[nc.Who, Sequence[int]], players: list[nc.Who]) -> Iterator[object]:
    for player in players:
        yield nc.sentence("{player} has {numbers:, }.", player=player, numbers=left[player])


def _numbers(left: Mapping[nc.Who, Sequence[int]], *spots: Spot) -> Picture:
    return picture("cards", spots, [move(player, cards=map(str, left[player])) for player in left])


def totals(claps: Mapping[nc.Who, int], gains: Mapping[nc.Who, int], target: int) -> Picture:
    """`gains` are by the first of each pair."""
    moves = [
        move(p, sum([claps[q] for q in p.side]), f"{n} clap{'s' * (n != 1)}", gain=gains[p.side[0]])
        for p, n in claps.items()
    ]
    return picture("track", [Spot(f"{target}", target, "good")], moves, span=(0, 2 * CLAPS[-1]))
