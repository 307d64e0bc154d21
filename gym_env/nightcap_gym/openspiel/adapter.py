"""Any tree of nodes as an OpenSpiel game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import pyspiel  # type: ignore[import-not-found]
from msgspec import Struct
from numpy.typing import NDArray

from nightcap_core.lazy import lazy

CHANCE, TERMINAL = -1, -4
"""OpenSpiel's numbers for those players."""


class Node(Struct, frozen=True, dict=True):
    """A place in a tree. Those who answer at once move in turn, blind to each other's moves."""

    @property
    def player(self) -> int:
        raise NotImplementedError

    def actions(self) -> Sequence[int]:
        """In rising order. Chance's are all equally likely."""
        raise NotImplementedError

    @lazy
    def allowed(self) -> frozenset[int]:
        return frozenset(self.actions())

    def after(self, action: int) -> Self:
        raise NotImplementedError

    def label(self, action: int) -> str:
        raise NotImplementedError

    def win_shares(self) -> Sequence[float]:
        raise NotImplementedError

    def seen(self, seat: int) -> str:
        """What the seat has before it now."""
        raise NotImplementedError

    def recalled(self, seat: int) -> str:
        """All that the seat has seen and done."""
        raise NotImplementedError

    def observation(self, seat: int) -> NDArray[np.float32]:
        raise NotImplementedError

    def memory(self, seat: int) -> NDArray[np.float32] | None:
        """`recalled` as numbers."""
        return None

    def redrawn(self, seat: int, rng: Random) -> Sequence[int]:
        """A history that the seat cannot tell from this one, if the others move at random."""
        raise ValueError("This game draws all its luck from one seed, so it cannot be resampled.")

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Tree(NamedTuple):
    root: Node
    players: int
    actions: int
    outcomes: int
    most_moves: int
    most_draws: int
    total: float | None = 1.0
    """What the win shares add up to, if that is always the same."""


class TreeGame(pyspiel.Game):  # type: ignore[misc]
    """Defining a subclass registers it with OpenSpiel."""

    name: ClassVar[str]
    title: ClassVar[str]
    defaults: ClassVar[Mapping[str, Any]]
    tree_of: ClassVar[Callable[..., Tree]]
    """Takes the parameters by name."""
    seats = range(1, 100)
    has_memory = True

    def __init_subclass__(cls) -> None:
        pyspiel.register_game(cls._type(pyspiel.GameType.Utility.GENERAL_SUM), cls)

    def __init__(self, params: Mapping[str, Any]) -> None:
        tree, sums = type(self).tree_of(**params), pyspiel.GameType.Utility
        # Solvers of duels want a sum of zero. A shift changes no best response or exploitability.
        par = 0.5 if (tree.players, tree.total) == (2, 1) else 0.0
        utility = sums.ZERO_SUM if par else sums.CONSTANT_SUM if tree.total else sums.GENERAL_SUM
        info = pyspiel.GameInfo(
            num_distinct_actions=tree.actions,
            max_chance_outcomes=tree.outcomes,
            num_players=tree.players,
            min_utility=0 - par,
            max_utility=1 - par,
            utility_sum=0.0 if par else tree.total,
            max_game_length=tree.most_moves,
        )
        super().__init__(self._type(utility), info, params)
        self.tree, self.par = tree, par

    @classmethod
    def _type(cls, utility: Any) -> Any:
        kind = pyspiel.GameType
        return kind(
            short_name=cls.name,
            long_name=f"Nightcap: {cls.title}",
            dynamics=kind.Dynamics.SEQUENTIAL,
            chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
            information=kind.Information.IMPERFECT_INFORMATION,
            utility=utility,
            reward_model=kind.RewardModel.TERMINAL,
            max_num_players=cls.seats[-1],
            min_num_players=cls.seats[0],
            provides_information_state_string=True,
            provides_information_state_tensor=cls.has_memory,
            provides_observation_string=True,
            provides_observation_tensor=True,
            parameter_specification=cls.defaults,
        )

    def new_initial_state(self) -> "TreeState":
        return TreeState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.tree.most_draws

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer | None":
        """None is OpenSpiel's answer for a kind that is not offered: any but a player's own."""
        # Without a type, OpenSpiel's C++ passes the parameters first.
        kind, params = (
            (None, iig_obs_type) if isinstance(iig_obs_type, dict) else (iig_obs_type, params)
        )
        if params:
            raise ValueError("An observer takes no parameters.")
        own = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if kind and not (kind.public_info and kind.private_info == own):
            return None
        return Observer(self.tree.root, recall=bool(kind and kind.perfect_recall))

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (str(self),)


def _loaded(name: str) -> Any:
    """Unpickling imports this package, which registers the games in a new process too."""
    return pyspiel.load_game(name)


class TreeState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: TreeGame) -> None:
        super().__init__(game)
        self.node, self._par = game.tree.root, game.par

    def current_player(self) -> int:
        return self.node.player

    def is_terminal(self) -> bool:
        return self.node.player == TERMINAL

    def returns(self) -> list[float]:
        if not self.is_terminal():
            return [0.0] * int(self.num_players())
        return [share - self._par for share in self.node.win_shares()]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self.node.actions()
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "TreeState":
        if self.node.player < 0 or player not in range(self.num_players()):
            raise ValueError("Resampling needs one of the players, and a player's turn.")
        state: TreeState = self.get_game().new_initial_state()
        for action in self.node.redrawn(player, Random(sampler())):
            state.apply_action(action)
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return list(self.node.actions())

    def _apply_action(self, action: int) -> None:
        if action not in self.node.allowed:
            raise ValueError(f"The legal actions are {list(self.node.actions())}, not {action}.")
        self.node = self.node.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        is_open = player == self.node.player and action in self.node.allowed
        return self.node.label(action) if is_open else f"action {action}"

    def __str__(self) -> str:
        seen = [self.node.seen(seat) for seat in range(self.num_players())]
        return "\n\n".join([f"History: {self.history()}", *seen])


class Observer:
    def __init__(self, root: Node, *, recall: bool) -> None:
        self._recall = recall
        self.tensor = root.memory(0) if recall else root.observation(0)
        name = "info_state" if recall else "observation"
        self.dict = {} if self.tensor is None else {name: self.tensor}

    def set_from(self, state: TreeState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = (state.node.memory if self._recall else state.node.observation)(player)

    def string_from(self, state: TreeState, player: int) -> str:
        return state.node.recalled(player) if self._recall else state.node.seen(player)
