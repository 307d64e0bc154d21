"""Short Pour."""

from collections.abc import Iterable, Sequence

import nightcap_core as nc
from nightcap_core.script.pictures import Move, Picture, Spot, mark, move, picture

from .house import POLICIES, Minigame, Points

_TOSS_UP = 7
_FILLS = range(1, 21)


class ShortPour(Minigame, frozen=True):
    """The bartender shows one of two glasses, and each rival tries to take the fuller."""

    id, title, seats = "short-pour", "Short Pour", range(3, 9)
    teams = {"one-against-all": seats, "two-teams": (4, 6, 8)}
    learned = POLICIES / "short-pour.safetensors"
    opening = (
        "Take the fuller of a shown and a hidden glass to score, or else the bartender scores: "
        "most points wins."
    )
    rules = (
        "The bartender pours two different glasses, of 1 to 20, and chooses one to show.",
        "Each rival takes that glass or the hidden one. "
        "The fuller scores 1; the emptier scores 1 for the bartender.",
        "A lone player starts with 1 point, and tends bar three times. "
        "In two teams, everyone does once.",
        "Most points wins. Partners add theirs up.",
    )
    most_options, most_turns = 2, 5
    facts = {"glasses": nc.Among(_FILLS, 2), "shown": nc.Among(_FILLS)}
    fills: tuple[int, ...] = tuple(_FILLS)
    lone_rounds: int = 3
    head_start: int = 1
    """A bartender can at best hold the guests to an even chance."""

    async def play(self, table: nc.Play) -> Sequence[int]:
        points = Points(table)
        on_duty = table.keep("bartender", table.players, tile="")
        for bartender in table.rounds(self._shifts(table, points)):
            on_duty.value, glasses = bartender, table.deck(self.fills, 2)
            fills = glasses.show(bartender)
            if table.watched:
                table.picture = self._glasses([Spot("?"), Spot("?")])
            table.announce("Which glass does {bartender} show?", bartender=bartender)
            shown = await bartender.pick(
                "Your glasses hold {fills}. Your rivals want the fuller.",
                fills,
                label="Show the {option}",
                facts={"glasses": fills},
                fills=fills,
            )
            glasses.play(shown)
            table.say(
                "{bartender} shows a glass of {shown}, and hides the other.",
                bartender=bartender,
                shown=shown,
            )
            if table.watched:
                table.picture = self._glasses([Spot(str(shown), shown), Spot("?")])
            table.announce("Which glass is fuller?")
            swaps = await table.together(
                guest.pick(
                    "Glasses hold {least} to {most}. Which is fuller?",
                    (False, True),
                    label="{option:The {shown}|The hidden one}",
                    facts={"shown": shown},
                    least=self.fills[0],
                    most=self.fills[-1],
                    shown=shown,
                )
                for guest in table.players
                if guest.side is not bartender.side
            )
            hidden = glasses.turn()
            table.say("The hidden glass holds {hidden}.", hidden=hidden)
            scorers, gains = {}, {bartender: 0}
            for guest, swap in swaps.items():
                scorers[guest] = scorer = guest if swap == (hidden > shown) else bartender
                gains[scorer] = gains.get(scorer, 0) + 1
                if table.heard:
                    words = "{guest} took the {taken}: a point for {scorer}."
                    table.say(words, guest=guest, taken=hidden if swap else shown, scorer=scorer)
            points.add(gains)
            if table.watched:
                spots = [Spot(str(n), n, mark(n == max(fills))) for n in (shown, hidden)]
                moves = [move(p, swap, good=scorers[p] == p) for p, swap in swaps.items()]
                points.reveal(self._glasses(spots, [*moves, move(bartender, note="Tends bar")]))
        return points.finish()

    def _shifts(self, table: nc.Play, points: Points) -> list[nc.Who]:
        lone, *partners = table.sides[0]
        if partners:
            return [one for pair in zip(*table.shuffled(table.sides), strict=True) for one in pair]
        points.add({lone: self.head_start})
        table.say(
            "{lone} tends bar alone, and starts with {start:# point|# points}.",
            lone=lone,
            start=self.head_start,
        )
        return [lone] * self.lone_rounds

    def _glasses(self, spots: Iterable[Spot], moves: Iterable[Move] = ()) -> Picture:
        return picture("glass", spots, moves, span=(0, self.fills[-1]))

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        twice_the_middle = self.fills[0] + self.fills[-1]
        if "shown" in asked.facts:
            # Near the middle it is a toss-up, and mixing keeps the guests from failing together.
            lean = 2 * asked.facts["shown"] - twice_the_middle
            return nc.weighted([max(_TOSS_UP + lean, 0), max(_TOSS_UP - lean, 0)], whims)
        # Showing the glass nearer the middle leaves the other as likely fuller as emptier.
        first, second = (abs(2 * fill - twice_the_middle) for fill in asked.facts["glasses"])
        return int(second < first)
