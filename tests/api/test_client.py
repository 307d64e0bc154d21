import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from nightcap_api.client import Client, Refused
from nightcap_replays import open_store
from tests.servers import Server


def autopilot(table, prompt, rng):
    return {"type": "autopilot"}


@pytest.mark.parametrize("game", ["drink-exchange", "beer-run-mini/1"])
def test_two_clients_play_a_night(server, game):
    with Client(server.url) as ada, Client(server.url) as bo, ThreadPoolExecutor() as pool:
        night = ada.open(game, "Ada", homies=["easy"])
        playing = pool.submit(bo.join(night.code.lower(), "Bo").play, autopilot)
        night.send({"type": "start"})
        assert night.play(autopilot)["winners"] == playing.result(30)["winners"] != []


def test_with_two_seats_the_agent_sees_only_the_one_that_is_asked(server):
    seen = []

    def agent(table, prompt, rng):
        seen.append((table["tip"] is not None) == (table["tip_holder"] == prompt["seat"]))
        return {"type": "order", "units": {}}

    with Client(server.url) as client:
        night = client.open("drink-exchange", "Ada")
        client.join(night.code, "Bo").send({"type": "start"})
        night.play(agent)
    assert seen == [True] * 16


def test_it_plays_on_through_a_restart_and_answers_each_prompt_once(db):
    with Server(db) as server, Client(server.url) as client, ThreadPoolExecutor() as pool:
        asked = []

        def agent(table, prompt, rng):
            asked.append(prompt["key"])
            if len(asked) == 2:
                server.stop(signal.SIGKILL)
                pool.submit(server.start)
            return {"type": "order", "units": {}}

        night = client.open("drink-exchange", "Ada", homies=["easy"])
        night.send({"type": "start"})
        assert night.play(agent)["phase"] == "over"
    with open_store(db) as store:
        records = store.verify(night.id).records
    assert [record.prompt for record in records if record.prompt in asked] == asked
    assert len(asked) == 8


def test_errors_name_their_cause(server, db):
    with Client(server.url) as client:
        with pytest.raises(Refused, match="No open night has that code") as refused:
            client.join("no/such", "Ada")
        assert (refused.value.status, refused.value.code) == (404, "no_such_code")
        night = client.open("drink-exchange", "Ada", homies=["easy"])
        night.send({"type": "start"})
        with pytest.raises(Refused, match="coins"):
            night.play(lambda *_: {"type": "order", "units": {"beer": 999}})
    with pytest.raises(ValueError, match="http://"):
        Client("127.0.0.1").open("drink-exchange", "Ada")
    with Server(db) as gone:
        pass
    with pytest.raises(ConnectionError, match="cannot be used"):
        Client(gone.url, patience=0.2).open("drink-exchange", "Ada")
