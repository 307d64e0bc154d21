import json
from pathlib import Path

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from nightcap_core import Homie, find_game
from nightcap_core.games.beer_run.features.variants import learnable
from nightcap_core.games.beer_run.homies.learned import POLICIES, file_name
from nightcap_core.games.beer_run.released_features.encoding import ReleasedEncoding
from nightcap_core.learning.policy import Policy
from nightcap_gym.minigames.episode import MinigameEpisode
from nightcap_gym.minigames.spec import spec_of
from nightcap_gym.training.recipe import Recipe, recipe_for
from nightcap_replays.arena.matches import homies_night

ROOT = Path(__file__).parents[3]
MINI, PARTY = find_game("beer-run-mini/2"), find_game("beer-run-party/2")
SHIPPED = {file.name: file.read_bytes() for file in POLICIES.iterdir()}


def played(spec, seed, levels):
    """Yields each question of one minigame, and then has that seat's Homie answer it."""
    minigame = MinigameEpisode(spec, seed)
    while minigame.asked:
        questions = {seat: minigame.question(seat) for seat in minigame.asked}
        yield from questions.values()
        homies = [spec.game.homies[level] for level in levels]
        minigame.answer({seat: homies[seat].answer(*one).option for seat, one in questions.items()})
    yield minigame.shares


def test_each_policy_is_the_thorough_recipes_for_its_card_and_all_are_small():
    assert sum(map(len, SHIPPED.values())) < 5_000_000
    for name, data in SHIPPED.items():
        policy = Policy.from_bytes(data)
        game, variant = find_game(policy.about.rules), policy.about.variant
        assert name == file_name(variant["card"], game == PARTY)
        recipe = msgspec.convert(policy.about.training["recipe"], Recipe)
        assert recipe == replace(recipe_for(game.rules, "thorough"), variant=variant)
        game.policy_homie(policy)


def test_released_policies_get_the_features_that_they_were_trained_on():
    expected = json.loads((ROOT / "tests/data/format-4/features.json").read_text())
    for name, fingerprint in expected.items():
        game, crowd = (PARTY, 7) if name.startswith("party-") else (MINI, 0)
        card = Path(name).stem.removeprefix("party-")
        pile = None if crowd else game.rulebook.cards[card].piles[0]
        spec = spec_of(game, card, pile, crowd)
        encoding = ReleasedEncoding(game.rulebook, card, [pile], {}, hints=True)
        *questions, _ = played(spec, "fingerprint", ["easy"] * spec.players)
        seen = np.array([encoding.observe(t, p.seat, p) for t, p, _ in questions])
        assert seen.ravel() @ np.cos(np.arange(seen.size)) == pytest.approx(fingerprint, abs=1e-3)


@pytest.mark.parametrize("crowd", [1, 2, 99])
@pytest.mark.parametrize("card", learnable(PARTY.rulebook, crowd=True))
def test_a_crowd_of_any_size_fits_the_observation(card, crowd):
    *questions, _ = played(spec_of(PARTY, card, None, crowd), "crowd", ["easy"] * crowd)
    encoding = PARTY.encoding(card=card)
    for table, prompt, _ in questions[:: crowd // 4 + 1]:
        seen, minigame = encoding.observe(table, prompt.seat, prompt), table.minigame
        assert (len(seen), np.abs(seen).max() <= 1) == (len(encoding.features), True)
        at = encoding.observer.position(minigame.scene, minigame.players, prompt.seat, True)
        assert list(encoding.observer.layout.misfits(at)) == []


@pytest.mark.parametrize(
    ("rules", "seats", "options"),
    [
        ("beer-run/2", 7, {"rounds": 6, "board": "crawl", "complex": True}),
        ("beer-run-mini/2", 4, {"rounds": 25, "complex": True}),
        ("beer-run-mini/1", 8, {"rounds": 25, "complex": True}),
        ("beer-run-party/2", 9, {"style": "fun"}),
    ],
)
def test_it_is_hard_wherever_it_has_no_policy(rules, seats, options):
    game, departures = find_game(rules), set()

    def compared(table, prompt, whims):
        own, hards = (game.homies[one].answer(table, prompt, whims) for one in ("learned", "hard"))
        if own != hards:
            departures.add((prompt.kind, table.minigame.card.id))
        return own

    night = homies_night(game, ["own"] * seats, "1", {"own": Homie(compared)}, options=options)
    assert night.over
    assert departures
    for kind, card in departures:
        assert kind == "pick"
        assert file_name(card, game == PARTY) in SHIPPED
        assert game.rulebook.minigames[card] == MINI.rulebook.minigames[card]


@pytest.mark.parametrize(
    ("card", "pile", "least"),
    [("flip-a-war", "one-vs-one", 60), ("21-bump-street", "free-for-all", 33)],
)
def test_it_beats_hard(card, pile, least):
    spec = spec_of(MINI, card, pile)
    levels = ["learned", "hard", "hard", "hard"]
    assert sum([*played(spec, str(seed), levels)][-1][0] for seed in range(100)) > least
