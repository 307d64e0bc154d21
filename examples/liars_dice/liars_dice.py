"""Liar's Dice, as a Nightcap plug-in: the example of a decider."""

from collections.abc import Mapping, Sequence
from math import comb
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace
from numpy.typing import NDArray

import nightcap_core as nc


class Rulebook(Struct, frozen=True):
    dice: int
    faces: int


class Options(nc.Message, frozen=True):
    timer: Annotated[int, Meta(ge=10, le=600, description="Seconds for a turn")] | None = 45


class Bid(nc.Message, frozen=True, tag="bid"):
    """At least `count` of all the dice show `face`."""

    count: int
    face: int


class Challenge(nc.Message, frozen=True, tag="challenge"):
    """The last bid is a lie."""


class Shaken(nc.Message, frozen=True, tag="shaken"):
    cups: tuple[tuple[int, ...], ...]
    first_seat: int


class Raised(nc.Message, frozen=True, tag="raised"):
    seat: int
    count: int
    face: int


class Revealed(nc.Message, frozen=True, tag="revealed"):
    bid: Raised
    found: int
    losing_seat: int


Command = Bid | Challenge
Event = Shaken | Raised | Revealed


class State(Struct, frozen=True):
    timer: int | None
    cups: tuple[tuple[int, ...], ...]
    seat: int = 0
    turn: int = 0
    round: int = 0
    bid: Raised | None = None
    reveal: Revealed | None = None
    last_cups: tuple[tuple[int, ...], ...] = ()
    out: tuple[int, ...] = ()
    """The seats that have no dice left, the latest first."""


class Cup(Struct, frozen=True):
    dice_left: int
    dice: tuple[int, ...] | None
    last_round: tuple[int, ...] | None


class Table(Struct, frozen=True):
    round: int
    bid: Raised | None
    seats: tuple[Cup, ...]
    last_challenge: Revealed | None


def next_seat(cups: Sequence[Sequence[int]], seat: int) -> int:
    """The first seat from `seat` on that still has dice."""
    return next(n % len(cups) for n in range(seat, seat + len(cups)) if cups[n % len(cups)])


def sensible(table: Table, prompt: nc.SeatPrompt, whims: bytes) -> Command:
    """Challenges a bid that is probably false, and else makes one of the likeliest."""
    own = table.seats[prompt.seat].dice or ()
    unseen = sum(cup.dice_left for cup in table.seats) - len(own)

    def chance(bid: Bid | Raised) -> float:
        hits = range(max(bid.count - own.count(bid.face), 0), unseen + 1)
        return sum(comb(unseen, n) * 5.0 ** (unseen - n) for n in hits) / 6.0**unseen

    bids = [choice for choice in prompt.choices or () if isinstance(choice, Bid)]
    likeliest = sorted(bids, key=chance, reverse=True)[:3]
    if table.bid and (not bids or 1 - chance(table.bid) > chance(likeliest[0])):
        return Challenge()
    return likeliest[whims[0] % len(likeliest)]


