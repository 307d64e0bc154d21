"""Released minigame policies read what they read at the release, whatever the sentences say."""

import json
import zlib
from pathlib import Path

import msgspec
import numpy as np
import pytest

from nightcap_core import find_game
from nightcap_core.games.beer_run.released_features.cards import layout_of
from nightcap_core.games.beer_run.released_features.reader import Reader
from nightcap_core.script import sentences
from nightcap_core.script.run.match import Match
from nightcap_core.script.run.runner import Setting
from nightcap_core.script.run.views import SceneView
from tests.policies import released_policy

SAMPLES = Path(__file__).parents[1] / "data/policy-3/positions.jsonl"
FORMS = {
    "{card}/{version} {pile}".format(**form): form
    for form in map(json.loads, SAMPLES.read_text().splitlines())
}


def positions(script, reader, crowd, game):
    """For each step, what each seat that is asked reads from its view's JSON, and its options."""
    sides = tuple(map(tuple, game["sides"]))
    match = Match(Setting(script, sides, crowd), game["secret"])
    for answers in game["answers"]:
        asks = match.scene.asks
        views = {seat: msgspec.json.encode(match.view([seat])) for seat in asks}
        scenes = {seat: msgspec.json.decode(view, type=SceneView) for seat, view in views.items()}
        seen = [reader.read(scene, sides, seat) for seat, scene in scenes.items()]
        # Those who wait or sit out read something too.
        for seat in {0, 1, 2, 3, 99} - {*asks}:
            assert np.abs(reader.read(match.view([seat]), sides, seat)).max() <= 1
        # Adding 0 takes the sign off a zero.
        yield np.array(seen, np.float32) + np.float32(0), [len(one.labels) for one in asks.values()]
        for seat, answer in zip(asks, answers, strict=True):
            match = match.answered(seat, answer)
    assert match.scene.scores is not None


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_with_every_sentence_reworded_a_policy_reads_and_plays_the_same(form, monkeypatch):
    monkeypatch.setattr(sentences.Sentence, "line", ("Up 7♥, and out of 21 for ", 0))
    card, crowd = form["card"], form["pile"] is None
    rules = find_game(f"beer-run/{form['version']}").rulebook
    script, layout = rules.minigames[card], layout_of(rules, card, crowd)
    plain, hinted = (Reader(layout, script, crowd, hints) for hints in (False, True))
    assert [zlib.crc32("\n".join(r.features).encode()) for r in (plain, hinted)] == form["features"]
    for game in form["games"]:
        steps = list(positions(script, hinted, crowd, game))
        assert [zlib.crc32(seen.tobytes()) for seen, _ in steps] == game["seen"]
        if "odds" in game:
            policy = released_policy(card, crowd)
            for (seen, options), odds in zip(steps, game["odds"], strict=True):
                weights = np.exp(policy.logits(seen[0].astype(float))[: options[0]])
                assert weights / weights.sum() == pytest.approx(odds, abs=1e-5)
