"""Shared devices, and nobody locked out."""

import re

from playwright.sync_api import expect

from tests.browser.devices import SIDEWAYS, TRICKY_NAME, TV
from tests.browser.thumb import Thumb
from tests.servers import Server, eventually, finish, ok

LOCK = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_cover_screen_keeps_secrets_on_a_shared_device(device):
    tablet = device().go("/")
    tablet.type("Your name", "Ada")
    tablet.tap("Open a room for friends", "Player here")
    tablet.type("Their name", TRICKY_NAME)
    tablet.tap("Add")
    tablet.sees("2 of 8")
    tablet.tap("Start")
    tablet.sees("Pass this to")
    tablet.lacks("Your tip")
    tablet.tap(re.compile("I am .Ada"))
    tablet.sees("Your tip")
    tablet.tap("Max", re.compile("Place order"))
    tablet.sees("<img src=x")
    tablet.check("cover")
    tablet.page.wait_for_function("() => localStorage.getItem('nightcap.draft') === ''")
    tablet.tap(re.compile("I am .<img"))
    tablet.sees("knows what comes next")
    tablet.lacks(re.compile("Your tip|Buy 10"))
    tablet.tap("One more beer", re.compile("Place order"))
    tablet.sees("buys 10")

    # The autopilot takes over in mid-order, as it does at a time-out.
    tablet.skip_reveal("Pass this to")
    tablet.tap(re.compile("I am .Ada"))
    guest = tablet.guest
    ok(guest.send({"type": "autopilot"}, guest.prompt()))
    tablet.sees(re.compile("I am .<img"))
    tablet.lacks("Your tip")
    tablet.tap(re.compile("I am .<img"), "One more beer", re.compile("Place order"))
    tablet.sees(re.compile("Ada.'s order was not placed in time"))


def test_a_seat_moves_by_link_and_comes_back_by_letters(device, server):
    ada, bo = server.table(options={"timer": None})
    host, old, new, third = device().sit_as(ada), device().sit_as(bo), device(), device()
    old.tap("Menu", "Options for Guest 1", "Move the seat to another device")
    letters = old.page.locator(".pass").inner_text().replace(" ", "")
    old.check("pass")
    # The seat arrives before the game does.
    held = []
    new.page.route("**/v1/games/**", lambda ask: ask.continue_() if held else held.append(ask))
    with new.page.expect_request_finished(lambda asked: asked.url.endswith(f"ts/{ada.night}")):
        new.go(f"/n/{ada.night}#pass={letters}")
    eventually(lambda: new.page.wait_for_timeout(50) or held)
    held[0].continue_()
    new.sees("Sit this round out")
    assert letters not in new.page.url
    old.sees("You are watching")
    old.lacks("A pass for")

    host.tap("Menu", "Options for Guest 1")
    host.check("seat-options")
    host.tap("Give the seat to a Homie", "Give it")
    new.sees("You are watching")
    new.check("watching")
    assert ada.view()["kept_out"] == []
    ok(ada.send({"type": "pause"}))
    host.tap("Menu", "Options for Guest 1", "Give the seat back")
    third.go(f"/n/{ada.night}").sees("The host has paused")
    third.tap("Lost your seat?")
    third.check("seat-back")
    third.type("ten letters", host.page.locator(".pass").inner_text().lower())
    third.tap("Take my seat")
    third.lacks("Lost your seat?")
    assert third.guest.view()["yours"] == [1]
    host.lacks("A pass for")