class LiarsDice(nc.Game[Options, State, Command, Event, Table]):
    id, version, title = "liars-dice", 1, "Liar's Dice"
    pitch = "Bid on dice that you can't see. The last one with a die wins."
    min_seats, max_seats = 2, 6
    rulebook = Rulebook(dice=5, faces=6)
    options_type, table_type = Options, Table
    command_types, event_types = (Bid, Challenge), (Shaken, Raised, Revealed)
    homies = {"normal": nc.Homie(sensible, "Counts the odds.", ("Anne", "Bart", "Mary", "Ned"))}  # noqa: RUF012
    autopilot = "normal"
    move_words = {Bid: "bids {count} × {face}", Challenge: "challenges the bid"}  # noqa: RUF001, RUF012
    event_words = {  # noqa: RUF012
        Revealed: "{bid.seat} bid {bid.count} × {bid.face}, and the dice show {found}. "  # noqa: RUF001
        "{losing_seat} loses a die."
    }

    @property
    def reference(self) -> Mapping[str, Any]:
        rules = [
            f"Everyone shakes {self.rulebook.dice} dice, and sees only their own.",
            "In turn, bid how many of all the dice show one face: more dice, or a higher face.",
            "Or challenge the last bid. Whoever was wrong loses a die, and all shake again.",
            "The last one with a die wins.",
        ]
        return {"rules": rules}

    def setup(self, options: Options, seats: Sequence[nc.Player]) -> State:
        return State(options.timer, ((0,) * self.rulebook.dice,) * len(seats))

    def prompts(self, state: State) -> Sequence[nc.Prompt]:
        last = (state.bid.count, state.bid.face) if state.bid else (0, 0)
        counts, faces = range(1, sum(map(len, state.cups)) + 1), range(1, self.rulebook.faces + 1)
        bids = [Bid(count, face) for count in counts for face in faces if (count, face) > last]
        choices = (Challenge(), *bids) if state.bid else (*bids,)
        key = f"turn-{state.turn}"
        return [nc.Prompt(key, (state.seat,), "turn", state.turn, state.timer, choices)]

    def decide(self, state: State, actor: nc.Actor, command: object, luck: nc.Luck) -> list[Event]:
        if isinstance(command, nc.Begin):
            return [self.shake(state, luck)]
        if isinstance(command, nc.Latecomer | nc.NewOptions):
            raise nc.Untimely("already_started", "Seats and options are fixed once play begins.")
        if actor.prompt is None or command not in (self.prompts(state)[0].choices or ()):
            raise nc.Illegal("not_a_choice", "On your turn, bid higher or challenge the last bid.")
        if isinstance(command, Bid):
            return [Raised(state.seat, command.count, command.face)]
        bid = state.bid
        assert bid, "a challenge is a choice only after a bid"
        found = sum(cup.count(bid.face) for cup in state.cups)
        revealed = Revealed(bid, found, state.seat if found >= bid.count else bid.seat)
        after = self.evolve(state, revealed)
        return [revealed] if self.outcome(after) else [revealed, self.shake(after, luck)]

    def shake(self, state: State, luck: nc.Luck) -> Shaken:
        cups = []
        for seat, cup in enumerate(state.cups):
            words = luck.words(f"cup/{state.round}/{seat}", len(cup))
            cups.append(tuple(sorted(word % self.rulebook.faces + 1 for word in words)))
        return Shaken(tuple(cups), next_seat(cups, state.seat))

    def evolve(self, state: State, event: Event) -> State:
        match event:
            case Shaken(cups, first_seat):
                return replace(state, cups=cups, seat=first_seat, round=state.round + 1)
            case Raised(seat):
                after = next_seat(state.cups, seat + 1)
                return replace(state, bid=event, seat=after, turn=state.turn + 1)
            case Revealed(losing_seat=loser):
                cups = tuple(cup[1:] if n == loser else cup for n, cup in enumerate(state.cups))
                out = state.out if cups[loser] else (loser, *state.out)
                state = replace(state, bid=None, reveal=event, last_cups=state.cups, out=out)
                return replace(state, cups=cups, seat=loser, turn=state.turn + 1)

    def view(self, state: State, viewer: nc.Viewer) -> Table:
        shown = state.last_cups or [None] * len(state.cups)
        seats = [
            Cup(len(cup), cup if seat in viewer else None, shown[seat])
            for seat, cup in enumerate(state.cups)
        ]
        return Table(state.round, state.bid, tuple(seats), state.reveal)

    def outcome(self, state: State) -> tuple[int, ...] | None:
        left = tuple(seat for seat, cup in enumerate(state.cups) if cup)
        return left if len(left) == 1 else None

    def places(self, state: State) -> list[int]:
        return [state.out.index(n) + 2 if n in state.out else 1 for n in range(len(state.cups))]

    def open_secret(self, state: State, seat: int) -> int:
        return state.round

    def resample(self, state: State, seat: int, luck: nc.Luck) -> State:
        cups = list(self.shake(state, luck).cups)
        cups[seat] = state.cups[seat]
        return replace(state, cups=tuple(cups))

    def encoding(self, **variant: Any) -> "DiceEncoding":
        return DiceEncoding(**variant)


FACES, SEATS, DICE = range(1, 7), range(6), 30
BIDS = [Bid(count, face) for count in range(1, DICE + 1) for face in FACES]
NUMBERS = {command: number for number, command in enumerate([Challenge(), *BIDS])}


class DiceEncoding(nc.Encoding[Table]):
    actions = ("challenge", *(f"bid_{bid.count}_{bid.face}" for bid in BIDS))
    features = (
        *(f"{what}_{face}" for what in ("own", "bid") for face in FACES),
        *(f"dice_left_{step}" for step in SEATS),
    )

    def observe(self, table: Table, seat: int, prompt: object) -> NDArray[np.float32]:
        own, bid = table.seats[seat].dice or (), table.bid
        left = [cup.dice_left for cup in table.seats[seat:] + table.seats[:seat]]
        values = [own.count(face) / 5 for face in FACES]
        values += [bid.count / DICE if bid and bid.face == face else 0 for face in FACES]
        values += [left[step] / 5 if step < len(left) else 0 for step in SEATS]
        return np.array(values, np.float32)

    def legal(self, table: Table, prompt: nc.SeatPrompt) -> list[int]:
        return [NUMBERS[choice] for choice in prompt.choices or ()]

    def command(self, table: Table, prompt: nc.SeatPrompt, action: int) -> Command:
        return BIDS[action - 1] if action else Challenge()
