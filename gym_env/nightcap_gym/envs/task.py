"""What learners see of a game, how they answer it, and what it pays them."""

import copy
import pkgutil
import reprlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, TypeAlias

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray

from nightcap_core import Game, SeatPrompt, find_game
from nightcap_core.game import AnyGame, encoding_of
from nightcap_core.learning.encoding import mask_bytes
from nightcap_core.night.decide import checked_options
from nightcap_core.playouts import Contestant, Learner, Lineup, Playout, lineup_for
from nightcap_core.playouts.lineup import turned
from nightcap_core.registry import game_instance
from nightcap_gym.envs.checks import (
    action_array,
    as_value_error,
    checked_dict,
    require_within,
    whole_number,
)
from nightcap_gym.envs.rivals import rivals, seat_counts
from nightcap_gym.hooks import hook
from nightcap_replays.arena.rating import piles_for

Observation: TypeAlias = NDArray[np.float32]
Info: TypeAlias = dict[str, Any]

_RESTING = (0,)
"""A mask is never empty, since a masked policy needs one action at least."""


class Task:
    """As it stands, it serves any game with an encoding. It does not change once it is made."""

    full_info = True
    """If not, infos have no mask, and only the last has `win_share`."""
    masked = True
    """Whether its actions have a mask."""
    simultaneous = False
    """Whether every learner acts in every step."""
    counts: Sequence[str] = ()
    """The whole numbers that its infos hold."""
    card: str | None = None
    pile: str | None = None
    """Of the one card that is played, if the episode is no whole night."""

    def __init__(self, game: AnyGame, variant: Mapping[str, Any], options: object = None) -> None:
        self.game, self.variant = game, dict(variant)
        with as_value_error():
            self.encoding = encoding = encoding_of(game, variant)
            self.options = {**encoding.options, **copy.deepcopy(checked_dict("options", options))}
            checked_options(game, self.options)
        self.stand_in = game.homies[game.autopilot]
        """Answers the prompts for which the encoding has no action."""
        self.features, self.actions = encoding.features, encoding.actions

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def seat_counts(self) -> Sequence[int]:
        return seat_counts(self.game, self.options)

    def rivals(self, opponents: object, learners: int | None = 1) -> list[Contestant]:
        named = self.game.autopilot if opponents is None else opponents
        found = rivals(self.game, self.card or self.game.title, self.seat_counts(), named, learners)
        if self.card:
            with as_value_error():
                for one in found:
                    piles_for(self.game, one, self.card, [self.pile])
        return found

    def learner(self, name: str) -> Learner:
        return Learner(self.encoding, self.stand_in, name)

    def lineup(self, sitters: Sequence[Learner | Contestant]) -> Lineup:
        with as_value_error():
            return lineup_for(self.game, sitters, self.options, self.card, self.pile)

    def kernel(self, rivals: Sequence[Contestant], size: int, threads: int) -> Any:
        """Faster `Tables` than the core's, if it has any."""
        return None

    def observation_space(self) -> Space[Any]:
        """SB3 saves it with a model, so `encoder` tells `agent_of` what the model trained on."""
        space: Any = Box(-1, 1, (len(self.features),), np.float32)
        space.encoder = {"game": self.game.rules, **self.variant}
        return space  # type: ignore[no-any-return]

    def state_space(self, players: int) -> Space[Any]:
        return Box(-1, 1, (players * len(self.features),), np.float32)

    def action_space(self) -> Space[Any]:
        return Discrete(len(self.actions))

    def checked(self, action: object) -> Any:
        """One action, in Python's own types."""
        return whole_number("action", action, below=len(self.actions))

    def checked_batch(self, actions: object, count: int) -> NDArray[Any]:
        array = action_array(actions, (count,), "iu")
        wide = array.astype(np.int64)
        # Seen as unsigned, a negative number is too large as well, so one pass finds both.
        if np.maximum.reduce(wide.view(np.uint64)) >= len(self.actions):
            require_within(array, 0, len(self.actions) - 1)
        return wide

    def move(self, playout: Playout, seat: int, action: Any) -> Any:
        """What `Playout.play` takes. Checkers ignore masks, so a masked action must play too."""
        legal = playout.asked[seat]
        return action if action in legal else min(legal)

    def command(self, table: Any, prompt: SeatPrompt, legal: Sequence[int], action: Any) -> Any:
        """The same as a command, for one who has only a view."""
        return self.encoding.command(table, prompt, action if action in legal else min(legal))

    def mask(self, playout: Playout, seat: int) -> bytes:
        return mask_bytes(len(self.actions), *playout.asked.get(seat, _RESTING))

    def require_masks(self) -> None:
        if not self.masked:
            raise ValueError("These actions have no mask: every one is legal.")

    def mask_of(self, legal: Sequence[int]) -> NDArray[np.int8]:
        return np.frombuffer(bytearray(mask_bytes(len(self.actions), *legal)), np.int8)

    def counted(self, playout: Playout, seat: int) -> Sequence[int]:
        """The values of `counts`."""
        return ()

    def reward(self, before: Any, after: Any, share: Any) -> Any:
        """From the `counts` before and after a step. Each is a number, or an array by table."""
        return share

    def info(self, seat: int, counts: Sequence[int], mask: Any, share: float, over: bool) -> Info:
        info: Info = {"seat": seat, **dict(zip(self.counts, counts, strict=True))}
        if self.full_info and self.masked:
            info["action_mask"] = np.frombuffer(bytearray(mask), np.int8)
        if self.full_info or over:
            info["win_share"] = share
        return info

    def lines(self, table: Any, names: Sequence[str]) -> Sequence[str]:
        """For rendering."""
        return self.game.terminal.table_lines(table, names)

    def state(self, playout: Playout, turn: int) -> Observation:
        """Every seat's observation. `turn` is the one that the night was dealt with."""
        rows = [playout.observe(seat, self.encoding) for seat in turned(playout.seats, turn)]
        return np.frombuffer(bytearray().join(rows), np.float32)

    def action_for(self, seat: Callable[[], tuple[int, Any]], units: Any) -> NDArray[Any]:
        """`seat` gives the learner's seat and table."""
        raise ValueError("action_for() needs Drink Exchange, made with actions='exact'.")


def task_of(game: object = "drink-exchange", options: Any = None, variant: Any = None) -> Task:
    """`game` is an id, a `Game`, or the class of one or of a script. Raises `ValueError`."""
    with as_value_error():
        found = find_game(game) if isinstance(game, str) else game
        if isinstance(found, type):
            found = game_instance(found)
    if not isinstance(found, Game):
        raise ValueError(f"game must be a game's id or a Game, not {reprlib.repr(game)}.")
    chosen = checked_dict("variant", variant)
    if (own := hook(found, "task")) is None or found != find_game(found.rules):
        return Task(found, chosen, options)
    try:
        task: Task = own(options, **chosen)
    except TypeError:
        raise ValueError(f"{found.title} has no variant {reprlib.repr(chosen)}.") from None
    return task


def preset_task(preset: str, arguments: Mapping[str, Any]) -> Task:
    task: Task = pkgutil.resolve_name(preset)(**arguments)
    return task
