import runpy
from pathlib import Path

from nightcap_api.client import Client
from nightcap_gym.sb3 import agent_of
from nightcap_replays.arena import rate
from tests.test_manual import ROOT, blocks

FUNCTION, CLASS, TRAINING, BOT, USES, ENCODER = blocks("docs/researchers/agents.md", "python")


def test_one_model_gives_the_same_orders_everywhere(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    bench = runpy.run_path(str(ROOT / "scripts/bench/gym/one_agent.py"))
    model, statistics = bench["train"](1024)
    sampling, greedy = agent_of(model), agent_of(model, deterministic=True)
    own, deals = bench["in_its_own_environment"], [bench["deal"](number) for number in range(4)]
    with bench["served"]("Sampling") as url, Client(url) as client:
        for at in deals:
            sampled = bench["in_the_arena"](sampling, at)
            assert bench["as_an_opponent"](sampling, at) == sampled
            assert bench["on_a_server"](client, at) == sampled
            # These two sample from generators that the night's seed does not reach.
            likeliest = bench["in_the_arena"](greedy, at)
            assert own(model, statistics, at, deterministic=True) == likeliest != sampled
            assert bench["by_the_client"](client, greedy, at) == likeliest
        assert bench["by_nightcap_bot"](client, url, "Greedy", at) == likeliest
    assert own(model, None, at, deterministic=True) != likeliest
    assert own(model, statistics, at, deterministic=True, remembers=False) != likeliest


def test_the_pages_model_goes_everywhere_in_under_15_lines(capsys):
    exec(TRAINING.replace("(128)", "(16)").replace("20_000", "128"), {})
    Path("bot.py").write_text(BOT)
    exec(USES.replace("nights=200", "nights=4").replace("2_000", "64"), {})
    assert "homie='bot.py:Mine', win_share=" in capsys.readouterr().out
    (shell,) = blocks("docs/researchers/agents.md", "sh")
    assert len((BOT + USES + shell).splitlines()) - (BOT + USES).count("\n\n") < 15


def test_the_pages_own_agents_play():
    names = {}
    exec(FUNCTION + CLASS + ENCODER, names)
    entrants = [names[name] for name in ("best_gain", "cheapest", "Patient")]
    best, *others = rate("drink-exchange", entrants, nights=30)
    assert all(best.win_share > other.win_share for other in others)
