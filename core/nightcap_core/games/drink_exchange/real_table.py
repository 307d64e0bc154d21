"""Drink Exchange with paper cards and real dice, which someone types in. The seed deals nothing."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Annotated, Any, Literal, TypeAlias, assert_never, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from nightcap_core import (
    Actor,
    Begin,
    Illegal,
    Latecomer,
    Luck,
    Malformed,
    Message,
    NewOptions,
    Player,
    Prompt,
    SeatPrompt,
    Viewer,
)
from nightcap_core.terminal import Terminal

from .game import AnyExchange, no_latecomers, placed
from .homies.levels import HOMIES
from .review.reviewer import ExchangeReviewer
from .rules import draws
from .rules import messages as m
from .rules.constants import EVENTS, MARKET_CRASH, EventId
from .rules.settle import settle
from .rules.state import Exchange, evolve, first_state
from .rules.view import ExchangeTable, view
from .terminal.screens import ExchangeTerminal

Face: TypeAlias = Annotated[int, Meta(ge=1, le=6)]
Faces: TypeAlias = Annotated[tuple[Face, ...], Meta(min_length=3, max_length=3)]
Step: TypeAlias = Literal["card", "order", "dice", "over"]


class RealTableOptions(Message, frozen=True):
    """A real table has no options, and no timer."""


class Card(Message, frozen=True, tag="card"):
    """At a real table: the event card that was turned up."""

    event: EventId


class Dice(Message, frozen=True, tag="dice"):
    """At a real table: the round's two rolls, each as the pips on its three dice."""

    first: Faces
    second: Faces


class TypedIn(Message, frozen=True, tag="typed_in"):
    """The rest of this record follows from what someone typed, and not from the seed."""

    what: Literal["card", "dice"]


class RealTableView(ExchangeTable, frozen=True):
    """`event` is null until the round's card is typed in. `tip` always is: its holder peeks."""

    event: EventId | None  # type: ignore[assignment]
    step: Step


Command: TypeAlias = m.Order | Card | Dice
Event: TypeAlias = m.ExchangeEvent | TypedIn


def _answer(trade: Callable[..., m.Order], table: Any, prompt: SeatPrompt, whims: bytes) -> Struct:
    """With no person left to do it, a Homie turns the card and rolls."""
    if prompt.choices:
        card: Card = prompt.choices[int.from_bytes(whims[8:]) % len(prompt.choices)]
        return card
    if prompt.kind == "dice":
        pips = [int.from_bytes(whims[8:]) // 36 // 6**die % 6 + 1 for die in range(6)]
        return Dice(tuple(pips[:3]), tuple(pips[3:]))
    return trade(table, prompt, whims)


_BY_NUMBER = Terminal[ExchangeTable]()


class RealTableTerminal(ExchangeTerminal):
    def question(self, table: ExchangeTable, prompt: SeatPrompt) -> list[str]:
        if prompt.kind == "dice":
            return ["Type the six dice of both rolls, such as: 1 2 3 4 5 6"]
        return (_BY_NUMBER.question if prompt.choices else super().question)(table, prompt)

    def parse(self, text: str, table: ExchangeTable, prompt: SeatPrompt) -> Any:
        if prompt.kind != "dice":
            return (_BY_NUMBER.parse if prompt.choices else super().parse)(text, table, prompt)
        pips = [int(pip) for pip in text if pip in "123456"]
        if len(pips) != 6 or text.strip("123456 ,"):
            raise Malformed("bad_answer", "Type six numbers from 1 to 6.")
        return Dice(tuple(pips[:3]), tuple(pips[3:]))


class RealTable(AnyExchange[RealTableOptions, Command, Event, RealTableView]):
    id = "drink-exchange-table"
    title = "Drink Exchange at a real table"
    pitch = "Paper cards and real dice, with one device to keep the books."
    options_type = RealTableOptions
    table_type = RealTableView
    command_types = get_args(Command)
    event_types = get_args(Event)
    homies = {  # noqa: RUF012
        level: replace(homie, answer=partial(_answer, homie.answer))
        for level, homie in HOMIES.items()
    }
    dealt = "It dealt nothing: the cards and dice were typed in at a real table."

    @cached_property
    def reviewer(self) -> ExchangeReviewer:
        why = "This night's cards and dice were typed in, so it has no forks."
        return ExchangeReviewer(self.rulebook.rounds, why_no_forks=why)

    @cached_property
    def terminal(self) -> Terminal[Any]:
        return RealTableTerminal(self.rulebook)

    def setup(self, options: RealTableOptions, seats: Sequence[Player]) -> Exchange:
        return first_state(self.rulebook, None, len(seats))

    def prompts(self, state: Exchange) -> Sequence[Prompt]:
        step, turn = _step(state), len(state.history)
        if step in ("order", "over"):
            return super().prompts(state)
        choices = tuple(map(Card, _cards_left(state))) if step == "card" else None
        return [Prompt(f"{step}-{turn + 1}", tuple(range(state.seats)), step, turn, None, choices)]

    def decide(
        self,
        state: Exchange,
        actor: Actor,
        command: Command | Begin | Latecomer | NewOptions[RealTableOptions],
        luck: Luck,
    ) -> Sequence[Event]:
        match command:
            case m.Order(units):
                _require_step(state, actor, "order")
                return [placed(state, actor, units)]
            case Card(event):
                _require_step(state, actor, "card")
                return _turned_up(state, event)
            case Dice(first, second):
                _require_step(state, actor, "dice")
                orders = [order.units for order in state.orders if order]
                rolls = [draws.roll_of_faces(first), draws.roll_of_faces(second)]
                return [TypedIn("dice"), *settle(state, orders, rolls), m.RoundClosed()]
            case Begin() | NewOptions():
                return []
            case Latecomer():
                raise no_latecomers()
            case _:
                assert_never(command)

    def evolve(self, state: Exchange, event: Event) -> Exchange:
        return state if isinstance(event, TypedIn) else evolve(state, event)

    def view(self, state: Exchange, viewer: Viewer) -> RealTableView:
        step = _step(state)
        if step != "card":
            return RealTableView(**asdict(view(state, viewer)), step=step)
        coming = replace(state, board=replace(state.board, round=state.board.round + 1))
        return replace(RealTableView(**asdict(view(coming, viewer)), step=step), event=None)


def _step(state: Exchange) -> Step:
    if state.trading:
        return "order" if None in state.orders else "dice"
    return "over" if state.over else "card"


def _require_step(state: Exchange, actor: Actor, step: Step) -> None:
    if actor.prompt is None:
        raise Malformed("prompt_needed", "That command must quote its prompt's key, as `prompt`.")
    if _step(state) != step:
        raise Illegal("wrong_answer", f"That prompt asks for `{_step(state)}`, not for `{step}`.")


def _cards_left(state: Exchange) -> list[EventId]:
    gone = [past.event for past in state.history] or [EVENTS[MARKET_CRASH]]
    return [event for event in EVENTS if event not in gone]


def _turned_up(state: Exchange, event: EventId) -> list[Event]:
    if event not in _cards_left(state):
        why = "has been turned up already" if state.history else "never comes first"
        raise Illegal("impossible_card", f"That card {why}. Put it under the pile.")
    return [TypedIn("card"), m.RoundOpened(len(state.history) + 1, event, None)]
