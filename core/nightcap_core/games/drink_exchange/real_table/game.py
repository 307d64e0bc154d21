"""Drink Exchange with paper cards and real dice, which someone types in. The seed deals nothing."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, assert_never, get_args

from msgspec import Struct
from msgspec.structs import asdict, replace

from nightcap_core import (
    Actor,
    Begin,
    Illegal,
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
from nightcap_core.refusal import Forbidden
from nightcap_core.reviewer import Reviewer
from nightcap_core.terminal import Terminal

from ..game import AnyExchange, no_latecomers, placed
from ..homies.levels import HOMIES
from ..review.reviewer import ExchangeReviewer
from ..rules import draws
from ..rules import messages as m
from ..rules.constants import EVENTS, MARKET_CRASH, EventId
from ..rules.settle import settle
from ..rules.state import first_state
from ..rules.view import view
from . import messages as t
from .ledger import Ledger, entered
from .terminal import RealTableTerminal


def _dice(chance: int) -> t.Dice:
    pips = [chance // 6**die % 6 + 1 for die in range(6)]
    return t.Dice(tuple(pips[:3]), tuple(pips[3:]))


def _answer(trade: Callable[..., m.Order], table: Any, prompt: SeatPrompt, whims: bytes) -> Struct:
    """With no person left to do it, a Homie turns the card and rolls."""
    chance = int.from_bytes(whims[8:])
    if prompt.choices:
        choice: Struct = prompt.choices[chance % len(prompt.choices)]
        return choice
    if prompt.kind == "dice":
        return _dice(chance // 36)
    return trade(table, prompt, whims)


class RealTable(AnyExchange[t.RealTableOptions, Ledger, t.Command, t.Event, t.RealTableView]):
    id = "drink-exchange-table"
    title = "Drink Exchange at a real table"
    pitch = "Paper cards and real dice, with one device to keep the books."
    options_type = t.RealTableOptions
    table_type = t.RealTableView
    command_types = get_args(t.Command)
    event_types = get_args(t.Event)
    homies = {  # noqa: RUF012
        level: replace(homie, answer=partial(_answer, homie.answer))
        for level, homie in HOMIES.items()
    }
    dealt = "It dealt nothing: the cards and dice were typed in at a real table."
    why_no_forks = "This night's cards and dice were typed in, so it has no forks."

    @cached_property
    def reviewer(self) -> Reviewer[Any]:
        return ExchangeReviewer()

    @cached_property
    def terminal(self) -> Terminal[Any]:
        return RealTableTerminal(self.rulebook)

    def setup(self, options: t.RealTableOptions, seats: Sequence[Player]) -> Ledger:
        first = first_state(self.rulebook, None, len(seats))
        return Ledger(**asdict(first), unconfirmed=options.confirm)

    def prompts(self, state: Ledger) -> Sequence[Prompt]:
        step, turn, everyone = state.step, len(state.history), tuple(range(state.seats))
        if step == "order":
            asked = super().prompts(state)
        elif step == "over":
            close = Prompt("close", everyone, "close", turn - 1, None, (t.CloseBooks(),))
            asked = [close] if state.unconfirmed else []
        else:
            choices = tuple(map(t.Card, _cards_left(state))) if step == "card" else None
            asked = [Prompt(f"{step}-{turn + 1}", everyone, step, turn, None, choices)]
        again = f"-again-{state.rubbings}" if state.rubbings else ""
        return [replace(prompt, key=prompt.key + again) for prompt in asked]

    def decide(
        self,
        state: Ledger,
        actor: Actor,
        command: t.Command | Begin | Latecomer | NewOptions[t.RealTableOptions],
        luck: Luck,
    ) -> Sequence[t.Event]:
        match command:
            case m.Order(units):
                _require_step(state, actor, "order")
                return [placed(state, actor, units)]
            case t.Card() | t.Dice():
                return _booked(state, actor, command)
            case t.RubOut(number, what):
                _require_entry(state, actor, t.Mark(number, what))
                return [t.RubbedOut(number, what)]
            case t.CloseBooks():
                _require_step(state, actor, "over")
                return [t.BooksClosed()]
            case NewOptions(options) if options.confirm != state.unconfirmed:
                raise Untimely("already_started", "`confirm` can be set only before the start.")
            case Begin() | NewOptions():
                return []
            case Latecomer():
                raise no_latecomers()
            case _:
                assert_never(command)

    def evolve(self, state: Ledger, event: t.Event) -> Ledger:
        return entered(state, event)

    def rerolled(self, command: t.Command, luck: Luck) -> t.Command:
        return _dice(luck.words("dice", 1)[0]) if isinstance(command, t.Dice) else command

    def outcome(self, state: Ledger) -> tuple[int, ...] | None:
        return None if state.unconfirmed else super().outcome(state)

    def view(self, state: Ledger, viewer: Viewer) -> t.RealTableView:
        step, board = state.step, state.board
        shown = replace(state, board=replace(board, round=board.round + (step == "card")))
        table = t.RealTableView(**asdict(view(shown, viewer)), step=step, made_up=state.made_up)
        return replace(table, event=None) if step == "card" else table


def _require_step(state: Ledger, actor: Actor, step: t.Step) -> None:
    if actor.prompt is None:
        raise Malformed("prompt_needed", "That command must quote its prompt's key, as `prompt`.")
    if state.step != step:
        asked, given = (one.replace("over", "close_books") for one in (state.step, step))
        raise Illegal("wrong_answer", f"That prompt asks for `{asked}`, not for `{given}`.")


def _require_entry(state: Ledger, actor: Actor, entry: t.Mark) -> None:
    if actor.prompt is not None:
        raise Malformed("unexpected_prompt", "That command answers no prompt: leave `prompt` out.")
    if actor.by != "host":
        raise Forbidden("not_host", "Only the host can take an entry back.")
    if state.before(entry) is None:
        raise Untimely("not_booked", f"The books have no `{entry.what}` in round {entry.round}.")


def _booked(state: Ledger, actor: Actor, entry: t.Card | t.Dice) -> list[t.Event]:
    mark = partial(t.TypedIn, made_up=actor.by != "guest")
    if isinstance(entry, t.Dice):
        _require_step(state, actor, "dice")
        orders = [order.units for order in state.orders if order]
        rolls = [draws.roll_of_faces(entry.first), draws.roll_of_faces(entry.second)]
        return [mark("dice"), *settle(state, orders, rolls), m.RoundClosed()]
    _require_step(state, actor, "card")
    if entry.event not in _cards_left(state):
        why = "has been turned up already" if state.history else "never comes first"
        raise Illegal("impossible_card", f"That card {why}. Put it under the pile.")
    return [mark("card"), m.RoundOpened(len(state.history) + 1, entry.event, None)]


def _cards_left(state: Ledger) -> list[EventId]:
    gone = [past.event for past in state.history] or [EVENTS[MARKET_CRASH]]
    return [event for event in EVENTS if event not in gone]
