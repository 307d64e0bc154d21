"""Around the World: four calls on one row of cards, each for a pot that the right callers split."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import cycle
from typing import Any

import nightcap_core as nc
from nightcap_core.script.cards import SUITS
from nightcap_core.script.pictures import Picture, Spot, mark, move, picture

from .house import POLICIES, Minigame, Points

RED_SUITS = (1, 2)
CALLS = (
    {"red": "Red", "black": "Black"},
    {"higher": "Higher than {row}", "lower": "Lower than {row}"},
    {"inside": "Inside {row}", "outside": "Outside {row}"},
    {"clubs": "Clubs", "diamonds": "Diamonds", "hearts": "Hearts", "spades": "Spades"},
)
"""By the number of cards in the row, each call and its label."""
_QUESTIONS = (
    "Is the first card red or black?",
    "Is the next card higher or lower than {row}?",
    "Is the next card inside or outside {row}?",
    "Which suit is the last card?",
)


class AroundTheWorld(Minigame, frozen=True):
    """Red or black, higher or lower, inside or outside, and the suit. Be right, and be alone."""

    id, title, seats, crowd_from = "around-the-world", "Around the World", range(2, 100), 5
    most_options, most_turns = 4, 4
    learned = POLICIES / "around-the-world.safetensors"
    opening = (
        "Guess the next card right to share the pot, so the fewer who agree the better: most "
        "points wins."
    )
    rules = (
        "All call the same four cards: red or black, higher or lower, inside or outside, "
        "then the suit. Aces are high.",
        "The card is one of four, and you each secretly hold one of those. "
        "The leader calls aloud, then the rest in secret.",
        "Those who are right split a pot of 3 for each player, so it pays to be right alone. "
        "If nobody is, the pot carries over.",
        "Most points wins.",
    )
    crowd_rules = (
        rules[0],
        "Each time, the card is one of four, and you secretly see one of those.",
        "Those who are right split the pot, so it pays to be right when few are. "
        "If nobody is, the pot carries over.",
        "Most points wins. No answer scores nothing.",
    )
    stake: int = 3
    """What each player adds to a pot. Among four, it splits evenly however many are right."""
    candidates: int = 4

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, order = Points(table), table.deck(table.players)
        stakes = self.stake * len(order)
        row = table.keep("cards", nc.cards(), [], most=len(CALLS), tile="{value}").value
        pot = table.keep("pot", range(0, stakes * len(CALLS) + 1, stakes), 0, tile="Pot {value}")
        held = table.keep_each("card", nc.cards(), secret=True, tile="{value}")
        aloud = table.keep("aloud", [call for calls in CALLS for call in calls], tile="")
        for calls in table.rounds(CALLS):
            pot.value += stakes
            ranks = _ranks(row)
            cards = table.deck(_possible(ranks), self.candidates)
            leader = None if table.crowd else max(order.secrets, key=_points).reveal()
            for chair, dealt in zip(order.secrets, cycle(cards.secrets)):
                # Each has one place in the order, and does not learn which.
                player = chair.show(chair.value)
                held[player] = dealt.show(player)
            picks = await _calls(table, row, pot.value, held, leader, aloud)
            card = table.draw(cards).reveal()
            right = _right_call(ranks, card)
            winners = [player for player, pick in picks.items() if pick == right]
            points.add({player: pot.value // len(winners) for player in winners})
            if table.watched:
                points.reveal(_turned(list(calls), picks, card, right))
            if winners:
                table.say(
                    "It is {card}. {crowd:{winners}|{count} of {size}} called it: "
                    "{gain:+}{shared:| each}.",
                    card=card, crowd=table.crowd, winners=() if table.crowd else winners,
                    count=len(winners), size=len(order), gain=pot.value // len(winners),
                    shared=len(winners) > 1,
                )  # fmt: skip
                pot.value = 0
            else:
                table.say("It is {card}. Nobody takes the pot of {pot}.", card=card, pot=pot.value)
            row.append(card)
            # Other players share a card next time, and another of those who are level leads.
            order.shuffle()
            aloud.value = None
        pot.value = None
        held |= dict.fromkeys(held)
        return points.finish()

    def strategy(self, asked: nc.Ask, whims: bytes) -> int:
        """Favours the likelier calls, but not always, since a call that all make pays little."""
        ranks = _ranks(asked.facts["row"])
        ways, own = _ways(ranks), _right_call(ranks, nc.Card(asked.facts["held"]))
        cards = sum(ways.values())
        chances = [
            (self.candidates - 1) * count + cards * (call == own) for call, count in ways.items()
        ]
        for call in asked.facts["called"]:
            chances[call] = 3 * chances[call] // 4
        return nc.weighted([chance**4 for chance in chances], whims)


def right_call(row: Sequence[nc.Card], card: nc.Card) -> str | None:
    """None when the card's rank equals one that it is compared with."""
    return _right_call(_ranks(row), card)


