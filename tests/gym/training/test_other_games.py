import json
import re
import shlex
import shutil
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from msgspec.structs import replace

from liars_dice import LiarsDice
from nightcap_cli.training.report import report
from nightcap_core import Refusal, find_game
from nightcap_core.learning.policy import Policy
from nightcap_gym.training.checkpoint import Checkpoint
from nightcap_gym.training.folder import Folder
from nightcap_gym.training.trainer import first_checkpoint, recipe_for, rollouts
from nightcap_replays import read_log
from nightcap_replays.agents.roster import Roster
from nightcap_replays.arena import rate
from nightcap_replays.arena.matches import homies_night
from tests.policies import masked_policy, random_policy, weights

MINI = find_game("beer-run-mini")
SAMPLES = Path(__file__).parents[2] / "data/format-4"


@pytest.fixture(autouse=True)
def _installed(register):
    register(LiarsDice)


def small(game="beer-run-mini/2", **changes):
    tiny = {
        "steps": 64,
        "nights": 2,
        "rollout": 16,
        "batch": 16,
        "actor": (4,),
        "critic": (4,),
        "imitation": 0.2,
    }
    return replace(recipe_for(game, "quick"), **tiny | changes)


def last(run):
    *_, done = rollouts(run)
    return done


def test_a_minigame_is_trained_rated_and_played_by_the_commands_that_are_printed(nightcap):
    short = "--steps", 1, "--rollout", 64
    said = nightcap("train", "--game", "beer-run-mini", "--card", "flip-a-war", *short).stdout
    assert "fresh minigames against hard. Chance is 50.0%" in said
    rating, exploiting, playing, _ = map(
        shlex.split, re.findall("(?m)^To .*?: nightcap (.*)", said)
    )
    assert exploiting == ["exploit", *rating[1:5], "run/policy.safetensors"]
    entrants = json.loads(nightcap(*rating[:-1], 1, "--json", "--save", "logs").stdout)["entrants"]
    assert [one["homie"] for one in entrants] == ["run/policy.safetensors", "hard"]
    events = [one for record in read_log(*Path("logs").iterdir()).records for one in record.events]
    assert {one.card for one in events if type(one).__name__ == "CardDrawn"} == {"flip-a-war"}
    assert "What do you bid" in nightcap(*playing, "--seed", 1, typed="auto\n" * 12).stdout


@pytest.mark.parametrize(
    ("recipe", "flags"),
    [
        (
            small("beer-run-party/3", variant={"card": "fingers"}, players=5),
            "--game beer-run-party --card fingers",
        ),
        (small("beer-run-mini/1", variant={"card": "claps", "pile": None}), "/1 --card claps"),
        (small("beer-run/2", options={"rounds": 1}, rollout=1, batch=2), '"crawl", "rounds": 1}\''),
    ],
    ids=["party", "card", "board"],
)
def test_the_printed_commands_play_what_was_trained(capsys, recipe, flags):
    done = last(first_checkpoint(replace(recipe, steps=1)))
    report([Folder(Path("run"), done, saved=True)])
    rating = re.search("To rate it: (.*)", capsys.readouterr().out)[1]
    assert (
        f"{flags} --homies run/policy.safetensors{',hard' * ((recipe.players or 4) - 1)} " in rating
    )


def test_a_short_run_finds_the_weakness_of_hard():
    changes = {"steps": 16_000, "rollout": 512, "batch": 256, "imitation": 0, "against": "hard"}
    recipe = replace(recipe_for(MINI.rules, "quick"), variant={"card": "flip-a-war"}, **changes)
    done = last(first_checkpoint(replace(recipe, nights=500))).progress
    assert done.curve[1].win_share < done.rating.chance == 0.5 < 0.6 < done.rating.interval[0]


@pytest.mark.parametrize(
    "recipe",
    [
        small(variant={"card": "short-pour"}, steps=250),
        replace(small(players=2, rollout=4, steps=200), game="liars-dice/1"),
        small(variant={"card": "short-pour"}, steps=250, optimizer="adam"),
        small(
            "dodgeball/1", steps=300, pool=0.5, exploring=0.5, alone=0.2, averaging=0.3, magnet=0.1
        ),
    ],
    ids=["minigame", "plug-in", "adam", "equilibrium"],
)
def test_a_run_ends_alike_wherever_it_is_stopped(recipe):
    runs = list(rollouts(first_checkpoint(recipe)))
    assert len(runs) > 3
    for stopped in runs[0], runs[-3]:
        resumed = last(Checkpoint.from_bytes(stopped.to_bytes()))
        assert weights(resumed.policy) == weights(runs[-1].policy) != weights(stopped.policy)
        assert replace(resumed.progress, seconds=0) == replace(runs[-1].progress, seconds=0)


