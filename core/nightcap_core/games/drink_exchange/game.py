"""Drink Exchange, version 1, as a decider."""

from collections.abc import Sequence
from typing import assert_never, get_args

from nightcap_core import (
    Actor,
    Begin,
    Game,
    Homie,
    Latecomer,
    Luck,
    Malformed,
    NewOptions,
    Player,
    Prompt,
    Untimely,
    Viewer,
)
from nightcap_core.policy import Policy

from .homies.levels import HOMIES, policy_homie
from .review.reviewer import ExchangeReviewer
from .rules import arithmetic, draws
from .rules import messages as m
from .rules.constants import MAX_SEATS, MIN_SEATS, ROUNDS
from .rules.reference import reference
from .rules.settle import check_order, settle
from .rules.state import Exchange, evolve, first_state
from .rules.view import ExchangeTable, view
from .terminal.screens import ExchangeTerminal

REVEAL_SECONDS = 8


class DrinkExchange(Game[m.ExchangeOptions, Exchange, m.Order, m.ExchangeEvent, ExchangeTable]):
    id = "drink-exchange"
    version = 1
    title = "Drink Exchange"
    pitch = "Trade drinks in secret. The richest wins."
    order = 1
    min_seats = MIN_SEATS
    max_seats = MAX_SEATS
    options_type = m.ExchangeOptions
    table_type = ExchangeTable
    command_types = (m.Order,)
    event_types = get_args(m.ExchangeEvent)
    homies = HOMIES
    autopilot = "normal"
    reference = reference()
    reviewer = ExchangeReviewer()
    terminal = ExchangeTerminal()

    def setup(self, options: m.ExchangeOptions, seats: Sequence[Player]) -> Exchange:
        return first_state(options.timer, len(seats))

    def prompts(self, state: Exchange) -> Sequence[Prompt]:
        if not state.trading:
            return ()
        number = state.board.round
        seconds = state.timer and state.timer + (REVEAL_SECONDS if number > 1 else 0)
        return [
            Prompt(f"order-{number}-{seat}", (seat,), "order", number - 1, seconds)
            for seat, order in enumerate(state.orders)
            if order is None
        ]

    def decide(
        self,
        state: Exchange,
        actor: Actor,
        command: m.Order | Begin | Latecomer | NewOptions[m.ExchangeOptions],
        luck: Luck,
    ) -> Sequence[m.ExchangeEvent]:
        match command:
            case m.Order(units):
                return _order(state, placed(state, actor, units), luck)
            case Begin():
                return [draws.board(luck, 1)]
            case NewOptions(options):
                return [m.TimerSet(options.timer)]
            case Latecomer():
                raise Untimely("already_started", "This night has started. You can still watch it.")
            case _:
                assert_never(command)

    def evolve(self, state: Exchange, event: m.ExchangeEvent) -> Exchange:
        return evolve(state, event)

    def view(self, state: Exchange, viewer: Viewer) -> ExchangeTable:
        return view(state, viewer)

    def policy_homie(self, policy: Policy) -> Homie:
        return policy_homie(policy)

    def outcome(self, state: Exchange) -> tuple[int, ...] | None:
        if len(state.history) < ROUNDS:
            return None
        holdings = zip(state.coins, state.stock, strict=True)
        worths = [arithmetic.worth(coins, stock, state.prices) for coins, stock in holdings]
        return tuple(seat for seat, worth in enumerate(worths) if worth == max(worths))


def placed(state: Exchange, actor: Actor, units: m.Units) -> m.OrderPlaced:
    if actor.prompt is None or actor.seat is None:
        raise Malformed("prompt_needed", "An order must quote its prompt's key, as `prompt`.")
    check_order(state, actor.seat, units)
    return m.OrderPlaced(actor.seat, units, autopilot=actor.by == "autopilot")


def _order(state: Exchange, new: m.OrderPlaced, luck: Luck) -> list[m.ExchangeEvent]:
    orders = [order.units for order in evolve(state, new).orders if order is not None]
    if len(orders) < state.seats:
        return [new]
    number = state.board.round
    stages = settle(state, orders, draws.rolls(luck, number))
    next_round = [draws.board(luck, number + 1)] if number < ROUNDS else []
    return [new, *stages, m.RoundClosed(), *next_round]
