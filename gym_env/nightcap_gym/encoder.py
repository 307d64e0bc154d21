"""What an environment does between a night and a learner, for an agent to do anywhere."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from nightcap_core import Refusal, SeatPrompt
from nightcap_core.game import AnyGame
from nightcap_core.records.codec import codec_of
from nightcap_gym.envs.task import Observation, task_of

Json: TypeAlias = Mapping[str, Any]


class Encoder:
    """Turns an agent's table and prompt into features and a mask, and an action into a command.

    `variant` chooses among the game's encodings. See docs/researchers/agents.md.
    """

    def __init__(
        self, game: str | AnyGame | type[AnyGame] = "drink-exchange", **variant: Any
    ) -> None:
        self._named = ", ".join([repr(game), *(f"{key}={one!r}" for key, one in variant.items())])
        self._task = task = task_of(game, None, variant)
        self.game, self.variant, self.encoding = task.game, task.variant, task.encoding
        self.features, self.actions = task.features, task.actions
        self.observation_space, self.action_space = task.observation_space(), task.action_space()

    def __repr__(self) -> str:
        return f"Encoder({self._named})"

    def observe(self, table: Json, prompt: Json) -> Observation:
        seen, asked = self._read(table, prompt)
        return self.encoding.observe(seen, asked.seat, asked)

    def mask(self, table: Json, prompt: Json) -> NDArray[np.int8]:
        """1 for each action that answers the prompt. All are 0 where no learner is asked."""
        legal = self.encoding.legal(*self._read(table, prompt))
        return self._task.mask_of(legal if self._task.masked else range(len(self.actions)))

    def command(self, table: Json, prompt: Json, action: Any) -> Any:
        """As in the environments, a masked action stands for the first legal one."""
        seen, asked = self._read(table, prompt)
        if not (legal := self.encoding.legal(seen, asked)):
            return {"type": "autopilot"}
        command = self._task.command(seen, asked, legal, self._task.checked(action))
        return msgspec.json.decode(msgspec.json.encode(command))

    def _read(self, table: Json, prompt: Json) -> tuple[Any, SeatPrompt]:
        try:
            seen = msgspec.convert(table, self.game.table_type)
            asked = msgspec.convert({"deadline": None, **prompt}, SeatPrompt)
            if asked.choices is not None:
                choices = tuple(map(codec_of(self.game).command, asked.choices))
                asked = replace(asked, choices=choices)
        except (msgspec.ValidationError, Refusal, TypeError) as error:
            raise ValueError(f"This is no table and prompt of {self.game.title}: {error}") from None
        return seen, asked
