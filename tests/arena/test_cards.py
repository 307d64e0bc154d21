"""`--card` rates a minigame alone."""

from pathlib import Path

import pytest

from nightcap_core import Illegal, find_game
from nightcap_replays import read_log, verify
from nightcap_replays.arena import rate
from tests.policies import masked_policy

MINI = find_game("beer-run-mini")


def test_two_entrants_duel_and_each_saved_game_is_theirs(arena):
    entrants = arena("hard,easy", 12, "--card", "flip-a-war", "--save", "duels")["entrants"]
    wins = dict.fromkeys(["hard", "easy"], 0)
    for night in map(read_log, Path("duels").iterdir()):
        verify(night)
        view = night.view()
        players = [view.seats[seat].homie for (seat,) in view.table.last.players]
        assert sorted(players) == ["easy", "hard"]
        wins[view.seats[view.winners[0]].homie] += 1 / 12
    assert {one["homie"]: one["win_share"] for one in entrants} == pytest.approx(wins)


def test_repeats_for_which_a_duel_has_no_seat_are_left_out(arena):
    Path("mine.safetensors").write_bytes(masked_policy(MINI, card="flip-a-war").to_bytes())
    words = 20, "--game", "beer-run-mini", "--card", "flip-a-war"
    duel = arena("mine.safetensors,hard", *words)
    assert arena("mine.safetensors,hard,hard,hard", *words) == duel
    mine, _ = rate(MINI, ["mine.safetensors", "hard"], 20, variant={"card": "flip-a-war"})
    assert mine.win_share == duel["entrants"][0]["win_share"]


@pytest.mark.parametrize(
    ("game", "card", "pile", "seats", "played"),
    [
        ("beer-run", "last-orders", None, 2, "one-vs-one"),
        ("beer-run", "last-orders", None, 4, "free-for-all"),
        ("beer-run-mini", "last-orders", "two-vs-two", 4, "two-vs-two"),
        ("beer-run-mini", "back-to-back", None, 4, "two-vs-two"),
        ("beer-run-mini/1", "screw-the-dealer", None, 4, "one-vs-three"),
        ("beer-run-party", "fingers", None, 6, None),
    ],
)
def test_every_entrant_plays_every_game(game, card, pile, seats, played):
    tables = []

    class Noting:
        def __call__(self, table, prompt, rng):
            if not vars(self):
                tables.append((table["minigame"]["card"]["id"], table["minigame"]["pile"]))
            self.asked = True
            return {"type": "autopilot"}

    variant = {"card": card, "pile": pile}
    result = rate(game, [Noting, *["hard"] * (seats - 1)], seats, variant=variant)
    assert tables == [(card, played)] * seats
    assert sum(one.win_share for one in result) == pytest.approx(1)
    assert result[1:] == rate(game, ["normal", *["hard"] * (seats - 1)], seats, variant=variant)[1:]


def test_a_round_robin_of_duels(arena):
    result = arena("hard,normal,easy", 40, "--card", "flip-a-war", "--round-robin")
    duel = arena("hard,easy", 40, "--card", "flip-a-war")["entrants"][0]
    assert result["pairs"][1]["win_share"] == duel["win_share"]


def test_a_policy_is_rated_only_in_a_pile_that_it_plays():
    policy = masked_policy(MINI, card="last-orders", pile="two-vs-two")
    table, card = [policy, "hard", "hard", "hard"], {"card": "last-orders"}
    in_pairs = rate(MINI, table, 8, variant={**card, "pile": "two-vs-two"})
    assert rate(MINI, table, 8, variant=card) == in_pairs
    with pytest.raises(Illegal, match="trained in two-vs-two, and not in one-vs-one"):
        rate(MINI, table[:2], 8, variant=card)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("hard,normal,easy --card flip-a-war", "flip-a-war takes 2 entrants, not 3"),
        ("hard,easy --card medusa", "medusa takes 4 entrants, not 2"),
        ("hard,easy --card flip-a-war --pile two-vs-two", "Choose from: one-vs-one"),
        ("hard,easy --card chess", "is no card"),
        ("hard,easy --pile one-vs-one", "--pile needs a --card"),
        ("hard,easy --card flip-a-war --game drink-exchange", "has no minigames"),
        ('hard,easy --card flip-a-war --options {"rounds":3}', "options do not apply"),
        ("mine.safetensors,hard --card flip-a-war", "trained on medusa, and does not play flip"),
    ],
)
def test_what_would_not_measure_the_card_is_refused(nightcap, words, cause):
    Path("mine.safetensors").write_bytes(masked_policy(MINI, card="medusa").to_bytes())
    assert cause in nightcap("arena", "--homies", *words.split(), status=2).stderr
