"""Drink Exchange as a decider."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import Any, TypeVar, assert_never, get_args

from msgspec import Struct
from msgspec.structs import astuple

from nightcap_core import (
    Actor,
    Begin,
    Game,
    Homie,
    Judged,
    Latecomer,
    Luck,
    Malformed,
    NewOptions,
    Player,
    Prompt,
    SeatPrompt,
    Untimely,
    Viewer,
)
from nightcap_core.learning.policy import Policy
from nightcap_core.messages import Evolved

from .encoding import ExchangeEncoding
from .homies.learned import variant_of
from .homies.levels import HOMIES, policy_homie
from .resampling import from_view
from .review.chances import win_chances
from .review.coach import judged
from .review.reviewer import ExchangeReviewer
from .rules import arithmetic, draws
from .rules import messages as m
from .rules.constants import MAX_SEATS, MIN_SEATS
from .rules.reference import reference
from .rules.rulebook import V1, Rulebook
from .rules.settle import Books, check_order
from .rules.state import Exchange, evolve, first_state
from .rules.view import ExchangeTable, made_legal, view
from .terminal.screens import ExchangeTerminal

Options = TypeVar("Options", bound=Struct)
State = TypeVar("State", bound=Exchange)
Command = TypeVar("Command", bound=Struct)
Event = TypeVar("Event", bound=Struct)
Table = TypeVar("Table", bound=ExchangeTable)


class AnyExchange(Game[Options, State, Command, Event, Table]):
    """What Drink Exchange on phones shares with the one at a real table."""

    version = 1
    rulebook: Rulebook = V1
    order = 1
    move_words, instant_homies = None, True
    screens = files(__package__) / "screens"
    min_seats = MIN_SEATS
    max_seats = MAX_SEATS
    autopilot = "normal"

    @cached_property
    def reference(self) -> Mapping[str, Any]:
        return reference(self.rulebook)

    def prompts(self, state: State) -> Sequence[Prompt]:
        if not state.trading:
            return ()
        number = state.board.round
        seconds = state.timer and state.timer + (state.rules.reveal_seconds if number > 1 else 0)
        asked = _prompts(number, seconds)
        return [asked[seat] for seat, order in enumerate(state.orders) if order is None]

    def open_secret(self, state: State, seat: int) -> object:
        return super().open_secret(state, seat) and len(state.history) + 1

    def round_of(self, state: State) -> int:
        return state.board.round

    def chances(self, state: State, players: Sequence[Player]) -> Sequence[float]:
        return win_chances(state, players)

    def outcome(self, state: State) -> tuple[int, ...] | None:
        if not state.over:
            return None
        return tuple([seat for seat, place in enumerate(self.places(state)) if place == 1])

    def places(self, state: State) -> Sequence[int]:
        holdings = zip(state.coins, state.stock, strict=True)
        worths = [arithmetic.worth(coins, stock, state.prices) for coins, stock in holdings]
        richest_first = sorted(worths, reverse=True)
        return [1 + richest_first.index(worth) for worth in worths]


class DrinkExchange(
    AnyExchange[m.ExchangeOptions, Exchange, m.Order, m.ExchangeEvent, ExchangeTable]
):
    id = "drink-exchange"
    title = "Drink Exchange"
    pitch = "Trade drinks in secret. The richest wins."
    opening_seconds = 20, 0
    options_type = m.ExchangeOptions
    table_type = ExchangeTable
    command_types = (m.Order,)
    event_types = get_args(m.ExchangeEvent)
    homies = HOMIES

    @cached_property
    def reviewer(self) -> ExchangeReviewer:
        return ExchangeReviewer()

    @cached_property
    def terminal(self) -> ExchangeTerminal:
        return ExchangeTerminal(self.rulebook)

    def setup(self, options: m.ExchangeOptions, seats: Sequence[Player]) -> Exchange:
        return first_state(self.rulebook, options.timer, len(seats))

    def decide(
        self,
        state: Exchange,
        actor: Actor,
        command: m.Order | Begin | Latecomer | NewOptions[m.ExchangeOptions],
        luck: Luck,
    ) -> Sequence[m.ExchangeEvent]:
        match command:
            case m.Order():
                return _order(state, placed(state, actor, command.units), luck)
            case Begin():
                return [draws.board(state.rules, luck, 1)]
            case NewOptions(options):
                return [m.TimerSet(options.timer)]
            case Latecomer():
                raise no_latecomers()
            case _:
                assert_never(command)

    def evolve(self, state: Exchange, event: m.ExchangeEvent) -> Exchange:
        return evolve(state, event)

    def view(self, state: Exchange, viewer: Viewer) -> ExchangeTable:
        return view(state, viewer)

    def coach(self, table: ExchangeTable, prompt: SeatPrompt, command: m.Order) -> Judged:
        return judged(table, prompt.seat, command)

    def made_legal(self, state: Exchange, seat: int, command: m.Order) -> m.Order:
        return made_legal(view(state, (seat,)), seat, list(astuple(command.units)))

    def resample(self, state: Exchange, seat: int, luck: Luck) -> Exchange:
        return from_view(state.rules, state.timer, view(state, (seat,)), luck)

    def encoding(self, **variant: Any) -> ExchangeEncoding:
        return ExchangeEncoding(**variant)

    def policy_homie(self, policy: Policy) -> Homie:
        return policy_homie(policy)

    def policy_encoding(self, policy: Policy) -> ExchangeEncoding:
        return ExchangeEncoding(**variant_of(policy))


@lru_cache(256)
def _prompts(number: int, seconds: int | None) -> list[Prompt]:
    return [
        Prompt(f"order-{number}-{n}", (n,), "order", number - 1, seconds) for n in range(MAX_SEATS)
    ]


def no_latecomers() -> Untimely:
    return Untimely("already_started", "This night has started. You can still watch it.")


def placed(state: Exchange, actor: Actor, units: m.Units) -> m.OrderPlaced:
    if actor.prompt is None or actor.seat is None:
        raise Malformed("prompt_needed", "An order must quote its prompt's key, as `prompt`.")
    check_order(state, actor.seat, units)
    return m.OrderPlaced(actor.seat, units, actor.by == "autopilot")


def _order(state: Exchange, new: m.OrderPlaced, luck: Luck) -> list[m.ExchangeEvent]:
    events = Evolved([new])
    events.state = state = evolve(state, new)
    if None in state.orders:
        return events
    number, books = state.board.round, Books(state)
    orders = [order.units for order in state.orders if order]
    stages = books.round(orders, state.board.event, draws.rolls(luck, number))
    events += [*stages, closed := m.RoundClosed()]
    events.state = evolve(books.entered(state, stages), closed)
    if number < state.rules.rounds:
        board = state.boards[number] if state.boards else draws.board(state.rules, luck, number + 1)
        events.append(board)
        events.state = evolve(events.state, board)
    return events