def test_a_dead_phone_holds_nobody_up_and_its_player_comes_back_by_name(device, tmp_path):
    with Server(tmp_path / "nights.db", settings="reach_seconds=1, call_seconds=600") as server:
        ada, bo = server.table(options={"timer": None})
        host, tv = device(server).sit_as(ada), device(server, size=TV).go(f"/n/{ada.night}/tv")
        new = device(server)
        # Its heartbeats are too slow for this server.
        with ada.socket(screen=True):
            with bo.socket(screen=True, heartbeats=True) as socket:
                socket.next()
            host.tap("Sit this round out")
            tv.sees("is out of reach")
            tv.fits_a_tv("out-of-reach")
            host.check("out-of-reach")
            host.tap("Autopilot")
            host.lacks("out of reach")
            assert ada.view()["table"]["history"][0]["autopilot"] == [1]

            while ada.view()["phase"] != "over":
                ok(ada.order()), ok(ada.send({"type": "autopilot", "seat": 1}))
            ada.night = ok(ada.send({"type": "rematch"}))["rematch"]
            host.go(f"/n/{ada.night}")
            new.go(f"/n/{ada.night}").type("Your name", "guest 1")
            new.tap("Take a seat")
            new.check("are-you")
            new.tap("Yes, give me my seat back")
            new.sees("can let you back in")
            new.check("claim")
            host.sees(new.page.locator("dialog .big-code").inner_text())
            host.check("claim-host")
            host.tap("Allow")
            new.sees("2 of 8")
        standings = ok(ada.get("/evening"))["standings"]
        assert {(one["name"], one["seat"]) for one in standings} == {("Ada", 1), ("Guest 1", 0)}
        assert new.guest.view()["yours"] == [0]
        for one in host, tv, new:
            one.page.goto("about:blank")


def test_a_view_that_was_slow_to_load_does_not_follow_a_newer_connections(device, server):
    ada, _ = server.table(options={"timer": None})
    shown = (
        device()
        .go("/")
        .page.evaluate(
            """async ([night, token]) => {
            const {connectTo} = await import("/web/js/api/connection.js");
            const [asked, loaded, seated] = [0, 1, 2].map(() => Promise.withResolvers());
            const shown = [];
            const connection = connectTo(night, false, {
                prepare: async (view) => view.yours.length || (asked.resolve(), loaded.promise),
                view: (view) => seated.resolve(shown.push(view.yours)),
            });
            await asked.promise;
            localStorage.setItem("nightcap.token", token);
            connection.identify();
            await seated.promise;
            loaded.resolve();
            await new Promise(setTimeout);
            return shown;
        }""",
            [ada.night, ada.token],
        )
    )
    assert shown == [[0]]


def test_a_lost_connection_and_a_locked_phone_catch_up(device, server):
    ada, bo = server.table(options={"timer": None})
    phone = device().sit_as(bo)
    phone.sees("8 p.m.")
    phone.failing_requests = "ERR_INTERNET_DISCONNECTED"
    phone.context.set_offline(True)
    phone.sees("Connection lost")
    ok(ada.send({"type": "pause"}))
    phone.context.set_offline(False)
    phone.sees("The host has paused")

    phone.page.evaluate(LOCK, True)
    ok(ada.send({"type": "resume"}))
    phone.sees("The host has paused")
    phone.page.evaluate(LOCK, False)
    phone.lacks("paused")


def test_the_hosts_role_passes_on(device, server):
    ada, bo = server.table(options={"timer": None})
    host, guest = device().sit_as(ada), device().sit_as(bo)
    host.tap("Menu", "Options for Ada", "Leave the seat", "Leave")
    host.sees("Play the Homies")
    guest.tap("Menu", "End the night", "End it")
    guest.sees("No winner tonight")
    guest.fits("closed-early")


def test_a_full_table_fits_both_screens(device, server):
    ada = server.open(
        "Wolfeschlegelsteinhausenbergerdorff " + "W" * 28, homies=["hard"], seed="full"
    )
    guests = [ada, *map(ada.invite, ["مريم", *(f"Alexandra Featherstone {n}" for n in range(5))])]
    phone, tv = device().sit_as(ada), device(size=TV).go(f"/n/{ada.night}/tv")
    tv.sees("8 of 8")
    tv.fits("full-lobby")
    phone.tap("How it works")
    ok(ada.send({"type": "start"}))
    phone.lacks("1 of 5")
    ok(ada.send({"type": "set_options", "options": {"timer": None}}))
    # Orders of all five drinks make the longest lines.
    for guest in guests:
        ok(guest.order(beer=1, wine=1, cocktails=1, shots=1, soda=1))
    phone.sees("A rush on")
    phone.fits("full-orders")
    for screen in phone, tv:
        screen.page.reload()
        screen.sees("9 p.m.")
    phone.check("full-table")
    phone.fits("full-table", sideways=SIDEWAYS)
    ok(ada.send({"type": "pause"}))
    for screen in phone, tv:
        screen.sees("paused")
        screen.fits("full-paused" if screen is phone else "full-tv")
    ok(ada.send({"type": "resume"}))
    phone.page.close()
    for guest in guests:
        ok(guest.order(beer=-1, wine=1, cocktails=-1, shots=1, soda=-1))
    tv.sees(re.compile("A rush on|A dash to sell"))
    tv.check("full-reveal")
    finish(guests)
    tv.page.reload()
    tv.sees("Closing time")
    tv.fits("full-closing")


