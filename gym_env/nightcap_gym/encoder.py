"""What an environment does between a night and a learner, for an agent to do anywhere."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import msgspec
import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from msgspec.structs import replace
from numpy.typing import NDArray

from nightcap_core import Refusal, SeatPrompt, find_game
from nightcap_core.games.drink_exchange import DrinkExchange, Order, Units
from nightcap_core.games.drink_exchange.rules.constants import DRINKS
from nightcap_core.games.drink_exchange.traders.position import position
from nightcap_core.records.codec import codec_of
from nightcap_gym.drink_exchange.spaces import Exact
from nightcap_gym.envs.checks import whole_number

Json: TypeAlias = Mapping[str, Any]


class Encoder:
    """Turns an agent's table and prompt into features and a mask, and an action into a command.

    `variant` chooses among the game's encodings, as the environment's arguments do.
    """

    def __init__(self, game: str = "drink-exchange", **variant: Any) -> None:
        self._named = ", ".join([repr(game), *(f"{key}={one!r}" for key, one in variant.items())])
        try:
            self.game = find_game(game)
            self._exact = isinstance(self.game, DrinkExchange) and variant.get("actions") == "exact"
            if self._exact:
                del variant["actions"]
            self._encoding = self.game.encoding(**variant)
        except (Refusal, TypeError) as error:
            raise ValueError(f"There is no {self!r}. {error}") from None
        self.features: Sequence[str] = self._encoding.features
        self.actions: Sequence[str] = DRINKS if self._exact else self._encoding.actions
        self.observation_space = Box(-1, 1, (len(self.features),), np.float32)
        self.action_space: Space[Any] = (
            Exact().space() if self._exact else Discrete(len(self.actions))
        )

    def __repr__(self) -> str:
        return f"Encoder({self._named})"

    def observe(self, table: Json, prompt: Json) -> NDArray[np.float32]:
        seen, asked = self._typed(table, prompt)
        return self._encoding.observe(seen, asked.seat, asked)

    def mask(self, table: Json, prompt: Json) -> NDArray[np.int8]:
        """1 for each action that answers the prompt. All are 0 where no learner is asked."""
        mask = np.full(len(self.actions), self._exact, np.int8)
        if not self._exact:
            mask[list(self._encoding.legal(*self._typed(table, prompt)))] = 1
        return mask

    def command(self, table: Json, prompt: Json, action: Any) -> Any:
        """As in the environments, an illegal action stands for the first legal one."""
        seen, asked = self._typed(table, prompt)
        if self._exact:
            command = Order(Units(*Exact().units(position(seen, asked.seat), action)))
        elif legal := self._encoding.legal(seen, asked):
            number = whole_number("action", action, below=len(self.actions))
            command = self._encoding.command(seen, asked, number if number in legal else min(legal))
        else:
            return {"type": "autopilot"}
        return msgspec.json.decode(msgspec.json.encode(command))

    def _typed(self, table: Json, prompt: Json) -> tuple[Any, SeatPrompt]:
        try:
            seen = msgspec.convert(table, self.game.table_type)
            asked = msgspec.convert({"deadline": None, **prompt}, SeatPrompt)
            if asked.choices is not None:
                choices = tuple(map(codec_of(self.game).command, asked.choices))
                asked = replace(asked, choices=choices)
        except (msgspec.ValidationError, Refusal, TypeError) as error:
            raise ValueError(f"This is no table and prompt of {self.game.title}: {error}") from None
        return seen, asked
