import re

from tests.browser.beer_run import catch_up
from tests.browser.devices import TRICKY_NAME, TV
from tests.servers import eventually, ok

COUNT_TAPS = "window.taps = 0; addEventListener('click', () => taps++, true)"


def party(server, people, **options):
    ada = server.open(game="beer-run-party", seed="crowd", options={"timer": 600, **options})
    return [ada, *(ada.invite(f"Guest {number}") for number in range(1, people))]


def deal(host, card):
    while host.view()["table"]["minigame"]["card"]["id"] != card:
        ok(host.send({"type": "redraw"}))


def test_forty_placings_take_forty_taps(device, server):
    ada, *_ = party(server, 40, style="tournament")
    ok(ada.send({"type": "start"}))
    deal(ada, "flip-cup")
    host, tv = device().sit_as(ada), device(size=TV).go(f"/n/{ada.night}/tv")
    host.sees("Flip Cup")
    host.fits("party-intro")
    tv.sees("Flip Cup")
    tv.fits("party-tv-intro", tv=TV)
    host.tap("Play at the table")
    host.sees("Next: 1st")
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
    host.tap("Guest 5", "Guest 6", "Tie", "Guest 7", "Tie", "Guest 9", "Undo")
    host.page.reload()
    host.type("Find a name", "t 33")
    host.tap("Guest 33")
    host.check("party-placings")
    host.tap("The rest are absent")
    host.sees("Continue")
    assert ada.view()["table"]["last"]["result"]["places"] == [[5], [6, 7], [33]]
    host.tap("Host's tools", re.compile("^Last orders"), "Last orders")
    catch_up(host)
    host.tap("Confirm the score")
    tv.sees("Closing time")
    tv.fits("party-tv-podium", tv=TV)
    host.fits("party-podium")
    host.tap("Replay", "End")
    host.sees("Guest 5\u2069 wins!")
    host.tap("2")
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
    late.type("Your answer", "half a wo")
    for number, guest in enumerate(guests[:3]):
        ok(guest.send({"type": "say", "text": f"word {number // 2}"}, guest.prompt()))
    late.sees("96 of 99 still to answer")
    late.page.keyboard.type("rd")
    assert late.page.get_by_label("Your answer").input_value() == "half a word"
    late.check("party-say")
    host.fits("party-desk")
    tv.fits("party-tv-game", tv=TV)
    late.page.keyboard.press("Enter")
    late.sees("You said: \u2068half a word")
    host.tap(re.compile("^Move on without 95"))
    host.sees("of 99 still to answer")
    eventually(lambda: len(ada.view()["waiting"]) <= 4)
    while ada.view()["table"]["minigame"]["step"] == "phone":
        ok(ada.send({"type": "move_on"}))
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
