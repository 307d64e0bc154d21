"""What happens on the screens when a question or the night ends before everyone is done."""

import re

from playwright.sync_api import expect

from tests.browser.beer_run import asks, catch_up, fast_forward
from tests.browser.devices import TV
from tests.servers import eventually, ok

SLOW_LINK = """const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 1500) }"""
SLOW_CLOCK = "const now = Date.now; Date.now = () => now() - 600_000"


def party(server, timer):
    ada = server.open(game="beer-run-party", seed="late", options={"timer": timer})
    guests = [ada, *map(ada.invite, ("Bo", "Cy", "Di"))]
    ok(ada.send({"type": "start"}))
    ok(ada.send({"type": "redraw", "card": "drunkagories"}))
    return guests


def play(host):
    ok(host.send({"type": "play", "form": "phone"}, host.view()["prompts"][0]["key"]))


def test_what_was_typed_counts_when_the_time_runs_out(device, server):
    ada, *others = party(server, timer=10)
    usual, slow, idle = phones = device(), device(), device()
    slow.context.add_init_script(f"{SLOW_LINK}; {SLOW_CLOCK}")
    for phone, guest in zip(phones, others, strict=True):
        phone.sit_as(guest).sees("Drunkagories")
    play(ada)
    ok(ada.send({"type": "say", "text": "ale"}, ada.view()["prompts"][0]["key"]))
    for phone, text in (usual, "stout"), (slow, "porter"):
        catch_up(phone)
        phone.type("Your answer", text)
    expect(usual.page.get_by_text("What you typed counts")).to_be_visible(timeout=30_000)
    idle.sees("you had typed nothing")
    idle.fits("time-is-up")
    eventually(lambda: [one["kind"] for one in ada.view()["prompts"]] == ["pick"])
    (own,) = ada.view()["table"]["minigame"]["scene"]["yours"]
    assert sorted(own["ask"]["options"][1:]) == [["“porter”"], ["“stout”"]]


def test_moving_on_names_its_question_and_whoever_was_typing_is_told(device, server):
    ada, bo, cy, _ = party(server, timer=600)
    play(ada)
    host, phone = device().sit_as(ada), device().sit_as(bo)
    for guest, text in (ada, "ale"), (cy, "stout"):
        ok(guest.send({"type": "say", "text": text}, guest.view()["prompts"][0]["key"]))
    for one in host, phone:
        one.sees("Drunkagories")
        catch_up(one)
    phone.type("Your answer", "port")
    host.tap(re.compile("^Move on without 2"))
    phone.sees("That question closed without your answer")


def test_last_orders_let_the_round_end(device, server):
    ada, bo = server.table(2, game="beer-run", homies=["normal"] * 2, seed="late")
    fast_forward([ada, bo], lambda view: view["table"]["board"]["turn"] == bo.view()["yours"][0])
    host, tv = device().sit_as(ada), device(size=TV).go(f"/n/{ada.night}/tv")
    host.tap("Host's tools", re.compile("^Last orders"))
    host.sees("is played to its end")
    host.tap("Last orders")
    tv.sees("this round is the last")
    expect(tv.page.locator(".round-count")).to_have_text("Round 1 of 1")
    tv.fits("last-round", tv=TV)
    closing = fast_forward([ada, bo], asks("confirm"))["table"]
    assert all(team["distance"] for team in closing["teams"])