def _right_call(ranks: Sequence[int], card: nc.Card) -> str | None:
    if not ranks:
        return "red" if card.suit in RED_SUITS else "black"
    if len(ranks) == len(CALLS) - 1:
        return list(CALLS[-1])[card.suit]
    if (rank := card.rank) in ranks:
        return None
    if len(ranks) == 1:
        return "higher" if rank > ranks[0] else "lower"
    return "inside" if ranks[0] < rank < ranks[-1] else "outside"


def _points(chair: nc.Secret[nc.Who]) -> int:
    return chair.value.points


def _ranks(row: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted([card // len(SUITS) for card in row]))


@cache
def _possible(ranks: tuple[int, ...]) -> tuple[nc.Card, ...]:
    """No rank comes twice, so that one call is always right."""
    return tuple([card for card in nc.cards() if card.rank not in ranks])


@cache
def _ways(ranks: tuple[int, ...]) -> dict[str, int]:
    """For each call, how many cards make it right."""
    outcomes = [_right_call(ranks, card) for card in _possible(ranks)]
    return {call: outcomes.count(call) for call in CALLS[len(ranks)]}


async def _calls(
    table: nc.Play,
    row: Sequence[nc.Card],
    pot: int,
    held: Mapping[nc.Who, nc.Card],
    leader: nc.Who | None,
    aloud: nc.Kept[str | None],
) -> dict[nc.Who, str]:
    calls, question = list(CALLS[len(row)]), nc.sentence(_QUESTIONS[len(row)], row=row)
    first: dict[nc.Who, str] = {}
    called: list[int] = []
    table.announce("{question}", question=question)
    table.say("The pot is {pot}. {question}", pot=pot, question=question)

    def label(call: str) -> Any:
        return nc.sentence(CALLS[len(row)][call], row=row)

    def asked(player: nc.Who, lead: str = "", **more: object) -> Any:
        return player.pick(
            lead + "The pot is {pot}. {question} One time in four, it is your {held}.",
            calls, label=label, columns=2, pot=pot, question=question, held=held[player],
            facts={"row": list(row), "held": held[player], "called": called}, **more,
        )  # fmt: skip

    def lay_out() -> None:
        if table.watched:
            moves = [move(player, calls.index(call)) for player, call in first.items()]
            table.picture = picture("answers", [Spot(label(call).text) for call in calls], moves)

    lay_out()
    if leader is None:
        return await table.together(map(asked, table.players))
    aloud.value = first[leader] = call = await asked(leader, "You call first, aloud. ")
    called = [calls.index(call)]
    table.say("{player} calls {call}.", player=leader, call=call)
    lay_out()
    rest = await table.together(
        asked(player, "{leader} calls {call}. ", leader=leader, call=call)
        for player in table.players
        if player != leader
    )
    for player, call in rest.items():
        table.say("{player} calls {call}.", player=player, call=call)
    return first | rest


def _turned(
    calls: Sequence[str], picks: Mapping[nc.Who, str], card: nc.Card, right: str | None
) -> Picture:
    spots = [
        Spot(call.title() + f": {card}" * (call == right), None, mark(call == right))
        for call in calls
    ]
    moves = [
        move(player, calls.index(pick) if pick else None, good=pick == right)
        for player, pick in picks.items()
    ]
    return picture("answers", spots, moves)
