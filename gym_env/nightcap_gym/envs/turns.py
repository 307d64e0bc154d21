"""PettingZoo's AEC interface for any game: the parallel environment, one agent at a time."""

from collections.abc import Callable
from typing import Any

from gymnasium.spaces import Space
from pettingzoo import AECEnv, utils  # type: ignore[import-untyped]

from nightcap_gym.envs.parallel import ParallelEnv
from nightcap_gym.envs.task import Observation

_SHARED = {
    *("action_for", "action_masks", "asked", "encoding", "night", "save_log", "table", "task"),
    "view",
}


class InTurns(AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """Agents who wait are skipped. Answers given at once stay secret until the last is in."""

    def __init__(self, env: ParallelEnv) -> None:
        self.env = env
        self.metadata = dict(env.metadata)
        self.render_mode, self.possible_agents = env.render_mode, env.possible_agents
        self.observation_spaces, self.action_spaces = env.observation_spaces, env.action_spaces
        self.state_space = env.state_space

    def __getattr__(self, name: str) -> Any:
        if name not in _SHARED:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self.env, name)

    def observation_space(self, agent: str) -> Space[Any]:
        return self.env.observation_space(agent)

    def action_space(self, agent: str) -> Space[Any]:
        return self.env.action_space(agent)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._seen, self.infos = self.env.reset(seed, options)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._actions: dict[str, Any] = {}
        self.agent_selection = self.env.asked()[0]

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        # The actions are played only on the last turn: too late for an earlier agent to try again.
        self.env.checked(agent, action)
        actions = self._actions | {agent: action}
        if later := [one for one in self.env.asked() if one not in actions]:
            self._clear_rewards()
            self._actions, self.agent_selection = actions, later[0]
        else:
            step = self.env.step(actions)
            self._seen, self.rewards, self.terminations, self.truncations, self.infos = step
            self._actions, self.agent_selection = {}, (self.env.asked() or self.agents)[0]
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        return self._seen[agent]

    def state(self) -> Observation:
        return self.env.state()

    def render(self) -> Any:
        return self.env.render()

    def close(self) -> None:
        self.env.close()


def makers(preset: str, name: str, first: str, **defaults: Any) -> tuple[Callable[..., Any], ...]:
    """A PettingZoo module's `parallel_env`, `raw_env` and `env`. `first` needs no keyword."""

    def parallel_env(*arguments: Any, **named: Any) -> ParallelEnv:
        if len(arguments) > 1:
            raise TypeError(f"Give every argument but `{first}` by its name.")
        given = {first: arguments[0]} if arguments else {}
        return ParallelEnv(preset, name, **given, **(defaults | named))

    def raw_env(*arguments: Any, **named: Any) -> InTurns:
        return InTurns(parallel_env(*arguments, **named))

    def env(*arguments: Any, **named: Any) -> Any:
        return utils.OrderEnforcingWrapper(raw_env(*arguments, **named))

    return parallel_env, raw_env, env
