"""A world is the episode that it was drawn from, at the same question and with the same rewards."""

import pickle

import numpy as np

import nightcap_core as nc
from tests.gym.envs.cases import EXCHANGE, alike, case, each, play_out


class Buzz(nc.Script):
    id, title, seats = "buzz", "Buzz", range(2, 5)

    async def play(self, table):
        for _ in table.rounds(5):
            if first := await table.race(table.players, "Go!"):
                first.score(1)

    def strategy(self, asked, whims):
        return nc.weighted([1, 1], whims)


def test_a_world_of_a_card_alone_pays_partners_their_sides_win():
    env = case("Minigame-v0", card="claps", pile="two-vs-two", opponents="easy").single()
    _, info = env.reset(seed=0)
    rewards = []
    for seed in range(12):
        world = env.resample(seed)
        rewards.append(play_out(world, seed)[-1][1])
        contest = world.night().state.table.last.contest
        own, rivals = contest.match.scores[:: 1 if info["seat"] < 2 else -1]
        assert rewards[-1] == (own > rivals) + (own == rivals) / 2
    assert {0, 1} <= {*rewards}


def test_in_a_worlds_race_nobody_presses_before_the_learners_step():
    env = case("Game-v0", game=nc.game_of(Buzz)).single()
    env.reset(seed=1)
    for seed in range(12):
        world = env.resample(seed)
        assert world.table().step == env.table().step
        world.step(0)
        assert world.night().records_after(1)[0].seat == 1


@each([EXCHANGE, case("Game-v0", game="mia", opponents="easy")])
def test_the_worlds_of_a_night_that_is_over_begin_their_next_one(case):
    envs, secret = case.vector(3, engine="core"), 987_654_321_000
    envs.reset(seed=secret)
    while not (over := envs.step(np.zeros(3, int))[2]).any():
        pass
    worlds = envs.resample(0, copies=2)
    assert str(secret)[:-1].encode() not in pickle.dumps(worlds)
    assert alike(worlds.action_masks(), envs.action_masks().repeat(2, axis=0))
    _, rewards, ended, _, _ = worlds.step(np.zeros(6, int))
    assert not (rewards + ended)[over.repeat(2)].any()
