import re
from pathlib import Path

import torch

from nightcap_replays.arena import rate

DOCS = Path(__file__).parents[3] / "docs/researchers"


def run(page, shorter):
    text, names = (DOCS / page).read_text(encoding="utf-8"), {}
    for long, short in shorter.items():
        assert long in text
        text = text.replace(long, short)
    for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(example, names)
    return names


def test_the_minigame_examples_run_and_the_model_plays_a_real_night():
    torch.set_num_threads(1)
    names = run("minigames.md", {"40_000": "1", "n_steps=512": "n_steps=128"})
    options, played = {"rounds": 12, "piles": ["one-vs-one"]}, set()

    class Watched(names["bidder"]):
        def __call__(self, table, prompt, rng):
            command = super().__call__(table, prompt, rng)
            if command["type"] != "autopilot":
                played.add(table["minigame"]["card"]["id"])
            return command

    rate("beer-run-mini", [Watched, *["normal"] * 3], nights=4, options=options)
    assert played == {"flip-a-war"}


def test_the_scripts_example_runs():
    assert run("scripts.md", {})["over"]


def test_the_openspiel_examples_run():
    names = run("openspiel.md", {"ITERATIONS = 20": "ITERATIONS = 3", "1.0, 20,": "1.0, 8,"})
    assert 0 <= names["solved"] < names["hard"]
