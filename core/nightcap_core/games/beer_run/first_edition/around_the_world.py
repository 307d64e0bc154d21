"""Four calls on your own cards: colour, higher or lower, inside or outside, and suit."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec import Struct

import nightcap_core as nc
from nightcap_core.games.minigames.around_the_world import CALLS, AroundTheWorld, right_call
from nightcap_core.games.minigames.house import Minigame, Points
from nightcap_core.script.pictures import Move, move, picture

_QUESTIONS = (
    "Is your first card red or black?",
    "Is your next card higher or lower than your first?",
    "Is your next card inside or outside your two?",
    "Which suit is your last card?",
)


class Stop(Struct, frozen=True):
    worth: int
    doubles: bool = True


class FirstWorld(Minigame, frozen=True):
    id, title, seats, crowd_from = AroundTheWorld.id, AroundTheWorld.title, range(4, 100), 5
    most_options, most_turns = 4, 4
    opening = (
        "Score by guessing each of your four cards before it turns, doubling when you are sure: "
        "most points wins."
    )
    rules = (
        "Call your own four cards: red or black, higher or lower, inside or outside, "
        "then the suit.",
        "Right calls score 2, 3, 4 and 5. Aces are high, and an equal rank is wrong.",
        "You may double the first three calls: win twice the points, or lose as many.",
        "Most points wins. A tie goes to the higher last card.",
    )
    crowd_rules = (
        *rules[:2],
        "You may double the first three: win twice the points, or lose as many. "
        "No answer is a lost double.",
        rules[3],
    )
    stops: tuple[Stop, ...] = (Stop(2), Stop(3), Stop(4), Stop(5, False))

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, count = Points(table), len(self.stops)
        decks = {player: table.deck(nc.cards(), count) for player in table.players}
        rows = table.keep_each("cards", nc.cards(), [], most=count, tile="")
        most = 2 * max([stop.worth for stop in self.stops])
        last = table.keep_each("gain", range(-most, most + 1), secret=True, tile="")
        for number, stop in enumerate(table.rounds(self.stops)):
            options = [
                (c, twice) for twice in (False, True)[: 1 + stop.doubles] for c in CALLS[number]
            ]
            if table.watched and not table.crowd:
                moves = [move(player, cards=[*map(str, row), "?"]) for player, row in rows.items()]
                table.picture = picture("cards", moves=moves)
            question, label = _QUESTIONS[number], partial(_label, stop.worth)
            picks = await table.together(
                player.pick(question, options, label=label, columns=2, facts={"seen": list(row)})
                for player, row in rows.items()
            )
            for player, pick in picks.items():
                # Silence is a lost double, so that it never beats a call.
                (call, doubled), card = pick or ("", True), decks[player].turn()
                right = call == right_call(rows[player], card)
                last[player] = gain = stop.worth * (1 + doubled if right else -2 * doubled)
                rows[player].append(card)
                for one in rows[player] if table.heard else ():
                    player.tell("{card}", card=one)
                player.tell("{right:Wrong|Right}: {gain:+}", right=right, gain=gain)
                if not table.crowd:
                    table.say(
                        "{player} calls {call}{doubled:| for double} and turns {card}: {gain:+}.",
                        player=player, call=call, doubled=doubled, card=card, gain=gain,
                    )  # fmt: skip
            if table.crowd:
                table.say(
                    "Call {number}: {hits} of {size} got it right.",
                    number=number + 1, hits=sum([n > 0 for n in last.values()]), size=len(last),
                )  # fmt: skip
            points.add(last)
            if table.watched:
                points.reveal(picture("cards", moves=_moves(picks, rows, last)))
        return points.finish({p: row[-1] for p, row in rows.items()}, "the higher last card")

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        seen = list(map(nc.Card, asked.facts["seen"]))
        outcomes = [right_call(seen, card) for card in nc.cards() if card not in seen]
        chances = [outcomes.count(call) for call in CALLS[len(seen)]]
        best = max(range(len(chances)), key=lambda at: (chances[at], whims[at]))
        # A double pays from two chances in three.
        doubled = self.stops[len(seen)].doubles and 3 * chances[best] > 2 * len(outcomes)
        return best + len(chances) * doubled


def _label(worth: int, option: tuple[str, bool]) -> object:
    call, doubled = option
    words = "{call}, double: +{twice} or -{twice}" if doubled else "{call}: +{worth} or 0"
    return nc.sentence(words, call=call.title(), worth=worth, twice=2 * worth)


def _moves(
    picks: Mapping[nc.Who, tuple[str, bool] | None],
    rows: Mapping[nc.Who, Sequence[nc.Card]],
    gains: Mapping[nc.Who, int],
) -> list[Move]:
    notes = {p: c[0].title() + " for double" * c[1] if c else "No call" for p, c in picks.items()}
    return [move(p, note=notes[p], cards=map(str, rows[p]), good=gains[p] > 0) for p in picks]
