"""`learned` plays a board by its policy file, and any other as `hard` does."""

import numpy as np
import pytest
from msgspec.structs import replace

from nightcap_core import Homie, Illegal, find_game
from nightcap_core.game_parts import encoding_of
from nightcap_core.games.beer_run.features.position import PROMPTS
from nightcap_core.games.beer_run.homies.board import policy_file
from nightcap_core.games.beer_run.rulebooks.v3 import V3
from nightcap_core.playouts import Lineup
from nightcap_replays.arena.matches import homies_night
from tests.core.test_playouts import compare, homie, learner

GAME = find_game("beer-run")
QUICK = {"removed": [card for card in V3.cards if card != "high-roll"]}


def board_prompts(game, options, seats=4):
    """Of one night between `hard` Homies, as a client gets them."""
    asked = []

    def noting(table, prompt, whims):
        if prompt.kind in PROMPTS and len(prompt.choices) > 1:
            asked.append((table, prompt, whims))
        return game.homies["hard"].answer(table, prompt, whims)

    homies_night(game, ["own"] * seats, "1", {"own": Homie(noting)}, options=QUICK | options)
    return asked


def answers(homie, questions):
    return [homie.answer(*question) for question in questions]


@pytest.mark.parametrize(("rules", "seats"), [("beer-run/3", 4), ("beer-run/2", 8)])
def test_on_the_crawl_it_answers_as_its_file_does(rules, seats):
    game = find_game(rules)
    asked, learned = board_prompts(game, {"board": "crawl"}, seats), game.homies["learned"]
    by_file = game.policy_homie(game.learned_policy({"board": "crawl"}))
    assert answers(learned, asked) == answers(by_file, asked) == learned.answer.answers(asked)
    assert answers(learned, asked) != answers(game.homies["hard"], asked)
    assert {learned.weigh(*question) for question in asked} == {None}
    assert len(policy_file("crawl").read_bytes()) < 10**6


def test_under_other_numbers_it_is_hard():
    members = {"id": "variant", "rulebook": replace(V3, beer_price=15)}
    game = type("Variant", (type(GAME),), members)()
    asked, (learned, hard) = board_prompts(game, {}), map(game.homies.get, ("learned", "hard"))
    assert answers(learned, asked) == answers(hard, asked)
    assert learned.weigh(*asked[0]) == hard.weigh(*asked[0])
    assert learned.character != GAME.homies["learned"].character
    assert game.learned_policy({"board": "crawl"}) is None


def test_a_boards_policy_leaves_the_other_board_to_hard():
    asked = board_prompts(GAME, {"board": "loop"})
    by_file = GAME.policy_homie(GAME.learned_policy({"board": "crawl"}))
    assert answers(by_file, asked) == answers(GAME.homies["hard"], asked)


def test_the_hint_of_hards_choice_is_one_and_only_legal_actions_have_any():
    encoding = GAME.encoding(board="crawl")
    for table, prompt, whims in board_prompts(GAME, {"rounds": 6}):
        seen = dict(
            zip(encoding.features, encoding.observe(table, prompt.seat, prompt), strict=True)
        )
        hints, legal = (
            [seen[f"hint.{one}"] for one in encoding.actions],
            encoding.legal(table, prompt),
        )
        choice = GAME.homies["hard"].answer(table, prompt, whims)
        assert hints[legal[prompt.choices.index(choice)]] == 1
        assert np.flatnonzero(hints).tolist() == sorted(legal)


def test_a_playout_gives_the_real_night():
    sitters = [learner(GAME, board="crawl"), *[homie(GAME, "learned")] * 2, homie(GAME, "easy")]
    compare(Lineup(GAME, sitters, QUICK | {"rounds": 4}), range(1))


@pytest.mark.parametrize(
    ("rules", "variant"),
    [
        ("beer-run/1", {"board": "crawl"}),
        ("beer-run", {"board": ["loop"]}),
        ("beer-run", {"board": "loop", "minigames": True}),
        ("beer-run-mini", {"board": "loop"}),
    ],
)
def test_a_board_that_is_not_there_is_refused(rules, variant):
    with pytest.raises(Illegal, match="board"):
        encoding_of(find_game(rules), variant)
