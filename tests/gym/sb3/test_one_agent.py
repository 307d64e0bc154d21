import runpy

from nightcap_api.client import Client
from nightcap_gym.sb3 import agent_of
from tests.test_manual import ROOT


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
