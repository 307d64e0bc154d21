"""What one team takes from three others on the kernel, in nights that no training uses."""

from typing import NamedTuple

import numpy as np

from nightcap_core.learning.policy import Policy
from nightcap_gym.beer_run.board.kernel import HARD, JUDGE, POLICY
from nightcap_gym.beer_run.board.nights import Judge, one_against_three, play
from nightcap_gym.beer_run.board.tables import Ground
from nightcap_gym.beer_run.board.training import ROUNDS, Trainer

_AT_ONCE = 1000
_LUCK = 0, 1
"""A run's seed is one number."""


class Share(NamedTuple):
    mean: float
    reach: float
    """Of its 95% interval, to either side."""


def share(
    ground: Ground,
    one: int,
    three: int,
    policy: Policy | None = None,
    judge: Judge | None = None,
    nights: int = 20_000,
) -> Share:
    luck = np.random.default_rng(_LUCK)
    tables = [one_against_three(one, three, min(_AT_ONCE, n)) for n in range(nights, 0, -_AT_ONCE)]
    shares = np.concatenate(
        [play(ground, own, ROUNDS, luck, judge, policy).shares[own == one] for own in tables]
    )
    return Share(float(shares.mean()), float(1.96 * shares.std() / len(shares) ** 0.5))


def response(trained: Trainer, policy: Policy | None, nights: int = 12_000) -> Share:
    """To that policy, or else to `hard`. It is a judge, whose critic goes on from the trainer's."""
    trainer, subject = Trainer(trained.ground, trained.settings), POLICY if policy else HARD
    trainer.critic.load_state_dict(trained.critic.state_dict())
    trainer.respond(subject, policy, nights)
    judge = Judge(trainer.critic, trainer.settings.trust)
    return share(trainer.ground, JUDGE, subject, policy, judge, nights)