@pytest.mark.parametrize(
    ("game", "variant"),
    [
        ("beer-run/2", {"minigames": False}),
        ("beer-run/1", {}),
        ("beer-run-mini/2", {}),
        ("beer-run-party/2", {}),
        ("beer-run-party/2", {"card": "medusa"}),
    ],
)
def test_each_kind_of_encoding_trains_a_policy_that_plays_a_night(game, variant):
    short = {"rounds": 2}
    recipe = small(game, variant=variant, options=short, steps=1, rollout=2, batch=2, imitation=0)
    policy = Policy.from_bytes(last(first_checkpoint(recipe)).policy.to_bytes())
    assert (policy.about.rules, policy.about.variant) == (game, variant)
    entrants = rate(game, [policy, *["easy"] * 3], nights=1, options=short)
    assert sum(one.win_share for one in entrants) == pytest.approx(1)


def test_a_response_to_a_policy_keeps_it_in_the_checkpoint():
    rival = masked_policy(MINI, card="flip-a-war")
    recipe = small(variant={"card": "flip-a-war"}, against="rival.safetensors")
    done = last(Checkpoint.from_bytes(first_checkpoint(recipe, rival, rival).to_bytes()))
    assert weights(done.rivals[0]) == weights(rival)
    assert 0 < np.abs(done.policy.layers[0][0] - rival.layers[0][0]).mean() < 0.1


def test_a_policy_file_is_an_opponent_in_the_environments():
    Path("mine.safetensors").write_bytes(masked_policy(MINI, card="flip-a-war").to_bytes())
    Path("dice.safetensors").write_bytes(masked_policy(LiarsDice()).to_bytes())

    def course(name, opponent, **named):
        env = gymnasium.make(f"nightcap_gym:{name}", opponents=[opponent], **named)
        (seen, info), over, observations = env.reset(seed=1), False, []
        while not over:
            seen, _, over, _, info = env.step(info["action_mask"].argmax())
            observations.append(seen.tolist())
        return observations

    assert course("Minigame-v0", "mine.safetensors") != course("Minigame-v0", "hard")
    dice = {"game": "liars-dice"}
    assert course("Game-v0", "dice.safetensors", **dice) != course("Game-v0", "normal", **dice)


@pytest.mark.parametrize(
    ("game", "variant", "offered"),
    [
        ("beer-run-mini", {"card": "flip-a-war"}, "/1 /2 /3 mini/1 mini/2 mini/3 flip-a-war/1"),
        ("beer-run", {"card": "claps"}, "/2 /3 mini/2 mini/3 claps/1"),
        ("claps", {}, "/2 /3 mini/2 mini/3 claps/1"),
        ("beer-run-party", {"card": "fingers"}, "party/2 party/3 fingers/1"),
        ("beer-run-mini", {}, "mini/2 mini/3"),
        ("beer-run/2", {"minigames": False}, "/2 /3"),
        ("beer-run/1", {}, "/1"),
    ],
)
def test_a_server_offers_a_policy_wherever_its_script_is_played(game, variant, offered):
    Path("mine.safetensors").write_bytes(masked_policy(find_game(game), **variant).to_bytes())
    games = Roster().add("mine", "mine.safetensors")
    assert {one.rules.removeprefix("beer-run").lstrip("-") for one in games} == {*offered.split()}


def test_a_script_is_trained_and_rated_by_the_commands_that_are_printed(nightcap):
    said = nightcap("train", "--game", "coin-slide", "--players", 2, "--steps", 1).stdout
    rating = shlex.split(re.search("To rate it: nightcap (.*)", said)[1])
    entrants = json.loads(nightcap(*rating[:-1], 2, "--json").stdout)["entrants"]
    assert [one["homie"] for one in entrants] == ["run/policy.safetensors", "hard"]


@pytest.mark.parametrize("game", ["mia/1", "tall-tales/1", "pub-quiz/1"])
def test_turns_typed_answers_and_teams_all_train(game):
    recipe = small(game, steps=200, imitation=0)
    done = last(first_checkpoint(recipe))
    assert done.progress.rival == ("hard" if game == "pub-quiz/1" else "easy")
    assert done.progress.steps >= 200
    assert weights(done.policy) != weights(first_checkpoint(recipe).policy)


