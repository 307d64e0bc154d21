"""Drink Exchange's `Reviewer`."""

import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any

from msgspec.structs import astuple
from numpy.typing import NDArray

from nightcap_core import Luck
from nightcap_core.reviewer import Findings, Reviewer, Row, Step

from ..encoding import ExchangeEncoding
from ..homies import learned
from ..rules.messages import Units
from ..rules.state import Exchange
from ..rules.words import hour
from ..traders.values import PAIRS
from . import data, text, verdicts
from . import findings as f
from .chances import WEIGHTS, win_chances
from .coach import Coach, Judgement
from .expectation import Split, expected_worth, splits, totals
from .played import Played, rounds_of

# Raise this when a review's fields or arithmetic change. New weights are noticed without it.
_METHOD = 2


class ExchangeReviewer(Reviewer[Exchange]):
    round_type = f.RoundReview
    total_type = f.SeatTotal
    turning_point_type = f.TurningPoint
    tally_names = ("luck", "trading")

    @cached_property
    def version(self) -> int:
        networks = files(__package__) / WEIGHTS, learned.FILE
        return zlib.crc32(b"".join([file.read_bytes() for file in networks]), _METHOD) >> 1

    def scores(self, state: Exchange) -> tuple[tuple[int, ...], ...]:
        return tuple([past.stages[-1].worth for past in state.history])

    def tallies(self, state: Exchange) -> tuple[dict[str, float], ...]:
        by_round = list(splits(state))
        return tuple([totals(by_round, seat) for seat in range(state.seats)])

    def findings(self, steps: Sequence[Step[Exchange]], luck: Luck) -> Findings:
        last, chances = steps[-1].table, win_chances(steps[0].table, steps[0].players)
        rounds = []
        for played, split in zip(rounds_of(steps), splits(last), strict=True):
            rounds.append(_round(played, split, chances))
            chances = [seat.win_chance for seat in rounds[-1].seats]
        tallies = enumerate(self.tallies(last))
        by_seat = [_total([one.seats[seat] for one in rounds], **tally) for seat, tally in tallies]
        return Findings(rounds, by_seat, _turning_point(rounds, ended_early=not last.over))

    def lines(self, findings: Findings, names: Sequence[str], seat: int | None) -> list[list[str]]:
        return text.sections(findings, names, seat)

    def rows(self, steps: Sequence[Step[Exchange]]) -> Iterator[Row]:
        return data.rows(rounds_of(steps))

    def encoding(self, **variant: Any) -> ExchangeEncoding:
        return ExchangeEncoding(**variant)

    def samples(self, steps: Sequence[Step[Exchange]], encoding: Any) -> dict[str, NDArray[Any]]:
        return data.samples(rounds_of(steps), encoding)


def _round(
    played: Played, split: Sequence[Split], chances_before: Sequence[float]
) -> f.RoundReview:
    past, chances = played.past, win_chances(played.after, played.players)
    coach = Coach(played.position(0))
    seats = [
        f.SeatInRound(
            order=past.orders[seat],
            autopilot=seat in past.autopilot,
            worth_before=own.before // PAIRS,
            expected_worth=own.expected / PAIRS,
            worth=own.after // PAIRS,
            trading=own.trading / PAIRS,
            luck=own.luck / PAIRS,
            sitting_out=(_expected_with(Units(), played, seat) - own.before) / PAIRS,
            win_chance_before=chances_before[seat],
            win_chance=chances[seat],
            coach=_advice(
                played, seat, own, coach.judge(played.position(seat), astuple(past.orders[seat]))
            ),
        )
        for seat, own in enumerate(split)
    ]
    return f.RoundReview(played.number, hour(played.number), past.event, past.rolls, tuple(seats))


def _advice(played: Played, seat: int, real: Split, judged: Judgement) -> f.Advice:
    order, *as_good = (Units(*one) for one in (judged.order, *judged.as_good))
    expected = _expected_with(order, played, seat)
    trading, gain = expected - real.before, expected - real.expected
    return f.Advice(
        order,
        expected / PAIRS,
        trading / PAIRS,
        gain / PAIRS,
        round(judged.chance_gain, 4),
        judged.fault,
        tuple(as_good),
    )


def _expected_with(order: Units, played: Played, seat: int) -> int:
    """Against the others' real orders."""
    orders = list(played.past.orders)
    orders[seat] = order
    return expected_worth(played.before, played.past.event, orders)[seat]


def _total(own: Sequence[f.SeatInRound], luck: float, trading: float) -> f.SeatTotal:
    best, costliest = verdicts.best_and_costliest(own)
    verdict = verdicts.verdict(own, best, costliest)
    return f.SeatTotal(own[-1].worth, trading, luck, best, costliest, verdict)


def _turning_point(rounds: Sequence[f.RoundReview], ended_early: bool) -> f.TurningPoint:
    rises = [
        f.TurningPoint(one.round, seat, own.win_chance_before, own.win_chance)
        for one in rounds
        for seat, own in enumerate(one.seats)
        if ended_early or rounds[-1].seats[seat].win_chance
    ]
    return max(rises, key=lambda rise: rise.after - rise.before)
