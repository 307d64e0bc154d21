import re
import time

from playwright.sync_api import expect

from tests.browser.beer_run import catch_up, move_on
from tests.browser.devices import PHONE, TRICKY_NAME, TV
from tests.servers import eventually, ok

COUNT_TAPS = "window.taps = 0; addEventListener('click', () => taps++, true)"


def party(server, people, **options):
    ada = server.open(game="beer-run-party", seed="crowd", options={"timer": 600, **options})
    return [ada, *(ada.invite(f"Guest {number}") for number in range(1, people))]


def deal(host, card):
    ok(host.send({"type": "redraw", "card": card}))


def test_forty_placings_take_forty_taps(device, server):
    ada, *_ = party(server, 40, style="tournament")
    ok(ada.send({"type": "start"}))
    host, tv = device().sit_as(ada), device(size=TV).go(f"/n/{ada.night}/tv")
    host.tap("Pick a game")
    expect(host.page.locator("dialog .choice")).to_have_count(10)
    host.fits("party-picker")
    host.tap(re.compile("^Flip Cup"))
    host.sees("Flip Cup")
    host.fits("party-intro")
    tv.sees("Flip Cup")
    tv.fits("party-tv-intro", tv=TV)
    host.tap("Play at the table")
    host.sees("0 of 40 placed")
    order = [seat * 7 % 40 for seat in range(40)]
    # Names stay where they are, so each one's place is looked up once.
    names = host.page.locator(".roster button")
    assert names.all_text_contents() == [seat["name"] for seat in ada.view()["seats"]]
    host.page.evaluate(COUNT_TAPS)
    for seat in order:
        names.nth(seat).tap()
    host.sees("All placed")
    assert host.page.evaluate("taps") == 40
    host.tap("Save the placings")
    tv.sees("Ada\u2069 wins!")
    tv.check("party-tv-result")
    teams = ada.view()["table"]["teams"]
    assert [teams[seat]["points"] for seat in order] == list(range(40, 0, -1))

    host.tap("Host's tools", re.compile("Take back the last result"))
    host.sees("All placed")
    host.tap("Undo", re.compile("Guest 14"))
    host.page.reload()
    host.page.get_by_label("38 of 40 placed").select_option(label="Next: 1st")
    host.type("Find a name", "t 14")
    host.tap("Guest 14")
    host.check("party-placings")
    host.tap("The rest are absent")
    host.sees("Continue")
    places = [[seat] for seat in (14, *order[:2], *order[3:-1])]
    assert ada.view()["table"]["last"]["result"]["places"] == places
    host.tap("Host's tools", re.compile("^Last orders"), "Last orders")
    catch_up(host)
    host.fits("party-last-orders")
    host.tap("Not yet: play on")
    tv.sees("The host takes back last orders")
    ok(ada.send({"type": "last_call"}))
    host.tap("Confirm the score")
    tv.sees("Closing time")
    tv.fits("party-tv-podium", tv=TV)
    host.fits("party-podium")
    host.tap("Replay", "End")
    host.sees("Guest 14\u2069 wins!")
    host.tap("2", "Previous step")
    host.sees("+40 points")


def test_a_crowd_of_99_with_a_latecomer_and_a_phone_in_a_pocket(device, server):
    ada, sleeper, *guests = party(server, 98, style="fun", forfeit=TRICKY_NAME)
    host, tv = device().sit_as(ada), device(size=TV).go(f"/n/{ada.night}/tv")
    host.sees("98 of 99")
    host.check("party-lobby")
    tv.sees("Guest 97")
    tv.fits("party-tv-lobby", tv=TV)
    assert tv.page.evaluate(
        "(list => list.scrollHeight <= list.clientHeight)(document.querySelector('.throng'))"
    )
    host.tap("Start")
    tv.sees("Join at")
    late = device().go(f"/n/{ada.night}")
    late.type("Your name", "Zed")
    late.fits("party-door")
    late.tap("Take a seat")
    late.sees("99 players")

    deal(ada, "drunkagories")
    host.sees("Drunkagories")
    host.tap("Play on phones")
    expect(late.button("Got it").or_(late.page.get_by_label("Your answer"))).to_be_visible()
    catch_up(late)
    late.type("Your answer", "half a wo")
    for number, guest in enumerate(guests[:3]):
        ok(guest.send({"type": "say", "text": f"word {number // 2}"}, guest.prompt()))
    late.sees("3 of 99 have answered")
    late.page.keyboard.type("rd")
    assert late.page.get_by_label("Your answer").input_value() == "half a word"
    late.check("party-say")
    host.fits("party-desk")
    tv.fits("party-tv-game", tv=TV)
    late.page.keyboard.press("Enter")
    late.sees("You said: \u2068half a word")
    host.tap(re.compile("^Move on without 95"))
    host.sees("of 99 have answered")
    eventually(lambda: len(ada.view()["waiting"]) <= 4)
    while ada.view()["table"]["minigame"]["step"] == "phone":
        move_on(ada)
    late.sees(TRICKY_NAME)
    late.fits("party-result")

    def presence():
        return ada.view()["table"]["teams"][1].get("presence")

    assert presence() == "quiet"
    device().sit_as(sleeper)
    eventually(lambda: presence() is None)
    ok(ada.send({"type": "last_call"}))
    tv.sees("That's the night!")
    tv.fits("party-tv-fun", tv=TV)


