import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np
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


def test_an_agent_may_answer_in_numpy_s_numbers_as_in_the_arena(server):
    with Client(server.url) as client:
        night = client.open("drink-exchange", "Ada", homies=["easy"])
        key = night.send({"type": "start"})["prompts"][0]["key"]
        units = dict(zip(np.array(["beer", "wine"]), np.array([3, 1]), strict=True))
        view = night.send({"type": "order", "units": units}, key)
        assert view["table"]["history"][0]["orders"][0] == {"beer": 3, "wine": 1}
        with pytest.raises(TypeError, match="JSON has no object"):
            night.send({"type": object()})


@pytest.fixture
def waits(monkeypatch):
    """The time-out of each request that is sent."""
    asked, send = [], httpx.Client.send

    def noted(self, request, **options):
        asked.append(request.extensions["timeout"]["read"])
        return send(self, request, **options)

    monkeypatch.setattr(httpx.Client, "send", noted)
    return asked


def test_a_server_that_never_answers_gets_no_more_than_the_patience(waits):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        client = Client(f"http://127.0.0.1:{mute.getsockname()[1]}", patience=1)
        with client, pytest.raises(ConnectionError, match="timed out"):
            client.open("drink-exchange", "Ada")
    assert waits == [1]


@pytest.mark.slow
def test_the_patience_also_holds_for_a_server_that_freezes_while_it_is_followed(db, waits):
    with Server(db) as server, Client(server.url, patience=2) as client:
        views = client.night(server.open().night).follow()
        next(views)
        waits.clear()
        server.process.send_signal(signal.SIGSTOP)
        try:
            with pytest.raises(ConnectionError):
                next(views)
        finally:
            server.process.send_signal(signal.SIGCONT)
        assert waits == [1, 1]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
@pytest.mark.parametrize("proxy", ["ALL_PROXY=socks5", "http_proxy=http"])
def test_the_environment_s_proxy_is_not_for_this_machine(server, monkeypatch, host, proxy):
    name, scheme = proxy.split("=")
    monkeypatch.delenv("NO_PROXY", raising=False)
    monkeypatch.delenv("no_proxy", raising=False)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        monkeypatch.setenv(name, f"{scheme}://127.0.0.1:{mute.getsockname()[1]}")
        with Client(f"http://{host}:{server.port}", patience=20) as client:
            assert client.open("drink-exchange", "Ada").code


def test_another_machine_is_reached_through_the_environment_s_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        with Client("http://bar.test", patience=0) as client, pytest.raises(ConnectionError):
            client.call("/health")
        proxy.settimeout(5)
        with proxy.accept()[0] as asked:
            assert asked.recv(100).startswith(b"GET http://bar.test/health ")
