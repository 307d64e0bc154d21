import json
from pathlib import Path

import pytest

from nightcap_core.learning.policy import Policy

RELEASED = Path(__file__).parents[1] / "data/released-learned/flip-a-war.safetensors"
SMALL = "--game", "flip-a-war", "--numbers", "cards:1 2 3"


def test_a_solution_is_a_policy_like_any_other(nightcap):
    assert "exactly 0.0000" in nightcap("solve", *SMALL).stdout
    found = json.loads(nightcap("exploit", "solution.safetensors", *SMALL, "--json").stdout)
    assert (found["exact"], found["exploitability"]) == (True, pytest.approx(0, abs=1e-4))
    players = "--homies", "solution.safetensors,hard", "--nights", 4
    nightcap("arena", "--game", "beer-run-mini", "--card", "flip-a-war", *players)


def test_a_second_table_is_added_to_the_book(nightcap):
    first = json.loads(nightcap("solve", *SMALL, "--json").stdout)
    more = "--players", 3, "--iterations", 5, "--over", first["policy"], "-o", "both.safetensors"
    assert json.loads(nightcap("solve", *SMALL, *more, "--json").stdout)["method"] == "CFR+"
    old, new = (
        Policy.from_bytes(Path(name).read_bytes()).book
        for name in (first["policy"], "both.safetensors")
    )
    assert {*old.keys} < {*new.keys}


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (("--game", "drink-exchange"), "is no script"),
        (("--players", 5), "cannot be solved here. It is too large"),
        (("--players", 9), "2 to 5"),
        (("--numbers", "size:3"), "must be one of 'cards'"),
        (("--lean", "nan"), "from 0 to 1"),
        (("--iterations", 0), "1 to 1,000,000 iterations"),
        (("--over", RELEASED), "reads this script's own features"),
        (("--over", "none.safetensors"), "Cannot read the policy file"),
        (("-o", "solution.txt"), "End its name in .safetensors"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(nightcap, words, why):
    assert why in " ".join(nightcap("solve", *words, status=2).stderr.split())
    assert not [*Path().iterdir()]
