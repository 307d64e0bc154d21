import copy

import numpy as np
from gymnasium.vector import AutoresetMode


def exactly(value):
    """A result that `==` can compare, with its arrays' types."""
    if isinstance(value, dict):
        return {key: exactly(one) for key, one in value.items()}
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.dtype, value.tolist()
    return list(map(exactly, value)) if isinstance(value, list | tuple | np.ndarray) else value


class Twins:
    """Does everything to two vector environments, and asserts that they answer alike."""

    def __init__(self, one, other):
        self.both = one, other
        one.action_space.seed(0)

    def call(self, method, *arguments, **named):
        one, other = (getattr(env, method)(*arguments, **copy.deepcopy(named)) for env in self.both)
        assert exactly(one) == exactly(other)
        return one

    def reset(self, **named):
        return self.call("reset", **named)

    def play(self, steps=0, nights=0):
        """At least so many steps, and until so many nights have ended."""
        env = self.both[0]
        while steps > 0 or nights > 0:
            over = self.call("step", env.action_space.sample())[2]
            steps, nights = steps - 1, nights - over.sum()
            if over.any() and env.metadata["autoreset_mode"] is AutoresetMode.DISABLED:
                self.reset(options={"reset_mask": over})


def beside_sync(case, count, mode=AutoresetMode.NEXT_STEP):
    ours = case.vector(count, autoreset_mode=mode)
    sync = case.vector(count, "sync", vector_kwargs={"autoreset_mode": mode})
    assert ours.observation_space == sync.observation_space
    assert ours.action_space == sync.action_space
    return Twins(ours, sync)
