"""Drink Exchange as a tree. Chance picks the words of a seed, and the core does the rest."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from typing import Any, Self

import msgspec
import numpy as np
from msgspec.structs import astuple, replace
from numpy.typing import NDArray

from nightcap_core import Actor, Begin, Encoding, Luck, SeatPrompt
from nightcap_core.game import win_share
from nightcap_core.games.drink_exchange import DrinkExchange, ExchangeTable
from nightcap_core.games.drink_exchange.pushes import MENUS
from nightcap_core.games.drink_exchange.rules import arithmetic, draws
from nightcap_core.games.drink_exchange.rules.constants import (
    DIRECTIONS,
    DRINK_COUNT,
    DRINKS,
    EVENT_COUNT,
    EVENTS,
    ROLLS,
)
from nightcap_core.games.drink_exchange.rules.messages import Roll
from nightcap_core.games.drink_exchange.rules.state import Exchange, first_state
from nightcap_gym.envs.checks import count_of, one_of
from nightcap_gym.openspiel.adapter import CHANCE, TERMINAL, Node, Tree, TreeGame

GAME = DrinkExchange()
RULES = GAME.rulebook
DICE_WORDS = tuple({arithmetic.dice(word): word for word in range(6**3)}.values())
"""One word for each different roll."""
_FACES = (*DRINKS, "all")
_AMOUNTS = (1, 2, 3)


class _Drawn(Luck, frozen=True):
    deck: tuple[int, ...] = ()
    dice: tuple[int, ...] = ()

    def words(self, purpose: str, count: int) -> tuple[int, ...]:
        """The words to come are zeros: no card or roll depends on a later one."""
        drawn = {draws.DECK: self.deck, draws.DICE: self.dice}[purpose]
        return (*drawn, *[0] * count)[:count]


class ExchangeNode(Node, frozen=True):
    menu: str
    table: Exchange
    """As it was when the round opened."""
    luck: _Drawn = _Drawn("")
    orders: tuple[int, ...] = ()
    """The actions of all rounds, seat by seat."""
    history: tuple[int, ...] = ()

    @property
    def player(self) -> int:
        if self.table.over:
            return TERMINAL
        missing = self.table.board.round * self.table.seats - len(self.orders)
        return self.table.seats - missing if missing else CHANCE

    def actions(self) -> Sequence[int]:
        if self.player != CHANCE:
            return range(0 if self.table.over else len(_encoding(self.menu).actions))
        return range(len(DICE_WORDS)) if self._rolling else list(_next_cards(self.luck.deck))

    def after(self, action: int) -> Self:
        luck, history, number = self.luck, (*self.history, action), self.table.board.round
        if self.player != CHANCE:
            return replace(self, orders=(*self.orders, action), history=history)
        if self._rolling:
            luck = replace(luck, dice=(*luck.dice, DICE_WORDS[action]))
        else:
            luck = replace(luck, deck=(*luck.deck, _next_cards(luck.deck)[action]))
        node = replace(self, luck=luck, history=history)
        # The next round needs its own card, and the one after it for the tip.
        if node._rolling or len(luck.deck) < min(number + 2, RULES.rounds):
            return node
        return replace(node, table=node._settled())

    def label(self, action: int) -> str:
        if self.player != CHANCE:
            return _encoding(self.menu).actions[action]
        if not self._rolling:
            return EVENTS[action]
        return _told(draws.rolls(_Drawn("", dice=(DICE_WORDS[action],)), 1)[0])

    def win_shares(self) -> Sequence[float]:
        winners = GAME.outcome(self.table)
        return [win_share(seat, winners) for seat in range(self.table.seats)]

    def seen(self, seat: int) -> str:
        if not self.table.board.round:
            return f"Seat {seat}"
        table = msgspec.json.encode(replace(self._view(seat), history=())).decode()
        return f"Seat {seat}\n{table}"

    def recalled(self, seat: int) -> str:
        """An earlier tip needs no mention: it has become an event."""
        lines = [f"Seat {seat} chose {list(self.orders[seat :: self.table.seats])}"]
        if self.table.board.round:
            view = self._view(seat)
            for past in view.history:
                orders = [astuple(units) for units in past.orders]
                lines.append(f"{past.event}: {orders}; {', '.join(map(_told, past.rolls))}")
            lines += [] if self.table.over else [f"{view.event}, with the tip {view.tip}"]
        return "\n".join(lines)

    def observation(self, seat: int) -> NDArray[np.float32]:
        encoding = _encoding(self.menu)
        if not self.table.board.round:
            return np.zeros(len(encoding.features), np.float32)
        return encoding.observe(self._view(seat), seat, None)

    def memory(self, seat: int) -> NDArray[np.float32]:
        """The observation and the seat; then by round the event, own action, orders and rolls."""
        seats, rounds, view = self.table.seats, RULES.rounds, self._view(seat)
        events = np.zeros((rounds, EVENT_COUNT))
        actions = np.zeros((rounds, len(_encoding(self.menu).actions)))
        units = np.zeros((rounds, seats, DRINK_COUNT))
        rolls = np.zeros((rounds, ROLLS, len(_FACES) + len(DIRECTIONS) + len(_AMOUNTS)))
        known = [*(past.event for past in view.history[: view.round - 1]), view.event, view.tip]
        for number, event in enumerate(known if view.round else ()):
            if event:
                events[number, EVENTS.index(event)] = 1
        for number, action in enumerate(self.orders[seat::seats]):
            actions[number, action] = 1
        for number, past in enumerate(view.history):
            units[number] = [astuple(order) for order in past.orders]
            rolls[number] = [
                [one in astuple(roll) for one in (*_FACES, *DIRECTIONS, *_AMOUNTS)]
                for roll in past.rolls
            ]
        units /= np.abs(units) + 2 * seats
        parts: Any = self.observation(seat), np.eye(seats)[seat], events, actions, units, rolls
        return np.concatenate([part.ravel() for part in parts], dtype=np.float32)

    def redrawn(self, seat: int, rng: Random) -> Sequence[int]:
        history, opened = list(self.history), len(self.history) - self.player
        for earlier in range(self.player):
            if earlier != seat:
                history[opened + earlier] = rng.choice(self.actions())
        if self._view(seat).tip_holder not in (None, seat):
            history[opened - 1] = rng.choice(list(_next_cards(self.luck.deck[:-1])))
        return history

    @property
    def _rolling(self) -> bool:
        return len(self.luck.dice) < ROLLS * self.table.board.round

    def _view(self, seat: int) -> ExchangeTable:
        return GAME.view(self.table, (seat,))

    def _settled(self) -> Exchange:
        table, moves = self.table, list[tuple[Actor, Any]]()
        if not table.board.round:
            moves.append((Actor("guest", None, None), Begin()))
        for prompt, action in zip(GAME.prompts(table), self.orders[-table.seats :], strict=True):
            (seat,) = prompt.seats
            asked = SeatPrompt(prompt.key, seat, prompt.kind, None)
            order = _encoding(self.menu).command(self._view(seat), asked, action)
            moves.append((Actor("guest", seat, prompt.key), order))
        for actor, command in moves:
            for event in GAME.decide(table, actor, command, self.luck):
                table = GAME.evolve(table, event)
        return table


class ExchangeGame(TreeGame):
    name, title = "nightcap_drink_exchange", GAME.title
    seats = range(GAME.min_seats, GAME.max_seats + 1)
    defaults = {"players": 4, "actions": "portfolios"}  # noqa: RUF012

    @staticmethod
    def tree_of(players: int, actions: str) -> Tree:
        count_of("players", players, GAME.max_seats, GAME.min_seats)
        root = ExchangeNode(one_of("actions", actions, MENUS), first_state(RULES, None, players))
        most = RULES.rounds * players, RULES.rounds * (1 + ROLLS)
        return Tree(root, players, len(MENUS[actions]), len(DICE_WORDS), *most)


@cache
def _encoding(menu: str) -> Encoding[ExchangeTable]:
    return GAME.encoding(actions=menu)


@lru_cache(1024)
def _next_cards(words: tuple[int, ...]) -> dict[int, int]:
    """The events that can be dealt after these words, in order, each with a word that deals it."""
    found, deck = {}, [0] * RULES.rounds
    for word in range(EVENT_COUNT):
        arithmetic.deal(RULES, _Drawn("", (*words, word)).words(draws.DECK, RULES.rounds), deck)
        found[deck[len(words)]] = word
    return dict(sorted(found.items()))


def _told(roll: Roll) -> str:
    return f"{roll.drink} {roll.direction} {roll.amount}"
