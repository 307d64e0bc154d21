from pathlib import Path

import pytest

MIA = Path(__file__).parents[1] / "data/scripts-1/mia.jsonl"


def test_a_stored_night_is_played_on_with_other_answers_or_the_same(nightcap, view, finished):
    fork = "play", "--fork", finished[:6], "--step", "2"
    same = nightcap(*fork, typed="same\n" * 8).stdout
    other = nightcap(*fork, typed="pass\n" + "same\n" * 7).stdout
    assert view(same.split()[3])["table"] == view(finished)["table"]
    assert view(other.split()[3])["table"]["history"][0]["orders"][0] == {}
    assert f"A what-if of night {finished}" in same
    assert "In the night that it left: " in same
    assert "3 of 3 nights verified" in nightcap("verify").stdout


def test_a_log_file_is_played_on_against_other_homies(nightcap, view):
    fork = "play", "--fork", MIA, "--seat", "1", "--others", "easy"
    output = nightcap(*fork, typed="same\n").stdout
    assert "no answer that fits here" in output
    assert view(output.split()[2])["fork_of"]["others"] == "easy"


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["--step", "3"], "need --fork"),
        (["--fork", MIA, "--seed", "1"], "--fork takes no"),
        (["--fork", MIA, "--resume", "a"], "takes no --resume"),
        (["--fork", MIA, "--step", "99"], "There is no step 99"),
        (["--fork", MIA, "--seat", "9"], "There is no seat 9"),
    ],
)
def test_what_cannot_be_played_on(nightcap, words, why):
    assert why in nightcap("play", *words, status=2).stderr
