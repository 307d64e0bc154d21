import numpy as np
import pytest
from gymnasium.error import ResetNeeded

from nightcap_core import Refusal
from nightcap_core.games.drink_exchange.rules.constants import EVENT_COUNT
from nightcap_gym.drink_exchange.kernel.layout import DICE_BLOCK
from nightcap_replays import verify
from tests.gym.drink_exchange.test_engines import ENGINES, shown
from tests.gym.envs.twins import Twins
from tests.gym.episodes import VARIED, bare, episode, many, pickled, steps, untrained


def played(envs, rounds, seed=0):
    envs.reset(seed=seed)
    for action in VARIED[:rounds]:
        envs.step(np.full(envs.num_envs, action))
    return envs


@pytest.mark.parametrize("rounds", range(8))
def test_the_kernels_worlds_are_the_cores(rounds):
    seed = {3: 2**63 - 6, 4: 2**63 - 2, 5: [4, 4, 0, 9, 2**400, 1]}.get(rounds, rounds)
    arguments = {"opponents": ["hard", untrained()], "observation": 1 + rounds % 3}
    both = (played(many(3, engine=engine, **arguments), rounds) for engine in ENGINES)
    Twins(*(envs.resample(seed, copies=2) for envs in both)).play(8 - rounds)


def test_a_single_world_is_the_cores_and_leaves_its_origin_alone():
    results = []
    for engine in ENGINES:
        episode(env := bare(engine=engine), VARIED[:3], seed=3)
        world = env.resample(11)
        first = steps(world, [5]), shown(world)
        deeper = pickled(world.resample(12))
        rest = [steps(one, VARIED[4:]) + episode(one) for one in (world, deeper)]
        results.append([first, rest, shown(deeper), steps(env, VARIED[3:])])
    assert results[0] == results[1]
    assert results[1][-1] == episode(bare(), seed=3)[4:]


def test_a_single_environment_gives_many_worlds_at_once():
    episode(env := bare(engine="kernel", reward="worth"), VARIED[:6], seed=1)
    rewards = env.resample(20, copies=5).step(np.full(5, 2))[1].tolist()
    assert rewards == [env.resample(20 + world).step(2)[1] for world in range(5)]
    assert len(set(rewards)) > 1


@pytest.mark.parametrize("rounds", [0, 2, 6])
def test_tables_that_differ_only_in_secrets_resample_alike(rounds):
    one, other = played(many(8), rounds), played(many(8), rounds)
    tables = other.tables.batch.tables
    tables["deck"][tables["learner"] != rounds % 4, rounds + 1] += 1
    tables["deck"][:, rounds + 2 :] += 2
    tables["deck"] %= EVENT_COUNT
    tables["luck"] ^= np.uint64(0xFF)
    worlds = one.resample(5, copies=3), other.resample(5, copies=3)
    assert worlds[0].tables.batch.tables.tobytes() == worlds[1].tables.batch.tables.tobytes()
    with pytest.raises(AssertionError):
        Twins(one, other).play(2)


def test_a_worlds_later_nights_owe_nothing_to_the_real_seed():
    real = [played(many(2), 7, seed) for seed in (0, 4)]
    worlds = [envs.resample(0) for envs in real]
    for envs in *worlds, real[0]:
        for _ in range(10):
            envs.step([0, 0])
    seeds = [envs.night(1).view().seed for envs in (*worlds, real[0])]
    assert seeds[0] == seeds[1] != seeds[2]
    verify(worlds[0].night(1))


def chi_square(values, kinds):
    counts = np.unique(values, return_counts=True)[1]
    assert len(counts) == kinds
    return ((counts - counts.mean()) ** 2 / counts.mean()).sum()


@pytest.mark.parametrize(("seat", "known"), [(0, 3), (2, 4)])
def test_cards_and_dice_have_the_true_odds(seat, known):
    envs = played(many(1, seat=seat), 2)
    tables = envs.resample(0, copies=6000).tables.batch.tables
    decks, left = tables["deck"].astype(int), EVENT_COUNT - known
    assert (decks[:, :known] == envs.tables.batch.tables["deck"][0, :known]).all()
    assert np.diff(np.sort(decks)).min() > 0
    assert decks.max() < EVENT_COUNT
    draws = [(decks[:, place], left) for place in range(known, 8)]
    draws += [(decks[:, known] * EVENT_COUNT + decks[:, 7], left * (left - 1))]
    draws += [((tables["luck"][:, DICE_BLOCK, roll] >> 1) % 216, 216) for roll in (4, 15)]
    for values, kinds in draws:
        # Four standard deviations above the mean.
        assert chi_square(values, kinds) < kinds - 1 + 4 * (2 * kinds - 2) ** 0.5


@pytest.mark.parametrize("engine", ENGINES)
def test_a_world_has_no_log(engine, tmp_path):
    worlds = played(many(2, engine=engine), 7).resample(0)
    assert worlds.step([0, 0])[2].all()
    episode(env := bare(engine=engine), VARIED[:7], seed=0)
    world = env.resample(0)
    assert world.step(0)[2]
    for one in worlds, world:
        with pytest.raises((Refusal, RuntimeError), match="resampled night has no log"):
            one.save_log(tmp_path / "night.jsonl")
    assert list(tmp_path.iterdir()) == []


def test_a_finished_table_stays_finished():
    envs = played(many(2), 8)
    envs.reset(options={"reset_mask": np.array([True, False])})
    assert envs.resample(0).step([0, 0])[4]["round"].tolist() == [2, 1]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((-1,), "seed must be a whole number"),
        ((None,), "seed must be a whole number"),
        (([1, None],), "Each world needs a seed"),
        (([1, 2], 2), "one number or 4"),
        ((0, 0), "copies must be a whole number from 1 to 500,000"),
    ],
)
def test_a_bad_resample_is_named(engine, arguments, message):
    envs = many(2, engine=engine)
    with pytest.raises(ResetNeeded, match="No night has started"):
        envs.resample(0)
    with pytest.raises(ValueError, match=message):
        played(envs, 0).resample(*arguments)
