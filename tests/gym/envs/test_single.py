"""What one learner gets from any id."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded

from liars_dice import Bid, Challenge, LiarsDice
from nightcap_core import Illegal, Refusal
from nightcap_core.games.minigames.medusa import Medusa
from tests.gym.envs.cases import (
    DICE,
    EXCHANGE,
    KINDS,
    alike,
    case,
    each,
    pickled,
    play_out,
    share_of,
    verified,
)

every_kind = each(KINDS)


def night(env, **reset):
    return [env.reset(**reset), *play_out(env)]


@every_kind
def test_an_episode_is_a_night_that_verifies_and_pays_its_share_once(case):
    env = case.single()
    for seed in range(4):
        _, *steps = night(env, seed=seed)
        *early, last = [step[1:4] for step in steps]
        view = verified(env).view()
        share = share_of(case, view, env.view().yours[0])
        assert view.seed == str(seed)
        assert (early, last) == ([(0, False, False)] * len(early), (share, True, False))
        assert steps[-1][4]["win_share"] == share


@each(KINDS[1:])
def test_a_step_is_a_choice_and_every_info_has_the_same_keys_and_a_legal_action(case):
    env = case.single()
    *early, last = infos = [result[-1] for result in night(env, seed=5)]
    assert all(info.keys() == last.keys() >= {"seat", "win_share"} for info in infos)
    assert all(info["action_mask"].dtype == np.int8 for info in infos)
    assert min(info["action_mask"].sum() for info in early) > 1
    assert {info["win_share"] for info in early} == {0}
    assert np.flatnonzero(last["action_mask"]).tolist() == [0]
    assert alike(last["action_mask"], env.action_masks())


@each(KINDS[1:])
def test_a_masked_action_plays_the_first_legal_one(case):
    wild, tame, masked = case.single(), case.single(), 0
    wild.reset(seed=1), tame.reset(seed=1)
    over = False
    while not over:
        mask = tame.action_masks()
        masked += not mask.all()
        *_, over, _, _ = result = tame.step(mask.argmax())
        assert alike(wild.step(0 if mask.all() else mask.argmin()), result)
    assert masked


@every_kind
def test_a_seed_fixes_the_nights_that_follow_and_the_seat_moves_on(case):
    env, other, dealt = case.single(), case.single(), []
    night(other, seed=99)
    for reset in {"seed": 7}, {}, {"options": {"seed": "friday 夜"}}, {"seed": np.int64(8)}, {}:
        played = night(env, **reset)
        assert alike(played, night(other, **reset))
        dealt.append((env.view().seed, played[0][1]["seat"]))
    seeds, seats = ["7", "7/1", "friday 夜", "8", "8/1"], len(env.view().seats)
    assert dealt == list(zip(seeds, np.array([7, 8, 9, 8, 9]) % seats, strict=True))


@every_kind
def test_unseeded_environments_play_different_nights_and_a_chosen_seat_stays(case):
    one, other = case.single(seat=1), case.single(seat=np.int64(1))
    assert [night(env)[0][1]["seat"] for env in (one, other, one)] == [1, 1, 1]
    assert one.view().seed != other.view().seed


@every_kind
@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
def test_a_copy_plays_on_alike_and_apart_under_its_own_id(case, clone):
    env = clone(case.single())
    env.reset(seed=2)
    env.step(0)
    twin = clone(env)
    assert alike(play_out(twin), play_out(env))
    assert verified(twin).id == twin.view().night != verified(env).id
    assert alike(night(clone(twin)), night(env))


@every_kind
def test_looking_at_a_night_changes_nothing(case):
    env, watched = case.single(), case.single(render_mode="ansi")
    assert alike(env.reset(seed=3), watched.reset(seed=3))
    over = False
    while not over:
        *_, over, _, _ = wanted = env.step(1)
        assert watched.view().yours == (wanted[4]["seat"],)
        assert watched.render()
        assert alike(watched.step(1), wanted)


@every_kind
def test_the_state_joins_every_seats_observation(case):
    env = case.single(seat=1)
    seen, _ = env.reset(seed=0)
    assert env.state() in env.state_space
    assert alike(env.state().reshape(len(env.view().seats), -1)[1], seen)


@every_kind
def test_steps_and_logs_need_the_right_moment(case, tmp_path):
    env = case.single()
    for call in lambda: env.step(0), env.action_masks, env.view:
        with pytest.raises(ResetNeeded, match="No night has started"):
            call()
    env.reset(seed=0)
    with pytest.raises(RuntimeError, match="give away the seed"):
        env.save_log("early.jsonl")
    assert list(tmp_path.iterdir()) == []
    play_out(env)
    with pytest.raises(ResetNeeded, match="night is over"):
        env.step(0)


BAD_RESETS = [
    ({"seed": -1}, "seed must be a whole number from 0 up"),
    ({"seed": "7"}, "seed must be a whole number"),
    ({"seed": 2**512}, "512 bits"),
    ({"options": "seed"}, "options must be a dict"),
    ({"options": {"sede": "x"}}, "not 'sede'"),
    ({"options": {"seed": 7}}, "must be a string"),
    ({"options": {"seed": ""}}, "visible character"),
    ({"options": {"seed": "a\nb"}}, "control character"),
]


@every_kind
def test_a_bad_reset_or_action_is_named_and_leaves_the_night_alone(case):
    env = case.single()
    first = env.reset(seed=0)
    for arguments, message in BAD_RESETS:
        with pytest.raises(ValueError, match=message):
            env.reset(**arguments)
    for action in -1, env.action_space.n, 1.0, "1", None, True, np.True_, [1], np.array([1, 2]):
        with pytest.raises(ValueError, match=f"whole number from 0 to {env.action_space.n - 1}"):
            env.step(action)
    assert alike([first, *play_out(env)], night(case.single(), seed=0))


@every_kind
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"opponents": 3}, "opponents must be"),
        ({"opponents": ["normal"] * 99}, "players, and not 100"),
        ({"opponents": "brutal"}, "must be one of .*'normal'.* not 'brutal'"),
        ({"opponents": "missing.py:Bot"}, "Cannot read .*missing.py"),
        ({"seat": 4}, "seat must be a whole number from 0 to [13], not 4"),
        ({"seat": True}, "seat must be a whole number"),
        ({"render_mode": "svg"}, "render_mode must be one of 'ansi', 'human', 'rgb_array'"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_a_bad_argument_is_named(case, arguments, message):
    with pytest.raises(ValueError, match=message):
        case.single(**arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "drink-exchange-table"}, "at a real table has no encoding"),
        ({"game": "chess"}, "There is no game 'chess'"),
        ({"game": 3}, "game must be a game's id or a Game"),
        ({"game": "beer-run", "options": {"rounds": 0}}, "Rounds"),
        ({"options": "fast"}, "options must be a dict"),
        ({"variant": {"colour": 1}}, "Drink Exchange has no variant .*colour"),
        ({"variant": {"observation": 9}}, "observation"),
    ],
)
@pytest.mark.parametrize("form", ["single", "in_turns"])
def test_a_bad_game_is_named(form, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(case("Game-v0", **arguments), form)()


def test_a_game_that_is_not_registered_plays_too():
    class Quick(LiarsDice):
        id = "quick-dice"

    def challenges(table, prompt, rng):
        return prompt["choices"][0]

    env = case("Game-v0", game=Quick).single(opponents=[challenges], seat=0, render_mode="ansi")
    env.reset(seed=0)
    env.step(60)
    assert [cup.dice_left for cup in env.view().table.seats] == [4, 5]
    assert "Learner" in env.render()


def test_a_game_that_asks_nobody_is_an_error_and_no_endless_loop():
    class Stuck(LiarsDice):
        def prompts(self, state):
            return []

    with pytest.raises(Illegal, match="no prompt is open"):
        case("Game-v0", game=Stuck).single().reset(seed=0)


def test_a_night_without_a_choice_is_one_step_that_pays_its_reward():
    def bids_the_most(table, prompt, rng):
        return prompt["choices"][-1]

    env = DICE.single(opponents=[bids_the_most], seat=1)
    seen, info = env.reset(seed=0)
    assert seen in env.observation_space
    assert (info["action_mask"].sum(), info["win_share"]) == (1, 0)
    assert env.step(7)[1:3] == (1, True)
    answers = [one for one in verified(env).records if one.prompt]
    assert [type(one.command) for one in answers] == [Bid, Challenge] * 5


@each([EXCHANGE, case("BeerRun-v1", rounds=6)])
def test_a_world_looks_the_same_plays_on_by_its_own_seed_and_has_no_log(case):
    env, secret = case.single(), 987_654_321_987
    env.reset(seed=secret)
    env.action_space.seed(secret), env.observation_space.seed(secret)
    env.step(0)
    untouched, world = copy.deepcopy(env), env.resample(1)
    assert world.view().table.round == env.view().table.round
    assert alike(world.action_masks(), env.action_masks())
    assert str(secret).encode() in pickle.dumps(env)
    for trace in str(secret).encode(), secret.to_bytes(5, "little"), env.view().seed_hash.encode():
        assert trace not in pickle.dumps(world)
    future = play_out(world)
    assert alike(future, play_out(env.resample(1)))
    assert not alike(future, play_out(env.resample(2)))
    assert not alike(play_out(env.resample(secret)), real := play_out(env))
    assert alike(real, play_out(untouched))
    with pytest.raises(RuntimeError, match="resampled night has no log"):
        world.save_log("world.jsonl")
    with pytest.raises(ResetNeeded):
        env.resample(1)


def test_what_cannot_be_resampled_says_so(monkeypatch):
    monkeypatch.delattr(LiarsDice, "resample")
    env = DICE.single()
    env.reset(seed=0)
    with pytest.raises(Refusal, match="Liar's Dice cannot be resampled"):
        env.resample(0)
    with pytest.raises(ValueError, match="seed must be a whole number"):
        env.resample("0")


@every_kind
def test_every_form_has_the_same_methods(case):
    turns = case.in_turns()
    for env in case.single(), case.vector(1), case.parallel(), turns.unwrapped, turns:
        env.reset(seed=0)
        for name in "action_masks", "night", "view", "save_log", "render", "close":
            assert callable(getattr(env, name))
        assert env.encoding.features == case.single().encoding.features
        assert env.view().phase == "playing"


def test_a_script_is_a_game_too():
    first, second = (gymnasium.make("Game-v0", game=game) for game in (Medusa, "medusa"))
    assert (first.reset(seed=7)[0] == second.reset(seed=7)[0]).all()
