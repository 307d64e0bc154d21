"""What a review of Drink Exchange holds. Amounts are coins, and rounds count from 1."""

from msgspec import Struct

from ..rules.constants import EventId
from ..rules.messages import Roll, Units


class Advice(Struct, frozen=True):
    """The `learned` Homie's likeliest order from the seat's view.

    Its coins are against the others' real orders. Its chance goes by what the seat knew.
    """

    order: Units
    expected_worth: float
    trading: float
    gain: float
    """Its `trading` less the seat's own."""
    chance_gain: float
    """Its chance to win less that of the seat's own order."""
    fault: bool
    """Whether the seat's order was clearly worse. If not, it was as good."""
    as_good: tuple[Units, ...]
    """Other orders that the coach often gives there, and that are no worse."""


class SeatInRound(Struct, frozen=True):
    """`expected_worth` is the mean over all pairs of rolls, given the orders as placed."""

    order: Units
    autopilot: bool
    worth_before: int
    expected_worth: float
    worth: int
    trading: float
    luck: float
    sitting_out: float
    """What `trading` would have been with an empty order."""
    win_chance_before: float
    win_chance: float
    coach: Advice


class RoundReview(Struct, frozen=True):
    round: int
    hour: str
    event: EventId
    rolls: tuple[Roll, ...]
    seats: tuple[SeatInRound, ...]


class SeatTotal(Struct, frozen=True):
    """`verdict` tells of the orders of `best_round` and `costliest_round`, in one sentence."""

    worth: int
    trading: float
    luck: float
    best_round: int
    costliest_round: int
    verdict: str


class TurningPoint(Struct, frozen=True):
    """The round in which a winner's chance rose most. Without a winner, anyone's."""

    round: int
    seat: int
    before: float
    after: float
