import json

import pytest


def test_entrants_come_in_order_and_share_out_the_wins(nightcap):
    words = ["arena", "--homies", "easy,hard,easy", "--nights", 30, "--seed", 1]
    output = nightcap(*words, "--json").stdout
    entrants = json.loads(output)["entrants"]
    assert [entrant["homie"] for entrant in entrants] == ["easy", "hard", "easy"]
    assert sum(entrant["win_share"] for entrant in entrants) == pytest.approx(1)
    low, high = entrants[1]["interval"]
    assert low < entrants[1]["win_share"] <= high
    assert nightcap(*words, "--json").stdout == output
    assert f"{entrants[1]['win_share']:.1%}" in nightcap(*words).stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["hard"], "2 to 8 entrants, not 1"),
        (["hard,wizard"], "no Homie 'wizard'"),
        (["hard,easy", "--nights", 0], "--nights"),
        (["hard,easy", "--seed", "s" * 201], "200 characters"),
        (["hard,easy", "--seed", "a\nb"], "control character"),
        (["hard,easy", "--seats", 4], "is for --round-robin"),
        (["hard", "--round-robin"], "2 to 16 Homies"),
        (["hard,easy", "--round-robin", "--seats", 3], "even number from 2 to 8"),
        (["hard,easy", "--engine", "kernel", "--save", "nights"], "saved nights"),
        (["hard,easy", "--cluster", "nowhere"], "no scheduler's address"),
    ],
)
def test_bad_usage(nightcap, words, cause):
    assert cause in nightcap("arena", "--homies", *words, status=2).stderr
