"""A toy game with what Drink Exchange lacks: choices, shared prompts, latecomers, long nights.

Pairs of seats call a coin in secret, and the first of a pair to answer speaks for both.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from nightcap_core import Begin, Game, Homie, Illegal, Latecomer, Malformed, Message, Prompt

TURNS = 100


class Options(Message, frozen=True):
    pass


class Call(Message, frozen=True, tag="call"):
    side: int


class Called(Message, frozen=True, tag="called"):
    pair: int
    side: int


class Tossed(Message, frozen=True, tag="tossed"):
    side: int


class Arrived(Message, frozen=True, tag="arrived"):
    pass


class State(Struct, frozen=True):
    scores: tuple[int, ...]
    turn: int = 0
    calls: dict[int, int] = {}


class Table(Struct, frozen=True):
    scores: tuple[int, ...]
    calls: Any


class CoinCall(Game):
    id, version, title = "coin-call", 1, "Coin Call"
    min_seats, max_seats = 2, 6
    options_type, table_type = Options, Table
    command_types, event_types = (Call,), (Called, Tossed, Arrived)
    autopilot = "normal"

    @property
    def homies(self):
        return {"normal": Homie(lambda table, prompt, whims: prompt.choices[whims[0] % 2])}

    def setup(self, options, seats):
        return State((0,) * len(seats))

    def prompts(self, state):
        seats, turn = range(len(state.scores)), state.turn
        return [
            Prompt(f"{turn}-{pair}", (*seats[2 * pair :][:2],), "call", turn, 5, (Call(0), Call(1)))
            for pair in range((len(seats) + 1) // 2)
            if pair not in state.calls
        ]

    def decide(self, state, actor, command, luck):
        if isinstance(command, Latecomer):
            return [Arrived()]
        if isinstance(command, Begin):
            return []
        if actor.prompt is None:
            raise Malformed("prompt_needed", self.needs_a_prompt(state, luck))
        if command.side not in (0, 1):
            raise Illegal("no_such_side", "A coin has two sides.")
        called = Called(actor.seat // 2, command.side)
        return [called] if len(self.prompts(state)) > 1 else [called, self.toss(state, luck)]

    def needs_a_prompt(self, state, luck):
        return "A call must quote its prompt."

    def toss(self, state, luck):
        return Tossed(luck.words(f"coin/{state.turn}", 1)[0] % 2)

    def evolve(self, state, event):
        if isinstance(event, Arrived):
            return replace(state, scores=(*state.scores, 0))
        if isinstance(event, Called):
            return replace(state, calls=state.calls | {event.pair: event.side})
        scores = [n + (state.calls[s // 2] == event.side) for s, n in enumerate(state.scores)]
        return State(tuple(scores), state.turn + 1)

    def view(self, state, viewer):
        return Table(state.scores, [state.calls.get(seat // 2) for seat in viewer])

    def outcome(self, state):
        if state.turn < TURNS:
            return None
        return tuple(seat for seat, score in enumerate(state.scores) if score == max(state.scores))
