import json
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from nightcap_core import Luck, Player, SeatPrompt, find_game
from nightcap_core.games.beer_run.features.variants import learnable
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.games.beer_run.model.options import MiniOptions, PartyOptions
from nightcap_core.games.beer_run.released_features.encoding import ReleasedEncoding
from nightcap_core.script.game.messages import Pick
from nightcap_core.script.kit.script import sides_of
from nightcap_core.script.run.runner import win_shares

ROOT = Path(__file__).parents[3]
MINI, PARTY = find_game("beer-run-mini/2"), find_game("beer-run-party/2")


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