def test_wrong_links_and_codes_say_so(device):
    phone = device()
    phone.failing_requests = "404|401"
    phone.go("/n/nothing").sees("This night is not here")
    phone.check("missing")
    phone.page.evaluate("localStorage.setItem('nightcap.token', 'from-another-server')")
    phone.tap("Back to the bar")
    phone.type("Or join with a code", "zzz zzz")
    phone.tap("Join")
    phone.sees("No open night has that code")
    phone.tap("Play the Homies")
    phone.sees("Sit this round out")


def test_the_host_locks_the_door_and_lets_a_removed_guest_back(device, server):
    ada = server.open(homies=["easy"])
    host, guest = device().sit_as(ada), device().sit_as(ada.invite(TRICKY_NAME))
    guest.failing_requests = "403"
    guest.sees("3 of 8")
    guest.lacks("Lock the door")
    host.tap(f"Options for {TRICKY_NAME}", "Remove and keep out", "Remove")
    guest.type("Your name", "Bo")
    guest.tap("Take a seat")
    guest.sees("The host has removed you")
    guest.fits("kept-out")

    host.tap("Lock the door")
    guest.sees("The host has locked the door")
    guest.check("locked-out")
    host.sees("Locked")
    host.check("locked-lobby")
    laptop = device().go("/")
    laptop.type("Or join with a code", ok(ada.post("/passes", {"seat": 0}), 201)["pass"])
    host.page.close()
    host = laptop
    host.tap("Join")
    host.tap(f"Let back in: {TRICKY_NAME}")
    host.lacks("Removed guests")
    host.tap("Menu", "Unlock the door")
    guest.tap("Take a seat")
    guest.sees("3 of 8")

    ok(host.guest.send({"type": "end"}))
    host.go(f"/n/{ada.night}/replay?step=4").sees("Ada\u2069 locks the door")
    for did in "moves to another device", "lets a removed guest back in", "unlocks the door":
        host.tap("Next step")
        host.sees(did)


def test_the_door_of_a_running_party_is_in_the_menu(device, server):
    ada, *_ = server.table(4, game="beer-run-party")
    ok(ada.send({"type": "remove_guest", "seat": 2}))
    host, late = device().sit_as(ada), device().go(f"/n/{ada.night}")
    late.sees("you can still join")
    host.tap("Menu", "Lock the door")
    late.sees("The door is locked")
    host.button("Unlock the door").scroll_into_view_if_needed()
    host.check("locked-menu")
    host.tap("Let back in: Guest 2", "Unlock the door")
    late.sees("you can still join")
    assert ada.view()["kept_out"] == []


def test_a_bot_is_marked_and_a_double_tap_lets_one_guest_back(device, server):
    ada = server.open(homies=["hard"])
    ok(ada.invite("Christopher Robot").send({"type": "declare_bot"}))
    for name in "Bo", "Cy":
        ok(ada.send({"type": "remove_guest", "seat": ada.invite(name).seat}))
    host = device(guarded=True).sit_as(ada)
    expect(host.page.locator(".seat-row", has_text="Christopher")).to_contain_text("Bot")
    host.fits("bot-lobby")
    # The second tap comes when the next row has moved up.
    thumb = Thumb(host)
    host.page.wait_for_timeout(500)
    thumb.press(thumb.spot_of(host.button("Let back in: Bo")), 0, 0.3)
    expect(host.button("Let back in")).to_have_count(1)
    ok(ada.send({"type": "start"}))
    expect(host.page.locator(".standing", has_text="is a bot")).to_contain_text("Christopher")
    expect(host.page.get_by_role("timer")).to_have_count(0)
    host.fits("bot-table")
    assert ada.view()["kept_out"] == ["Cy"]

    ok(ada.send({"type": "end"}))
    host.go(f"/n/{ada.night}/replay?step=3").sees("says that it is a bot")
    caption = host.page.locator(".controls .caption")
    assert caption.evaluate("one => one.scrollWidth <= one.clientWidth")
    host.fits("bot-replay")
