"""The socket, and what the client does without it."""

import json
import re
import zlib

import pytest

from tests.servers import eventually, finish, ok

# The server itself turns this handshake down, as a proxy would.
REFUSE_SOCKETS = """window.WebSocket = class extends WebSocket {
    constructor(url) { super(url.replace("/socket", "/nothing")) }
}"""
FOLLOW = """async (night) => {
    const {connectTo} = await import("/web/js/api/connection.js");
    window.seen = [];
    await new Promise((first) => connectTo(night, true, {
        prepare: async () => {},
        view: (view) => first(seen.push({view, then: JSON.stringify(view)})),
    }));
}"""


def relay(phone, passes):
    """Puts `passes` between the page and the server's messages."""

    def connected(page_side):
        server_side = page_side.connect_to_server()
        server_side.on_message(
            lambda text: page_side.send(text) if passes(json.loads(text), page_side) else None
        )

    phone.page.route_web_socket("**/socket", connected)


def test_a_night_runs_over_the_socket_before_and_after_a_restart(device, server):
    ada = server.open()
    phone = device().sit_as(ada)
    phone.tap("Homie")
    phone.page.locator(".choice").first.click()
    phone.sees("2 of 8")
    phone.tap("Start", "Menu", "Pause")
    phone.sees("The night is paused")
    assert [socket.url.split("/")[-1] for socket in phone.sockets] == ["socket"]

    phone.failing_requests = "ERR_CONNECTION|ERR_EMPTY_RESPONSE|handshake"
    server.stop()
    phone.sees("Your seat is kept")
    server.start()
    phone.lacks("Reconnecting")
    phone.tap("Resume")
    phone.lacks("paused")
    assert phone.asked("/stream") == phone.asked("/commands") == []


def test_a_refusal_over_the_socket_is_told_and_not_sent_again(device, server):
    ada = server.open(homies=["easy"] * 6)
    phone = device().sit_as(ada)
    phone.tap("Homie")
    ada.invite("Bo")
    phone.tap(re.compile("^Easy"))
    phone.sees("has 8 seats at most")
    assert (len(phone.sockets), phone.asked("/commands")) == (1, [])


@pytest.mark.parametrize("game", ["drink-exchange", "beer-run-mini"])
def test_changes_add_up_to_the_servers_view_and_leave_earlier_views_alone(device, server, game):
    (ada,) = server.table(1, game=game, homies=["easy"] * 3, seed="changes")
    page = device().go("/").page
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda one: frames.append(one)))
    page.evaluate(FOLLOW, ada.night)
    for _ in range(20):
        for prompt in ada.view()["prompts"][:1]:
            ok(ada.send({"type": "autopilot"}, prompt["key"]))
    view = ada.spectator.view()
    page.wait_for_function("seq => seen.at(-1).view.seq === seq", arg=view["seq"])
    assert page.evaluate("seen.at(-1).view") == view
    assert page.evaluate("seen.every(({view, then}) => JSON.stringify(view) === then)")
    texts = [zlib.decompress(one) if isinstance(one, bytes) else one for one in frames[:2]]
    assert [next(iter(json.loads(one))) for one in texts] == ["view", "changes"]


def test_a_refused_socket_gives_way_to_the_stream(device, server):
    ada, bo = server.table(options={"timer": None})
    phone = device()
    phone.failing_requests = "handshake"
    phone.page.add_init_script(REFUSE_SOCKETS)
    phone.sit_as(ada).tap("Menu", "Pause", "Resume")
    phone.lacks("paused")
    finish([ada, bo])
    phone.skip_reveal("Closing time")
    assert [len(phone.sockets), *map(len, map(phone.asked, ["/stream", "/commands"]))] == [1, 1, 2]


def test_a_socket_that_never_speaks_gives_way_to_the_stream(device, server):
    phone, opened = device(), []
    phone.page.clock.install()
    phone.page.route_web_socket("**/socket", lambda socket: opened.append(socket))
    phone.sit_as(server.open())
    eventually(lambda: phone.page.wait_for_timeout(50) or opened)
    phone.page.clock.fast_forward(5000)
    phone.sees("1 of 8")
    assert len(phone.asked("/stream")) == 1


@pytest.mark.parametrize("fault", ["cut", "silent"])
def test_a_command_whose_answer_is_lost_counts_once(device, server, fault):
    ada, phone = server.open(), device()

    def passes(message, socket):
        if "id" in message and fault == "cut":
            socket.close()
        return "view" in message

    phone.page.clock.install()
    relay(phone, passes)
    phone.sit_as(ada).tap("Homie")
    with phone.page.expect_response("**/commands") as again:
        phone.page.locator(".choice").first.click()
        eventually(lambda: phone.page.wait_for_timeout(50) or ada.view()["seq"] == 2)
        if fault == "silent":
            phone.page.clock.fast_forward(5000)
    assert (again.value.status, again.value.json()["seq"], ada.view()["seq"]) == (200, 2, 2)
    phone.sees("2 of 8")


def test_pings_keep_a_socket_and_silence_replaces_it(device, server):
    phone, sockets = device(), []

    def passes(_, socket):
        sockets.append(socket)
        return True

    phone.page.clock.install()
    relay(phone, passes)
    phone.sit_as(server.open()).sees("1 of 8")
    for _ in range(3):
        sockets[0].send('{"ping": {}}')
        phone.page.wait_for_timeout(100)
        phone.page.clock.run_for(15_000)
    assert len(set(sockets)) == 1
    phone.page.clock.run_for(25_000)
    eventually(lambda: phone.page.wait_for_timeout(50) or len(set(sockets)) == 2)
    phone.lacks("Reconnecting")


def test_a_token_from_another_server_still_gets_to_join(device, server):
    stranger = server.open().spectator
    stranger.token = "from-another-server"
    phone = device().sit_as(stranger)
    phone.type("Your name", "Bo")
    phone.tap("Take a seat")
    phone.sees("2 of 8")
    assert phone.asked("/stream") == []


def test_a_slow_try_is_told_at_once_and_an_error_goes_with_the_next_try(device, server):
    phone = device()
    phone.failing_requests = "ERR_INTERNET_DISCONNECTED"
    phone.page.clock.install()
    phone.go(f"/n/{server.open().night}").tap("Take a seat")
    phone.sees("Type your name first")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 1"))
    phone.type("Your name", "Bo")
    phone.context.set_offline(True)
    phone.tap("Take a seat")
    phone.lacks("Type your name first")
    phone.page.clock.run_for(2000)
    phone.sees("Waiting for the server")
    phone.context.set_offline(False)
    phone.page.clock.resume()
    phone.sees("2 of 8")
    phone.lacks("Waiting for the server")
