import json
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from nightcap_core import Homie, Luck, Player, SeatPrompt, find_game
from nightcap_core.games.beer_run.features.variants import learnable
from nightcap_core.games.beer_run.homies.learned import POLICIES, file_name
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.games.beer_run.model.options import MiniOptions, PartyOptions
from nightcap_core.games.beer_run.released_features.encoding import ReleasedEncoding
from nightcap_core.learning.policy import Policy
from nightcap_core.script.game.messages import Pick
from nightcap_core.script.kit.script import sides_of
from nightcap_core.script.run.runner import win_shares
from nightcap_replays.arena.matches import homies_night

ROOT = Path(__file__).parents[3]
MINI, PARTY = find_game("beer-run-mini/2"), find_game("beer-run-party/2")
SHIPPED = {file.name: file.read_bytes() for file in POLICIES.iterdir()}


def played(game, card, pile, levels, seed):
    """Each question of one minigame, and then seat 0's share of the win."""
    sides = game.card_tables(card)[pile] or sides_of("alone", len(levels))
    crowd, luck, questions = 0 if pile else len(levels), Luck(seed), []
    options = MiniOptions(rounds=1, piles=(pile,)) if pile else PartyOptions(rounds=1)
    run = game.setup(options, [Player(f"Player {seat}", None) for seat in range(crowd or 4)])
    for event in (
        e.RoundBegan(1),
        e.MinigameCalled("round", pile, sides, sides, 0, ()),
        e.CardDrawn(card, card, card, ("phone",), False),
        e.PlayBegan("phone", tuple(range(crowd)) or None),
        e.MatchBegan(luck.block("match/1", 16).hex()),
    ):
        run = game.evolve(run, event)
    match, table = run.task.match, game.view(run, ())
    while asks := match.scene.asks:
        turn, before = run.asked + len(match.steps), match
        for seat in before.awaited:
            seen = replace(table, minigame=replace(table.minigame, scene=before.view((seat,))))
            picks = tuple(map(Pick, asks[seat].asking.legal))
            questions.append(
                (seen, SeatPrompt("", seat, "pick", None, picks), luck.whims(seat, turn))
            )
            match = match.answered(seat, game.homies[levels[seat]].answer(*questions[-1]).option)
    return *questions, win_shares(match.scene.scores)[0]


def test_each_policy_is_for_its_card_and_all_are_small():
    assert sum(map(len, SHIPPED.values())) < 5_000_000
    for name, data in SHIPPED.items():
        policy = Policy.from_bytes(data)
        game, variant = find_game(policy.about.rules), policy.about.variant
        assert name == file_name(variant["card"], game == PARTY)
        game.policy_homie(policy)


def test_released_policies_get_the_features_that_they_were_trained_on():
    expected = json.loads((ROOT / "tests/data/format-4/features.json").read_text())
    for name, fingerprint in expected.items():
        game, crowd = (PARTY, 7) if name.startswith("party-") else (MINI, 0)
        card = Path(name).stem.removeprefix("party-")
        pile = None if crowd else game.rulebook.cards[card].piles[0]
        seats = crowd or sum(map(len, game.card_tables(card)[pile]))
        encoding = ReleasedEncoding(game.rulebook, card, [pile], {}, hints=True)
        *questions, _ = played(game, card, pile, ["easy"] * seats, "fingerprint")
        seen = np.array([encoding.observe(t, p.seat, p) for t, p, _ in questions])
        assert seen.ravel() @ np.cos(np.arange(seen.size)) == pytest.approx(fingerprint, abs=1e-3)


@pytest.mark.parametrize("crowd", [1, 2, 99])
@pytest.mark.parametrize("card", learnable(PARTY.rulebook, crowd=True))
def test_a_crowd_of_any_size_fits_the_observation(card, crowd):
    *questions, _ = played(PARTY, card, None, ["easy"] * crowd, "crowd")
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
    levels = ["learned", *["hard"] * (1 if pile == "one-vs-one" else 3)]
    assert sum(played(MINI, card, pile, levels, str(seed))[-1] for seed in range(100)) > least
