import gymnasium
from sb3_contrib import MaskablePPO

from nightcap_gym.sb3 import agent_of
from nightcap_replays.arena import rate


def test_a_minigames_model_plays_its_card_alone_in_a_whole_night():
    model = MaskablePPO("MlpPolicy", gymnasium.make("nightcap_gym:Minigame-v0", card="flip-a-war"))
    played = set()

    class Watched(agent_of(model)):
        def __call__(self, table, prompt, rng):
            command = super().__call__(table, prompt, rng)
            if command["type"] != "autopilot":
                played.add(table["minigame"]["card"]["id"])
            return command

    options = {"rounds": 12, "piles": ["one-vs-one"]}
    rate("beer-run-mini", [Watched, *["normal"] * 3], nights=4, options=options)
    assert played == {"flip-a-war"}
