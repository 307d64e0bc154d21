"""`learned` is a level of each script that ships a policy."""

import pickle
from typing import Annotated

import numpy as np
import pytest
from msgspec.structs import replace

import nightcap_core as nc
from nightcap_core.learning.masked_policy import PolicyAnswer, about_for
from nightcap_core.learning.policy import Policy
from nightcap_core.playouts import Lineup, settle
from nightcap_core.registry import all_games
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.game.learned import named_file, shipped_policy
from nightcap_core.testing import check_game
from nightcap_core.testing.forking import check_fork
from nightcap_replays.arena.matches import homies_night
from tests.core.test_playouts import compare, homie, learner
from tests.policies import save_policy_for


class Highest(nc.Script, frozen=True):
    """Its `hard` always says 0."""

    id, title, seats, most_options = "highest", "Highest", range(2, 5), 4
    laps: Annotated[int, nc.house_rule("Laps", 1, 4)] = 2
    bonus: Annotated[int, nc.house_rule("Bonus")] = 0
    numbers: Annotated[int, nc.house_rule("Numbers", 3, 5)] = 3

    async def play(self, table):
        for _ in table.rounds(self.laps):
            picks = await table.together(
                player.pick("Which?", range(self.numbers)) for player in table.players
            )
            for player, pick in picks.items():
                player.score(pick + self.bonus)

    def strategy(self, asked, whims):
        return 0


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(Highest, "learned", tmp_path / "highest.safetensors")
    return Highest.learned


@pytest.fixture
def game(file, register):
    """Its `learned` says 2 three times in four, and else 1."""
    encoding = nc.game_of(Highest)().encoding()
    layer = np.zeros((len(encoding.features), 4)), np.log([1e-9, 1, 3, 1e-9])
    layer = [one.astype(np.float32) for one in layer]
    file.write_bytes(Policy(about_for("highest/1", {}, encoding), [layer]).to_bytes())
    return register(Highest)


def picks(game, **options):
    night = homies_night(game, ["learned"] * 3, "1", options=options)
    return {record.command.option for record in night.records if record.prompt}


def warnings(game, level="learned", **options):
    places = [nc.Place("Ada", "ada"), nc.Place("Gus", homie=level)]
    return [*nc.Night.open(game, "ada", places, options=options).view().warnings]


def test_the_level_comes_with_the_file_which_is_not_read_for_that(file):
    assert [*nc.game_of(Highest)().homies] == ["easy", "normal", "hard"]
    file.write_bytes(b"")
    assert [*nc.game_of(Highest)().homies] == ["easy", "normal", "hard", "learned"]


def test_its_character_says_if_the_game_has_typed_answers(game, monkeypatch):
    assert game.homies["learned"].character == "Self-taught: has practised this game."
    monkeypatch.setattr(Highest, "sample_answers", ["Two"])
    assert type(game)().homies["learned"].character.endswith(" Types like a hard Homie.")


def test_a_subclass_does_not_inherit_it(game):
    class Lowest(Highest, frozen=True):
        id = "lowest"

    assert "learned" not in nc.game_of(Lowest)().homies


def test_the_file_is_named_by_a_path(monkeypatch):
    class Named(Highest, frozen=True):
        learned = "highest.safetensors"

    with pytest.raises(nc.Illegal, match="its learned must be a path"):
        nc.game_of(Named)


@pytest.mark.parametrize(
    ("options", "said", "warned"),
    [({}, {1, 2}, False), ({"laps": 4}, {1, 2}, False), ({"bonus": 1}, {0}, True)],
)
def test_it_is_hard_beyond_the_house_rules_that_its_features_cover(game, options, said, warned):
    assert picks(game, **options) == said
    warning = "With these house rules, a learned Homie plays as a hard one does."
    assert warnings(game, **options) == [warning] * warned
    assert warnings(game, "hard", **options) == []


