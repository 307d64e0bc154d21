"""What a Homie weighed must be what it really did."""

from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

import nightcap_core as nc
from nightcap_core.learning.masked_policy import about_for
from nightcap_core.learning.policy import Policy
from nightcap_core.messages import to_seat
from nightcap_core.night.forks.branching import fork
from nightcap_replays.arena.matches import homies_night
from tests.core.nights import played_out, refused, send, started


class Coin(nc.Script):
    """Each calls in turn."""

    id, title, seats = "coin", "Coin", (2,)

    async def play(self, table):
        for player in table.turns(laps=20):
            player.score(await player.pick("Call", {0: "Heads", 1: "Tails", 2: "Edge"}))

    def strategy(self, asked, whims):
        return nc.weighted([3, 1, 0], whims)


def weighings(night):
    return [
        nc.weighing(night, one.seq) for one in night.records if one.prompt and one.by != "guest"
    ]


def test_a_strategy_shows_its_exact_odds_unless_the_homie_was_not_paying_attention():
    night = homies_night(nc.game_of(Coin)(), ["easy", "hard"], "weighing")
    seen = Counter()
    for found in weighings(night):
        record = night.records[found.step - 1]
        seen[record.seat, found.how, record.command.option] += 1
        if found.how == "odds":
            odds = [(one.label, one.value) for one in found.options]
            assert odds == [("Heads", 0.75), ("Tails", 0.25), ("Edge", 0)]
            assert [one.taken for one in found.options].index(True) == record.command.option
    assert seen[0, "careless", 2] > 0
    assert not [key for key in seen if key[:2] == (1, "careless") or key[1:] == ("odds", 2)]


@pytest.mark.parametrize(
    ("game", "levels", "options"),
    [("mia", ["normal"] * 2, {"lives": 3}), ("beer-run", ["hard"] * 4, {"rounds": 6})],
)
def test_a_homie_that_counts_took_what_it_valued_most(game, levels, options):
    night = homies_night(nc.find_game(game), levels, "weighing", options=options)
    moves = [
        one for one in night.records if one.prompt and (game == "mia" or "pick" not in one.prompt)
    ]
    counted = [found for one in moves if (found := nc.weighing(night, one.seq)).how == "values"]
    assert len(counted) > 3
    assert any(len({one.value for one in found.options}) > 1 for found in counted)
    for best, *others in [found.options for found in counted]:
        assert best.taken
        assert all(one.dropped or one.value <= best.value for one in others)
        assert len({best.label, *[one.label for one in others]}) == 1 + len(others)


def test_a_policy_shows_its_probabilities_and_only_with_the_same_file():
    game = nc.find_game("flip-a-war")
    encoding = game.encoding()
    shape = len(encoding.features), len(encoding.actions)
    weights = np.random.default_rng(0).normal(0, 0.2, shape).astype(np.float32)
    policy = Policy(about_for(game.rules, {}, encoding), [(weights, weights[0])])
    homies = {"mine": replace(game.policy_homie(policy), file="policy:1"), **game.homies}
    night = homies_night(game, ["mine", "hard"], "weighing", homies)
    step = next(one.seq for one in night.records if one.seat == 0 and one.prompt)
    before = night.at_step(step - 1).state
    table, prompt = game.view(before.table, (0,)), to_seat(before.prompts[0], 0)
    odds = np.exp(
        policy.logits(encoding.observe(table, 0, prompt))[[*encoding.legal(table, prompt)]]
    )
    shown = [one.value for one in nc.weighing(night, step, homies).options]
    assert shown == pytest.approx(sorted(odds / odds.sum())[::-1][: len(shown)], abs=2 / 256)

    for others in None, {"mine": replace(homies["mine"], file="policy:2")}:
        found = nc.weighing(night, step, others)
        assert (found.how, found.options) == ("unknown", ())
        assert "not at hand" in found.says


def test_a_homie_that_would_now_answer_differently_is_not_believed():
    game = nc.find_game("drink-exchange")
    night = homies_night(game, ["easy", "learned"], "weighing")
    easy, learned = nc.weighing(night, 3), nc.weighing(night, 4)
    assert (easy.how, learned.how) == ("odds", "odds")
    assert easy.more > learned.more
    assert [sum(one.taken for one in found.options) for found in (easy, learned)] == [1, 1]
    changed = nc.weighing(night, 3, {"easy": game.homies["hard"]})
    assert (changed.how, changed.options) == ("unknown", ())
    assert "would answer differently" in changed.says
    assert " 1 try" in nc.weighing(night, 3, enough=lambda: True).says


def test_what_the_host_hid_is_in_no_label():
    places = [nc.Place("Ada", "ada"), *[nc.Place(name, homie="hard") for name in "BC"]]
    night = nc.Night.open(nc.find_game("tall-tales"), "ada", places, seed="weighing")
    night = send(night, "ada", "start")
    night = send(night, "ada", "say", prompt=night.view("ada").prompts[0].key, text="rude word")
    night = send(night, "ada", "autopilot", prompt=night.view("ada").prompts[0].key)
    assert "rude word" in repr(weighings(send(night, "ada", "end"))).lower()
    hidden = send(send(night, "ada", "hide", text="rude word"), "ada", "end")
    assert "rude word" not in repr(weighings(hidden)).lower()


def test_a_what_if_invents_no_reasons_for_the_moves_that_it_copies():
    parent = played_out(started("Ada", "Bo"))
    for others, then in ("as_played", "unknown"), ("easy", "odds"):
        night = fork(parent, "0" * 64, "cy", seat=0, round_number=3, others=others)
        hows = [one.how for one in weighings(send(night, "cy", "end"))]
        assert [how for how in hows if how != "none"] == [then]


def test_only_a_homies_move_in_a_finished_night_has_one():
    night = started("Ada", homies=["hard"])
    with refused("not_over"):
        nc.weighing(night, 3)
    night = send(night, "ada", "end")
    assert [nc.weighing(night, n).how for n in (1, 2, 3, 4)] == ["none", "none", "odds", "none"]
    for step in 0, 5:
        with refused("no_such_step"):
            nc.weighing(night, step)
