"""`BeerRun-v1` and `BeerRunMini-v0`: rewards, infos, and who plays a learner's minigames."""

from collections.abc import Mapping, Sequence
from typing import Any

from nightcap_core import find_game
from nightcap_core.games.beer_run.model.options import MAX_ROUNDS
from nightcap_core.playouts import Playout
from nightcap_gym.envs.checks import checked_dict, count_of, one_of
from nightcap_gym.envs.task import Task

COINS_A_POINT = 50
"""Well above a beer's price, or buying one would earn nothing."""


class ScoredTask(Task):
    def __init__(
        self,
        rules: str,
        points: Mapping[str, int],
        variant: Mapping[str, Any],
        rounds: int | None = None,
        reward: str = "win",
        options: Mapping[str, Any] | None = None,
    ) -> None:
        """`points` has each of a team's counts that `info` shows, and how many make a point."""
        chosen = checked_dict("options", options)
        if rounds is not None:
            chosen["rounds"] = count_of("rounds", rounds, MAX_ROUNDS)
        super().__init__(find_game(rules), variant, chosen)
        self.counts, self._points = ("round", *points), points
        self._by_score = one_of("reward", reward, ("win", "score")) == "score"

    def counted(self, playout: Playout, seat: int) -> Sequence[int]:
        run = playout.state
        team = run.teams[run.team_of(seat)]
        return [run.round, *[getattr(team, name) for name in self._points]]

    def reward(self, before: Any, after: Any, share: Any) -> Any:
        return self._score(after) - self._score(before) if self._by_score else share

    def _score(self, counts: Any) -> Any:
        return sum(one / size for one, size in zip(counts[1:], self._points.values(), strict=True))


def mini(**arguments: Any) -> Task:
    return ScoredTask("beer-run-mini/2", {"wins": 1}, {}, **arguments)


def full(minigames: str = "normal", **arguments: Any) -> Task:
    homies = find_game("beer-run/2").homies
    variant = {"minigames": one_of("minigames", minigames, [*homies, "learner"]) == "learner"}
    task = ScoredTask("beer-run/2", {"beers": 1, "coins": COINS_A_POINT}, variant, **arguments)
    task.stand_in = homies.get(minigames, task.stand_in)
    return task
