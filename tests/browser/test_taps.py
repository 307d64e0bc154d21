"""The guard against stray taps. These tests run with it on."""

import json
import time
from collections import Counter
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.thumb import NOW, Thumb
from tests.plugins import install_liars_dice, use_site
from tests.servers import Server, eventually, ok

SETTLE = 0.47
# The game, its people on the one device, its Homies, and its options.
NIGHTS = [
    ("drink-exchange", 2, 0, {"timer": None}),
    ("drink-exchange-table", 2, 0, {}),
    ("beer-run", 1, 3, {"rounds": 3}),
    ("beer-run-mini", 2, 2, {"rounds": 3}),
    ("beer-run-party", 1, 3, {"timer": 600}),
    ("liars-dice", 2, 0, {"timer": None}),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    install_liars_dice(site)
    with pytest.MonkeyPatch.context() as patch:
        use_site(patch, site)
        with Server(site / "nights.db") as running:
            yield running


def opened(server, game, people, homies, options):
    host = server.open(game=game, homies=["easy"] * homies, options=options, seed="two thumbs")
    for number in range(1, people):
        ok(host.post("/seats", {"name": f"Guest {number}"}), 201)
    ok(host.send({"type": "start"}))
    return host


def answers_of(host):
    records = map(json.loads, host.get("/log").text.splitlines()[1:])
    return [
        (one["prompt"], one["command"]) for one in records if one["by"] == "guest" and one["prompt"]
    ]


@pytest.mark.parametrize(("game", "people", "homies", "options"), NIGHTS)
def test_doubled_taps_give_the_log_of_single_taps(device, server, game, people, homies, options):
    hosts = [opened(server, game, people, homies, options) for _ in range(2)]
    single, double = (Thumb(device(guarded=True).sit_as(host), hurried=True) for host in hosts)
    turns_at = Counter()
    for gap in cycle([0.05, 0.3, 0.1, 0.2, 0.15, 0.25]):
        views = [host.view() for host in hosts]
        if not any(playing := [view["phase"] != "over" for view in views]):
            break
        turns_at[steps := tuple(view["seq"] for view in views)] += 1
        assert turns_at[steps] < 150, f"No tap answers {[view['prompts'] for view in views]}"
        tapped = playing[0] and single.tap(), playing[1] and double.tap(again_after=gap)
        if not any(tapped):
            time.sleep(SETTLE)
    once, twice = map(answers_of, hosts)
    assert once == twice != []
    assert hosts[0].view()["winners"]


def test_a_tap_on_what_has_just_appeared_does_nothing(device, server):
    ada, bo = server.table(options={"timer": None})
    phone = device(guarded=True).sit_as(ada)
    thumb = Thumb(phone)
    phone.sees("Sit this round out")
    spot = thumb.spot_of(phone.button("Sit this round out"))
    ok(ada.order()), ok(bo.order())
    phone.sees("Nobody trades")
    spot["at"] = phone.page.evaluate(f"document.querySelector('.reveal .quiet').click(), {NOW}")
    thumb.press(spot, 0.2)
    time.sleep(0.5)
    assert ada.view()["waiting"] == [0, 1]
    thumb.press(spot | {"at": phone.page.evaluate(NOW)}, 0)
    eventually(lambda: ada.view()["waiting"] == [1])


def test_steppers_take_every_tap(device, server):
    (ada,) = server.table(1, homies=["easy"])
    phone = device(guarded=True).sit_as(ada)
    phone.sees("Sit this round out")
    time.sleep(SETTLE)
    phone.button("One more beer").click(click_count=4)
    phone.sees("Buy 4")


def test_a_tap_on_what_has_just_moved_does_nothing(device, server):
    ada = server.open(homies=["easy"])
    phone = device(size={"width": 390, "height": 844}, guarded=True).sit_as(ada)
    thumb = Thumb(phone)
    phone.sees("Shuffle")
    time.sleep(SETTLE)
    before = phone.page.evaluate(NOW)
    seq = ada.invite("Bo").view()["seq"]
    phone.sees("3 of 8")
    thumb.press(thumb.spot_of(phone.button("Shuffle")) | {"at": before}, 0.1)
    time.sleep(SETTLE)
    assert ada.view()["seq"] == seq


def test_two_dice_alike_can_be_tapped_quickly(device, server):
    host = opened(server, "drink-exchange-table", 2, 0, {})
    while (prompt := host.view()["prompts"][0])["kind"] != "dice":
        ok(host.send({"type": "autopilot"}, prompt["key"]))
    phone = device(guarded=True).sit_as(host)
    thumb, four = Thumb(phone), phone.page.locator(".dice-keys button").nth(3)
    four.wait_for()
    time.sleep(SETTLE)
    thumb.press(thumb.spot_of(four), 0, 0.15)
    expect(phone.page.locator(".rolls .die")).to_have_count(2)
