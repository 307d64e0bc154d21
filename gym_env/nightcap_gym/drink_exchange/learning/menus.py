"""Nights on the kernel for the general learner, which trains the menus."""

import numpy as np

from nightcap_core.games.drink_exchange.homies.learned import variant_of
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.learning.policy import Policy, drawn
from nightcap_gym.drink_exchange.kernel.matches import win_shares
from nightcap_gym.drink_exchange.learning.rollout import Extra, dealt, rated, rival_of
from nightcap_gym.training.checkpoint import Checkpoint, Score
from nightcap_gym.training.learner import Rated
from nightcap_gym.training.self_play import Rollout, SelfPlay


class KernelSelfPlay(SelfPlay):
    def __init__(self, run: Checkpoint) -> None:
        super().__init__(run)
        self._opponent = rival_of(run)

    def rollout(
        self, policy: Policy, luck: np.random.Generator, taught: bool, earlier: Policy | None
    ) -> Rollout:
        if taught:
            return super().rollout(policy, luck, taught, earlier)
        first = int(luck.integers(2**61, 2**62))
        batch, learners = dealt(self._recipe, Extra(), self._opponent, first, luck)
        (rows, seats), steps = np.nonzero(learners), []
        each = np.arange(len(rows))
        for _ in range(V1.rounds):
            seen = batch.observe(rows, seats, variant_of(policy)["observation"])
            logits = policy.logits(seen)
            logits -= logits.max(axis=1, keepdims=True)
            actions = drawn(np.asarray, logits, luck.random(len(each)))
            log_odds = logits[each, actions] - np.log(np.exp(logits).sum(axis=1))
            steps.append((seen, np.ones(logits.shape, bool), actions, log_odds, each))
            batch.write(rows, seats, actions)
            batch.play(batch.everyone)
        sizes = batch.tables["seats"]
        shares, alone = win_shares(batch)[learners], learners.sum(1)[rows] == 1
        score = Score(
            int(alone.sum()), float(shares[alone].sum()), float((1 / sizes[rows[alone]]).sum())
        )
        seen, legal, actions, log_odds, whose = map(np.concatenate, zip(*steps, strict=True))
        return Rollout(seen, legal, actions, log_odds, whose, shares.tolist(), len(sizes), score)

    def rate(self, policy: Policy, nights: int, luck: np.random.Generator) -> Rated:
        return rated(self._recipe, self._opponent, policy, nights, luck)
