"""What an evening needs beside its games: the TV, the host's role, and ways back in."""

import re

from playwright.sync_api import expect

from tests.browser.devices import PHONE, TV
from tests.servers import Server, finish, ok

HIDE = """(value) => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_guest_takes_over_from_a_host_who_is_gone_and_who_can_take_it_back(device, tmp_path):
    # More than two heartbeats, or news of the guest coming and going would replace the host's.
    with Server(tmp_path / "nights.db", settings="away_seconds=10, call_seconds=600") as server:
        ada, bo = server.table(options={"timer": None})
        with ada.socket(screen=True) as socket:
            socket.next()
        guest, tv = device(server).sit_as(bo), device(server, size=TV).go(f"/n/{ada.night}/tv")
        expect(guest.button("Take over as host")).to_be_visible()
        # A TV tells only of what happens after its first view.
        tv.sees("Anyone can take over as host")
        guest.fits("host-gone", phone=PHONE)
        tv.fits("tv-host-gone", tv=TV)
        guest.tap("Take over as host")
        tv.sees(re.compile("Guest 1. is the host now"))
        host = device(server).sit_as(ada)
        host.sees("became the host while you were gone")
        host.check("host-back")
        host.tap("Take it back")
        guest.sees(re.compile("Ada. is the host now"))
        for one in host, guest, tv:
            one.page.goto("about:blank")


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
