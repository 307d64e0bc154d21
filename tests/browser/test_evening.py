"""A TV and four phones, through three games."""

import re
import time

from playwright.sync_api import expect

from tests.browser.devices import PHONE, TV
from tests.browser.thumb import Thumb
from tests.servers import Server, eventually, finish, ok

NAMES = "Ada", "Bo", "Christopher A", "Christopher B"
LISTEN = """
    window.heard = new Set();
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { heard.add(this.type); start.call(this, at) };
    navigator.vibrate = () => heard.add("buzz");
"""
HIDE = """(value) => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
LOST = "ERR_CONNECTION|ERR_EMPTY_RESPONSE|handshake"


def play(phones, until):
    thumbs, give_up = [Thumb(phone) for phone in phones], time.monotonic() + 300
    while not until():
        assert time.monotonic() < give_up
        if not [thumb for thumb in thumbs if thumb.tap()]:
            time.sleep(0.1)


def play_out(phones):
    """Returns the points that each name has earned."""
    guest = phones[0].guest
    play(phones, lambda: guest.view()["phase"] == "over")
    view = guest.view()
    worths = [seat["worth"] for seat in view["table"].get("seats", ())]
    places = [1 + sum(other > worth for other in worths) for worth in worths]
    places = places or [team["place"] for team in view["table"]["teams"]]
    return {seat["name"]: max(4 - n, 0) for seat, n in zip(view["seats"], places, strict=True)}


def pick_next(host, game, screens):
    play([host], host.page.locator(".closing").count)
    host.tap("Next game")
    host.check("next-game")
    host.pick_game(game)
    for screen in screens:
        expect(screen.page.get_by_text("At the table · 4 of")).to_be_visible()


def test_a_whole_evening_with_a_dead_phone_and_a_restart(device, server):
    tv, phones = device(size=TV), [device() for _ in NAMES]
    for screen in tv, phones[1]:
        screen.context.add_init_script(LISTEN)
    tv.go("/").tap("Host on this TV")
    tv.sees("The first phone in is the host")
    tv.check("tv-empty")
    code, link = tv.page.locator(".big-code").inner_text(), tv.page.url.removesuffix("/tv")
    for phone, name, face in zip(phones, NAMES, ("Fox", "Frog", "Panda", "Owl"), strict=True):
        phone.page.goto(link)
        phone.type("Your name", name)
        phone.tap(face)
        phone.check("join") if name == "Bo" else None
        phone.tap("Take a seat")
        tv.sees(re.compile(f"{name}. has joined"))
    ada, bo, *others = phones
    screens = [tv, *phones]
    ada.tap("Start")

    # In another room, a host waits in the lobby for all the time that the following takes.
    patient = server.open()
    waiting = [device().sit_as(patient), device().sit_as(patient.invite("Guest"))]

    # The host's phone freezes in round 2, and leaves its socket open.
    host = bo.guest
    play(phones, lambda: host.view()["table"]["round"] == 2)
    frozen = ada.context.new_cdp_session(ada.page)
    frozen.send("Debugger.enable")
    frozen.send("Debugger.pause")
    died = time.monotonic()
    bo.skip_reveal("Sit this round out")
    bo.tap("React", "Cheers")
    expect(tv.page.locator(".shower > span")).to_contain_text("Bo")
    bo.check("reactions")
    bo.tap("Close")
    tv.check("tv-reveal")
    expect(bo.button("Take over as host")).to_be_visible()
    bo.fits("host-gone", phone=PHONE)
    tv.fits("tv-host-gone", tv=TV)
    bo.tap("Take over as host")
    tv.sees(re.compile("Bo. is the host now"))
    print(f" a new host after {time.monotonic() - died:.0f} s")
    assert host.view()["table"]["history"][1]["autopilot"]
    waiting[1].sees("Waiting for")
    waiting[1].lacks("Take over")
    assert not patient.spectator.view()["host_away"]
    frozen.send("Debugger.disable")
    ada.sees("became the host while you were gone")
    ada.check("host-back")
    ada.tap("Take it back")
    bo.sees(re.compile("Ada. is the host now"))

    earned = [play_out(phones)]
    expect(tv.page.get_by_text("Best trade")).to_be_visible()
    tv.check("tv-awards")
    assert {*tv.page.evaluate("[...heard]")} == {"sine", "triangle", "sawtooth"}
    assert "buzz" in bo.page.evaluate("[...heard]")
    assert "sawtooth" not in bo.page.evaluate("[...heard]")
    pick_next(ada, "Beer Run Mini", screens)
    tv.sees("Tonight, after 1 game")
    ok(ada.guest.send({"type": "set_options", "options": {"rounds": 2, "supplies": []}}))
    ada.tap("Start")
    eventually(lambda: ada.guest.view()["phase"] == "playing")
    earned.append(play_out(phones))
    expect(tv.page.get_by_text("Tonight, after 2 games")).to_be_visible()
    tv.check("tv-mini-closing")

    for screen in *screens, *waiting:
        screen.failing_requests = LOST
    server.kill()
    server.start()
    pick_next(ada, "Drink Exchange", screens)
    assert tv.page.locator(".big-code").inner_text() == code
    tv.sees("Tonight, after 2 games")
    tv.check("tv-between")
    bo.check("between")
    ada.tap("Start")
    eventually(lambda: ada.guest.view()["phase"] == "playing")
    earned.append(play_out(phones))

    totals = {name: sum(points[name] for points in earned) for name in NAMES}
    others[0].skip_reveal("Closing time")
    for screen in tv, others[0]:
        expect(screen.page.get_by_text("Tonight, after 3 games")).to_be_visible()
        rows = screen.page.locator(".tonight li").all()
        shown = {
            row.locator("bdi").text_content(): row.locator("strong").text_content() for row in rows
        }
        assert shown == {name: f"{n} point" + "s" * (n != 1) for name, n in totals.items()}
    tv.check("tv-last-closing")
    others[0].check("last-closing")
    others[0].tap("Save a picture")
    others[0].page.wait_for_function("() => document.querySelector('.picture')?.naturalWidth")
    others[0].check("picture")
    assert [len(phone.asked("/seats")) for phone in phones] == [1] * 4


def test_a_tv_is_set_up_with_a_remote_alone(device, tmp_path):
    with Server(tmp_path / "nights.db") as server:
        tv = device(server, size=TV, host="127.0.0.1").go("/")
        tv.sees("Host on this TV")
        for key in "ArrowDown", "ArrowRight", "ArrowRight":
            tv.page.keyboard.press(key)
        title = tv.page.locator(".box:focus strong").text_content()
        tv.page.keyboard.press("Enter")
        expect(tv.page.locator(".counter h2")).to_have_text(title)
        expect(tv.page.locator(".primary:focus")).to_have_text("Host on this TV")
        tv.page.keyboard.press("Enter")
        tv.sees("--host 0.0.0.0")
        tv.check("tv-unreachable")
        tv.page.keyboard.press("ArrowDown")
        tv.page.keyboard.press("Enter")
        expect(tv.button("Turn sound on")).to_be_visible()
        assert tv.page.evaluate("localStorage['nightcap.sound']") == "off"
        tv.page.goto("about:blank")


def test_the_code_leads_a_second_screen_to_a_running_night(device, server):
    ada, _ = server.table()
    tv = device(size=TV).go("/")
    tv.type("Or join with a code", ada.code.lower())
    tv.tap("As TV")
    tv.sees("knows what comes next")
    tv.page.wait_for_function("() => document.querySelector('video.awake').currentTime > 0")
    phone = device().go("/")
    phone.type("Or join with a code", ada.code)
    phone.tap("Join")
    phone.sees("Lost your seat?")
    phone.check("watching")


def test_a_time_out_says_what_became_of_a_half_built_order(device, server):
    ada, bo = server.table(options={"timer": 600})
    phone = device().sit_as(ada)
    phone.tap("One more beer", "One more beer", "Menu")
    phone.page.go_back()
    phone.lacks("End the night")
    ok(bo.order())
    ok(ada.send({"type": "autopilot", "seat": 0}))
    phone.sees("Your order (buy 2 beer) was not placed in time")


def test_a_translated_page_goes_on_working(device, server):
    ada, bo = server.table(options={"timer": None})
    phone = device().sit_as(ada)
    phone.sees("8 p.m.")
    # As Chrome does, it swaps each text for elements of its own.
    phone.page.evaluate("""() => {
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), all = [];
        while (texts.nextNode()) all.push(texts.currentNode);
        for (const text of all.filter(({data}) => data.trim())) {
            const font = document.createElement("font");
            text.replaceWith(Object.assign(font, {textContent: text.data}));
        }
    }""")
    phone.tap("One more beer")
    expect(phone.page.locator(".cost")).to_have_text("Costs 10 at these prices, leaving 90 coins")
    finish([ada, bo])
    phone.skip_reveal("Closing time")


def test_a_browser_that_is_too_old_says_so(device):
    phone = device()
    phone.context.add_init_script("delete String.prototype.replaceAll")
    phone.go("/").sees("This browser is too old")
    phone.fits("too-old")


def test_the_awards_come_from_the_nights_history(device, server):
    guests = server.table(2, game="drink-exchange-table")
    ada, bo = guests
    # Beer: 13 after the orders, 17 by the keg, then sold out. Wine: 11, and 9 after the dice.
    ok(ada.send({"type": "card", "event": "empty_keg"}, ada.prompt()))
    ok(ada.order(wine=4)), ok(bo.order(beer=10))
    ok(ada.send({"type": "dice", "first": [1, 1, 6], "second": [2, 3, 3]}, ada.prompt()))
    while (view := ada.view())["phase"] != "over":
        ok(ada.send(view["prompts"][0]["choices"][0], ada.prompt()))
        ok(ada.order()), ok(bo.order())
        ok(ada.send({"type": "dice", "first": [5, 5, 1], "second": [5, 5, 1]}, ada.prompt()))
    phone = device().sit_as(ada)
    expect(phone.page.locator(".awards li")).to_have_text(
        [
            re.compile("Best trade: .Guest 1.Bought 7 beer at 8 p.m., and made 84"),
            re.compile("Unluckiest: .Ada.Lost 8 to “wine down 2” at 8 p.m."),
        ]
    )


def test_a_phone_that_slept_and_an_old_link_find_the_game_that_is_on(device, server):
    guests = ada, bo = server.table(options={"timer": None})
    first, phone = ada.night, device().sit_as(bo)
    phone.sees("Sit this round out")
    phone.page.evaluate(HIDE, True)
    for _ in range(2):
        finish(guests)
        ada.night = bo.night = ok(ada.send({"type": "rematch"}))["rematch"]
        ok(ada.send({"type": "start"}))
    visited = []
    phone.page.on("framenavigated", lambda frame: visited.append(frame.url.split("/")[-1]))
    phone.page.evaluate(HIDE, False)
    phone.page.wait_for_url(f"**/{ada.night}")
    assert visited == [ada.night]

    device(size=TV).go(f"/n/{first}/tv").page.wait_for_url(f"**/{ada.night}/tv")
    late = device().go(f"/n/{first}")
    late.sees("Another game is on")
    late.fits("old-link")
    late.tap("Go there")
    late.page.wait_for_url(f"**/{ada.night}")
