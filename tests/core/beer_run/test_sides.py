from itertools import product

import pytest

from nightcap_core.games.beer_run.rules.sides import by_colour, by_dice

# The rulebook's table, by (the commoner of blue and red, the rarer, green).
RULEBOOK = {
    (4, 0, 0): ("free-for-all", None),
    (3, 0, 1): ("free-for-all", None),
    (1, 0, 3): ("free-for-all", None),
    (0, 0, 4): ("free-for-all", None),
    (3, 1, 0): ("one-vs-three", {"r", "ccc"}),
    (2, 2, 0): ("two-vs-two", {"cc", "rr"}),
    (2, 1, 1): ("two-vs-two", {"cc", "gr"}),
    (2, 0, 2): ("two-vs-two", {"cc", "gg"}),
    (1, 1, 2): ("two-vs-two", {"cr", "gg"}),
}


@pytest.mark.parametrize("colours", list(product(["blue", "red", "green"], repeat=4)), ids="-".join)
def test_all_81_colourings(colours):
    common, rare = sorted(["blue", "red"], key=colours.count, reverse=True)
    wanted_pile, wanted = RULEBOOK[tuple(map(colours.count, (common, rare, "green")))]
    pile, sides = by_colour(colours)
    assert pile == wanted_pile
    assert sorted(team for side in sides for team in side) == [0, 1, 2, 3]
    letters = {common: "c", rare: "r", "green": "g"}
    if wanted is None:
        assert len(sides) == 4
    else:
        assert {
            "".join(sorted(letters[colours[team]] for team in side)) for side in sides
        } == wanted
        assert len(sides[0]) <= len(sides[1])


@pytest.mark.parametrize(
    ("pile", "rolls", "last", "sides"),
    [
        ("two-vs-two", [3, 12, 1, 9], None, ((0, 2), (1, 3))),
        ("two-vs-two", [7, 7, 2, 2], None, ((0, 1), (2, 3))),
        ("two-vs-two", [9, 5, 5, 1, 9, 1, 2, 8], None, ((0, 3), (1, 2))),
        ("two-vs-two", [1, 2, 8, 9, 9, 1, 8, 2], ((0, 1), (2, 3)), ((0, 2), (1, 3))),
        ("one-vs-three", [3, 3, 11, 3], None, ((2,), (0, 1, 3))),
        ("one-vs-three", [9, 9, 1, 1, 1, 2, 3, 4], None, ((3,), (0, 1, 2))),
        ("one-vs-three", [9, 1, 1, 1, 1, 9, 1, 1], ((0,), (1, 2, 3)), ((1,), (0, 2, 3))),
        ("one-vs-one", [1, 8, 2, 9], None, ((1,), (3,))),
    ],
)
def test_mini_rolls_again_only_for_a_tie_that_matters_or_a_repeat(pile, rolls, last, sides):
    assert by_dice(pile, iter(rolls), last) == (sides, tuple(rolls[-4:]))