@pytest.mark.parametrize("trained_on", ["coin-slide", "beer-run-mini"])
def test_a_minigames_policy_plays_it_as_a_card_and_as_a_game(trained_on):
    variant = {} if trained_on == "coin-slide" else {"card": "coin-slide"}
    policy = masked_policy(find_game(trained_on), **variant)
    policy.layers[-1][1][1] = 1000
    one_card = {**MINI.encoding(card="coin-slide").options, "rounds": 1}
    for game, options in (MINI, one_card), (find_game("coin-slide"), {}):
        homies = {"own": game.policy_homie(policy)}
        night = homies_night(game, ["own"] * 4, "0", homies, options=options)
        picks = [one.command for one in night.records if (one.prompt or "").startswith("pick")]
        assert {pick.option for pick in picks} == {1}


def test_a_policy_for_other_features_is_refused():
    fit = masked_policy(MINI, card="medusa")
    for changes, cause in [
        ({"observation": 1}, "other features or actions"),
        ({"variant": {"card": "fingers"}}, "other features or actions"),
        ({"variant": {"card": "chess"}}, "'chess' is no card"),
        ({"variant": {"colour": 1}}, "has no variant"),
        ({"rules": "liars-dice/1"}, "trained for 'liars-dice/1'"),
    ]:
        with pytest.raises(Refusal, match=cause):
            MINI.policy_homie(Policy(replace(fit.about, **changes), fit.layers))
    with pytest.raises(Refusal, match="cannot be used"):
        find_game("drink-exchange").policy_homie(
            Policy(replace(fit.about, rules="drink-exchange/1"), fit.layers)
        )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--card medusa", "Drink Exchange has no minigames"),
        ("--game liars-dice --card medusa", "Liar's Dice has no minigames"),
        ("--game drink-exchange-table", "has no encoding"),
        ("--game beer-run --card guess-who", "takes typed answers"),
        ("--game beer-run --card medusa --pile one-vs-one", "Choose from: free-for-all"),
        ("--game beer-run --pile one-vs-one", "--pile needs a --card"),
        ("--game beer-run --actions pushes", "--actions is not for Beer Run"),
        ("--game beer-run --players 3", "takes 4 to 8"),
        ('--game beer-run --options {\\"rounds\\":0}', "Rounds must be"),
        ("--game beer-run --variant [1]", "--variant"),
        ('--game beer-run --variant {\\"card\\":[1]}', "--variant"),
        ("--game liars-dice --against hard", "Choose from: normal"),
        ("--game beer-run --card claps --against medusa.safetensors", "does not play claps"),
        ("--game beer-run --card claps --players 8", "makes no difference"),
        ("--game liars-dice --start-from normal", "has no weights"),
        ("--game liars-dice --against exchange.safetensors", "trained for 'drink-exchange/1'"),
        ("--game beer-run --card claps --start-from medusa.safetensors", "other features"),
    ],
)
def test_bad_options_are_named_before_a_folder_is_made(nightcap, words, cause):
    Path("exchange.safetensors").write_bytes(random_policy().to_bytes())
    Path("medusa.safetensors").write_bytes(masked_policy(MINI, card="medusa").to_bytes())
    assert cause in nightcap("train", *shlex.split(words), status=2).stderr
    assert not Path("run").exists()


def test_the_sample_policy_plays_as_it_did_and_its_checkpoint_resumes():
    policy = Policy.from_bytes((SAMPLES / "policy.safetensors").read_bytes())
    options = {**MINI.encoding(card="medusa").options, "rounds": 1}
    homies = {"old": MINI.policy_homie(policy)}
    night = homies_night(
        find_game("beer-run-mini/2"), ["old"] * 4, "sample", homies, options=options
    )
    picks = [one.command.option for one in night.records if (one.prompt or "").startswith("pick")]
    assert picks == [0, 1, 3, 1, 3, 1, 2, 1, 1, 0, 0, 3, 1, 2, 0, 0]
    shutil.copy(SAMPLES / "checkpoint.safetensors", ".")
    stopped = Folder.read(Path()).run
    assert 0 < stopped.progress.part < last(stopped).progress.part == 1


def test_the_sample_policy_is_served_and_trains_on_with_its_own_features():
    games = Roster().add("old", str(SAMPLES / "policy.safetensors"))
    assert {game.id for game in games} == {"beer-run", "beer-run-mini", "medusa"}
    old = Policy.from_bytes((SAMPLES / "policy.safetensors").read_bytes())
    done = last(first_checkpoint(small(variant={"card": "medusa"}), None, old))
    assert done.policy.inputs == old.inputs != len(MINI.encoding(card="medusa").features)
    MINI.policy_homie(done.policy)