def test_hard_answers_a_question_with_more_options_than_the_policy_has_actions(game):
    assert picks(game, numbers=5) == {0}
    places = [nc.Place("Gus", homie="learned"), nc.Place("Flo", homie="learned")]
    night = nc.Night.open(game, "host", places, options={"numbers": 5})
    assert night.submit("host", {"type": "start"}).view().winners == (0, 1)


def other_features(file):
    policy = Policy.from_bytes(file.read_bytes())
    file.write_bytes(Policy(replace(policy.about, observation=1), policy.layers).to_bytes())


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-4]), "damaged or cut short"),
        (lambda file: save_policy_for(nc.find_game("mia").script, file), "for 'mia/1', not for"),
        (other_features, "other features or actions than the script has now"),
    ],
)
def test_a_file_that_does_not_fit_leaves_a_table_to_hard_and_stops_a_measurement(
    game, file, spoil, why
):
    spoil(file)
    (warning,) = warnings(game)
    assert warning.startswith(
        "A learned Homie plays as a hard one does. Highest's policy file 'highest."
    )
    assert (why in warning, str(file.parent) in warning) == (True, False)
    night = nc.Night.open(game, "host", [nc.Place(name, homie="learned") for name in "AB"])
    assert night.submit("host", {"type": "start"}).view().winners == (0, 1)
    with pytest.raises(nc.Illegal, match=why):
        picks(game)


@pytest.mark.parametrize("options", [{}, {"laps": 3, "numbers": 4}, {"bonus": 2}])
def test_a_playout_gives_the_real_night(game, options):
    rivals = pickle.loads(pickle.dumps([homie(game, "learned")] * 2))
    compare(Lineup(game, [learner(game), *rivals, homie(game, "easy")], options), range(4))


def test_a_playout_asks_the_network_once_for_all_seats_and_makes_no_view(game, monkeypatch):
    sizes, actions = [], PolicyAnswer.actions
    monkeypatch.setattr(
        PolicyAnswer, "actions", lambda self, rows: sizes.append(len(rows)) or actions(self, rows)
    )
    monkeypatch.delattr(ScriptGame, "view")
    lineup = Lineup(game, [homie(game, "learned")] * 3)
    for playout in (playouts := [lineup.deal(str(seed)) for seed in range(8)]):
        playout.play_on()
    settle(playouts)
    assert sizes == [8 * 3] * 2


def test_a_replay_shows_its_odds_or_else_what_hard_weighed(game):
    found = nc.weighing(homies_night(game, ["learned"] * 2, "1"), 3)
    assert [(one.label, one.value) for one in found.options] == [("2", 0.75), ("1", 0.25)]
    found = nc.weighing(homies_night(game, ["learned"] * 2, "1", options={"bonus": 1}), 3)
    assert "its strategy" in found.says


def test_a_night_with_it_has_a_review_a_coach_and_forks(game):
    night = homies_night(game, ["learned", "hard"], "1")
    assert nc.review(night, effort=0.05).chances[-1].chances == (1, 0)
    assert nc.coach(night, 0).choices == 2
    check_fork(night, 3, 1)


def test_every_shipped_policy_fits_its_script_and_all_together_are_under_10_mb():
    package = nc.find_game("mia").script.learned.parents[2]
    files = {*package.rglob("*.safetensors")}
    assert sum(file.stat().st_size for file in files) < 10_000_000
    scripts = [game.script for game in all_games() if isinstance(game, ScriptGame)]
    named = {named_file(script) for script in scripts if shipped_policy(script)}
    assert {file for file in files if {"minigames", "mia"} & {*file.parts}} == named


def test_the_check_says_if_its_file_is_missing_or_does_not_fit(game, file):
    assert check_game(Highest, seats=[(1, 2)]) == []
    Highest.learned = file.with_name("other.safetensors")
    with pytest.raises(AssertionError, match=r"other\.safetensors is missing\. Train one with"):
        check_game(Highest)
    save_policy_for(nc.find_game("mia").script, Highest.learned)
    with pytest.raises(AssertionError, match=r"for 'mia/1', not for 'highest/1'\. Train one with"):
        check_game(Highest)
