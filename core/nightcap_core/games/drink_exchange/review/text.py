"""A review as plain text."""

from collections.abc import Sequence

from nightcap_core.columns import aligned
from nightcap_core.reviewer import Findings

from ..rules.words import hour
from ..terminal.screens import short_names
from ..terminal.typed_orders import order_text
from .findings import RoundReview, SeatInRound, SeatTotal, TurningPoint
from .verdicts import points


def sections(findings: Findings, names: Sequence[str], seat: int | None) -> list[list[str]]:
    rounds, totals, turning_point = findings
    names = short_names(names)
    verdicts = [f"{name}: {total.verdict}" for name, total in zip(names, totals, strict=True)]
    told = [
        _totals(rounds[0].seats[0].worth_before, totals, names),
        _chances(rounds, turning_point, names),
    ]
    if seat is None:
        return [*told, ["The coach says", *verdicts]]
    return [*told, _orders(rounds, seat, names), ["The coach says", verdicts[seat]]]


def _totals(start: int, totals: Sequence[SeatTotal], names: Sequence[str]) -> list[str]:
    rows = [
        [str(seat), name, str(start), _signed(one.trading), _signed(one.luck), str(one.worth)]
        for seat, (name, one) in enumerate(zip(names, totals, strict=True))
    ]
    head = ["Seat", "", "Start", "Trading", "Luck", "Worth"]
    return ["Luck or skill?", *aligned([head, *rows], "><>>>>")]


def _chances(rounds: Sequence[RoundReview], turn: TurningPoint, names: Sequence[str]) -> list[str]:
    head = ["", "Start", *(f"{one.round}{'*' * (one.round == turn.round)}" for one in rounds)]
    rows = [
        [
            name,
            f"{rounds[0].seats[seat].win_chance_before:.0%}",
            *(f"{one.seats[seat].win_chance:.0%}" for one in rounds),
        ]
        for seat, name in enumerate(names)
    ]
    return [
        "Win chances after each round",
        *aligned([head, *rows], "<" + ">" * (len(rounds) + 1)),
        f"* The turning point: at {hour(turn.round).lower()}, {names[turn.seat]} went from "
        f"{turn.before:.0%} to {turn.after:.0%}.",
    ]


def _orders(rounds: Sequence[RoundReview], seat: int, names: Sequence[str]) -> list[str]:
    rows = [["Round", "", "Trading", "Luck", ""]]
    for one in rounds:
        own, who = one.seats[seat], "autopilot" if one.seats[seat].autopilot else ""
        rows += [
            [str(one.round), who, _signed(own.trading), _signed(own.luck), order_text(own.order)],
            ["", "coach", _signed(own.coach.trading), "", _advised(own)],
            *(["", "or", "", "", order_text(other)] for other in own.coach.as_good),
        ]
    return [f"{names[seat]}'s orders", *aligned(rows, "><>><")]


def _advised(own: SeatInRound) -> str:
    if own.coach.order == own.order:
        return "the same"
    judged = f"{points(own.coach.chance_gain)} better" if own.coach.fault else "no likelier to win"
    return f"{order_text(own.coach.order)} ({judged})"


def _signed(coins: float) -> str:
    return f"{coins:+z.1f}"