def test_the_host_gives_points_by_the_groups_own_rules(device, server):
    ada, *_ = party(server, 4)
    host = device().sit_as(ada)
    host.tap("House rules")
    host.page.get_by_label("Style").select_option("custom")
    host.type("Our rules", "Style counts double.\nNo elbows.")
    host.tap("Done")
    eventually(lambda: "No elbows." in ada.view()["options"]["own_rules"])
    host.tap("Start", "Give points", *[re.compile("More points for .Guest 2")] * 3)
    host.check("party-points")
    host.tap("Apply")
    host.sees("+3 points")
    host.sees("No elbows.")
    ok(ada.send({"type": "last_call"}))
    catch_up(host)
    host.sees("are level on 0 points, so they share the place.")
    host.fits("party-closing-custom")
    host.tap("Give points", re.compile("More points for .Guest 1"), "Apply")
    eventually(lambda: ada.view()["table"]["teams"][1].get("points") == 1)


def test_a_tv_has_the_groups_own_rules_over_the_card_if_they_fit(device, server):
    tv = device(size=TV)
    rules = "Whoever laughs during a game gives two points to the player on their left. " * 4
    for letters, shown in (240, rules[:240].strip()), (241, "read them on your phone"):
        options = {"style": "custom", "own_rules": rules[:letters]}
        ada = server.open(game="beer-run-party", seed="twelve", options=options)
        for number in range(3):
            ada.invite(f"Guest {number}")
        ok(ada.send({"type": "start"}))
        deal(ada, SAME_SAME)
        tv.go(f"/n/{ada.night}/tv").sees(shown)
        tv.sees("Example")
        tv.fits_a_tv(f"party-rules-{letters}")
        ok(ada.send({"type": "play", "form": "table"}, ada.prompt()))
        tv.lacks("Example")
        tv.fits_a_tv(f"party-rules-{letters}-at-the-table")


SAME_SAME = "same-same-but-different"
ON_ONE_PHONE = "Ada", "Bo", "Cy", "Dee"
# What it takes one person to get the phone, lift the cover, read and answer.
SLOW_THUMB = 25


def twelve(server, style):
    ada = server.open(game="beer-run-party", seed="twelve", options={"style": style})
    for name in ON_ONE_PHONE[1:]:
        ok(ada.post("/seats", {"name": name}), 201)
    guests = [ada.invite(f"Guest {number}") for number in range(4, 12)]
    ok(ada.send({"type": "start"}))
    deal(ada, SAME_SAME)
    return ada, guests


def pick(guest):
    for prompt in guest.view()["prompts"]:
        ok(guest.send({"type": "pick", "option": prompt["seat"] % 5}, prompt["key"]))


def read_every_place(phone, style):
    catch_up(phone)
    phone.tap("All places")
    names = [f"\u2068{seat['name']}\u2069" for seat in phone.guest.view()["seats"]]
    assert sorted(phone.page.locator("dialog .ranks .clip").all_text_contents()) == sorted(names)
    phone.page.locator("dialog .ranks li").last.scroll_into_view_if_needed()
    expect(phone.page.locator("dialog .ranks li").last).to_be_in_viewport()
    phone.fits(f"party-places-{style}", phone=PHONE)
    phone.tap("Close")


def test_four_of_twelve_pass_the_hosts_phone_and_nobody_loses_to_the_clock(device, server):
    ada, guests = twelve(server, "tournament")
    assert ada.view()["options"]["timer"] == 30
    host, other = device().sit_as(ada), device()
    other.page.clock.install()
    other.sit_as(guests[0]).sees("Waiting for \u2068Ada\u2069 to start the game")
    other.page.clock.pause_at(time.time() + 3)
    handed_on = time.time()
    host.tap("Play on phones")
    # The card comes first, and gives way by itself while two thirds of the timer are left.
    other.sees("Got it")
    other.fits("party-card-first", phone=PHONE)
    other.page.clock.fast_forward(10_000)
    expect(other.page.locator(".touched button")).to_have_count(5)
    other.page.goto("about:blank")

    for _ in range(5):
        for guest in guests:
            pick(guest)
        # Even if all before them were slow, each has as long again.
        for before, prompt in enumerate(ada.view()["prompts"], 1):
            assert prompt["deadline"] / 1000 > handed_on + before * SLOW_THUMB
        for seat, name in enumerate(ON_ONE_PHONE):
            prompt = ada.view()["prompts"][0]
            assert prompt["seat"] == seat
            assert prompt["deadline"] / 1000 > handed_on + SLOW_THUMB
            catch_up(host)
            host.sees(f"Pass this to \u2068{name}")
            assert host.page.locator(".drawn button").count() == 0
            host.tap(f"I am \u2068{name}\u2069")
            handed_on = time.time()
            host.page.locator(".touched button").nth(seat).click()
            expect(host.page.locator(".touched")).to_have_count(0)
    table = ada.view()["table"]
    assert all(team["points"] and "presence" not in team for team in table["teams"])
    read_every_place(host, "tournament")

    # Those without a phone miss a game, and are back as soon as the host's is touched.
    deal(ada, SAME_SAME)
    ok(ada.send({"type": "play", "form": "phone"}, ada.prompt()))
    other.sit_as(ada.invite("Zed")).page.clock.resume()
    other.sees("You play from the next game on")
    other.fits("party-latecomer", phone=PHONE)
    pick(guests[0])
    while ada.view()["table"]["minigame"]["scene"]:
        move_on(ada)
    host.sees("Guest 4\u2069 wins")
    host.page.locator(".top h1").click()
    eventually(lambda: not any("presence" in team for team in ada.view()["table"]["teams"][:4]))
    assert ada.view()["table"]["teams"][5]["presence"] == "quiet"

    for style in "standard", "fun", "custom":
        ada, _ = twelve(server, style)
        ok(ada.send({"type": "play", "form": "table"}, ada.prompt()))
        ok(ada.send({"type": "report", "places": [[seat] for seat in range(12)]}, ada.prompt()))
        host.sit_as(ada).sees("Last game")
        read_every_place(host, style)
