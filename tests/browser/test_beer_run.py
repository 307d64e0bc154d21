import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.beer_run import SKIP, answer, asks, catch_up, fast_forward, play_until
from tests.browser.devices import PHONE, TRICKY_NAME, TV
from tests.servers import eventually, finish, ok

PACK = Path(__file__).parents[2] / "examples/pack.toml"


def wins(guest):
    return [team.get("wins", 0) for team in guest.view()["table"]["teams"]]


def test_six_people_play_full_with_a_tv_and_correct_a_wrong_result(device, server):
    ada = server.open(game="beer-run", seed="six", options={"rounds": 1, "drinks": "soft"})
    guests = [ada, *map(ada.invite, ["Bo", TRICKY_NAME, "Dee", "Eli", "Flo"])]
    host, *others = phones = [device().sit_as(guest) for guest in guests]
    tv = device(size=TV).go(f"/n/{ada.night}/tv")
    host.tap("Swap Bo", "Swap Dee")
    eventually(lambda: ada.view()["seats"][1]["name"] == "Dee")
    host.check("run-lobby")
    tv.fits("run-tv-lobby", tv=TV)
    host.tap("Start")
    expect(tv.page.locator(".who bdi")).to_have_text(["Ada", "Eli"])
    host.check("run-turn")
    host.tap(
        "Host's tools",
        re.compile("^Play for someone"),
        "Options for Flo",
        "Put the seat on autopilot",
    )
    tv.sees("Autopilot")
    others[-1].tap("I'm back")
    tv.lacks("Autopilot")
    tv.check("run-tv-board")

    play_until(phones, lambda view: len(view["table"]["board"]["colours"]) == 4)
    catch_up(host)
    host.tap("Send in \u2068Eli\u2069")
    eventually(lambda: [4] in ([s for s in side if s % 4 == 0] for side in players(ada)))
    host.check("run-intro")
    host.tap("Back a side")
    host.fits("run-backing")
    host.page.locator("dialog .winner").first.click()
    host.sees("You back")
    tv.sees("Ada\u2069 backs")
    tv.fits("run-tv-backers", tv=TV)
    play_until(phones, asks("report"), form="table")
    before, sides = wins(ada), ada.view()["table"]["minigame"]["sides"]
    catch_up(others[0])
    others[0].sees("Who won?")
    others[0].fits("run-report")
    answer(others[0], guests[1].view()["prompts"][0])
    assert wins(ada)[sides[0][0]] == before[sides[0][0]] + 1

    host.sees("You called it · called 1 of 1")
    tv.sees("Ada\u2069 called it")
    tv.fits("run-tv-result", tv=TV)
    host.check("run-result")
    catch_up(host)
    host.tap("Correct it")
    host.check("run-tools")
    host.tap(re.compile("Take back the last result"))
    tv.sees("The host takes back the result")
    tv.fits("run-tv-correction", tv=TV)
    host.page.locator(".winner").last.click()
    host.sees("called 0 of 1")
    assert wins(ada) == [won + (team in sides[-1]) for team, won in enumerate(before)]

    for screen, size in (host, {"phone": PHONE}), (tv, {"tv": TV}):
        expect(screen.page.locator(".ceremony")).to_contain_text("a beer!")
        screen.fits("run-bonus", **size)
    catch_up(host)
    host.sees("Bonus beers")
    host.check("run-closing")
    host.tap("Confirm the score")
    tv.sees("Closing time")
    expect(tv.page.locator(".verdict")).to_have_text(re.compile(r"wins?!|share the win"))
    tv.fits("run-tv-podium", tv=TV)
    host.tap("Next game", "Rematch")
    others[-1].sees("Waiting for")


def players(guest):
    return guest.view()["table"]["minigame"]["players"]


def test_one_tablet_plays_mini_and_covers_only_secrets(device, server):
    cards = next(game for game in ok(server.http.get("/v1/games"))["games"] if "mini" in game["id"])
    kept = "21-bump-street", "claps"
    removed = [card["id"] for card in cards["reference"]["cards"] if card["id"] not in kept]
    options = {"rounds": 2, "complex": True, "removed": removed}
    ada = server.open(
        game="beer-run-mini",
        seed="tablet",
        options=options | {"piles": ["free-for-all", "two-vs-two"]},
    )
    tablet = device().sit_as(ada)
    tablet.tap("Player here", "Paste a list of names")
    tablet.type("Names, on lines", "1. Bo,\t• Cy\r\n\n- Jean-Luc ;")
    expect(tablet.page.locator(".understood li")).to_have_text(["Bo", "Cy", "Jean-Luc"])
    tablet.check("run-guests")
    tablet.tap("Add 3 guests")
    tablet.sees("4 of 8")
    tablet.tap("Start")
    tablet.fits("mini-intro")
    tablet.tap("Play on phones")
    tablet.sees("The count is")
    tablet.lacks("Pass this to")
    tablet.check("mini-open")
    answer(tablet, ada.view()["prompts"][0])
    fast_forward([ada], asks("intro"))
    tablet.sees("Continue")
    tablet.fits("mini-result")
    play_until([tablet], lambda view: asks("pick")(view) and len(view["prompts"]) > 1)
    tablet.sees("Pass this to")
    assert tablet.page.locator(".options").count() == 0
    tablet.fits("mini-cover")
    play_until([tablet], asks("confirm"))
    catch_up(tablet)
    tablet.tap("Confirm the score")
    tablet.sees("Next game")
    assert sum(wins(ada)) == 3
    tablet.tap("Replay", "Previous step")
    tablet.sees("In the lobby")
    tablet.tap("2", "Next step", "Next step")
    tablet.sees("In secret")


def test_one_person_plays_three_homies_with_no_supplies(device):
    phone = device().go("/")
    phone.pick_game("Beer Run")
    phone.tap("Level")
    phone.sees("saves up for beers")
    phone.check("run-home")
    phone.tap("Close", "How it works")
    phone.sees("Run for the beers")
    for slide in range(5):
        phone.fits(f"run-howto-{slide}")
        phone.tap(re.compile("^(Next|Got it)$"))
    phone.type("Your name", "Ada")
    phone.tap("Open a room for friends", "House rules")
    phone.page.get_by_label("Rounds").select_option("1")
    for supply in "12 cups", "4 ping-pong balls", "Pen and paper":
        phone.page.get_by_label(supply).uncheck()
    phone.check("run-rules")
    phone.tap("Done", "The cards")
    phone.page.get_by_label("Play Medusa").uncheck()
    phone.page.get_by_text("Around the World").first.click()
    phone.check("run-cards")
    ada = phone.guest
    eventually(lambda: ada.view()["options"]["removed"] == ["medusa"])
    assert ada.view()["options"]["supplies"] == []
    phone.tap("Close", "Start")
    phone.sees("Your turn")
    phone.page.get_by_role("button", name="Roll").press("Enter")
    expect(phone.page.locator(".spotlight")).to_contain_text("Ada rolls")
    expect(phone.page.locator(".log-lines")).to_contain_text("Ada\u2069 rolls")

    def nothing_physical(_, view):
        assert view["prompts"][0]["kind"] not in ("report", "dare")

    play_until([phone], asks("confirm"), form="table", each=nothing_physical)
    catch_up(phone)
    phone.tap("Confirm the score")
    phone.sees("Next game")
    phone.go("/").tap("Play the Homies")
    phone.sees("Your turn")


def test_the_shop_an_item_and_a_sip_that_can_be_hidden(device, server):
    ada = server.open(game="beer-run", seed="shop-2", options={"rounds": 100, "drinks": "on"})
    ok(ada.send({"type": "start"}))
    ok(ada.send({"type": "adjust", "team": 0, "coins": 900}))
    shop = fast_forward([ada], asks("shop"))["prompts"][0]
    phone = device().sit_as(ada)
    phone.sees("Buy nothing")
    phone.check("run-shop")
    answer(phone, shop)
    turn = fast_forward([ada], asks("turn"))["prompts"][0]
    phone.page.reload()
    phone.page.locator(".pocket button").first.click()
    phone.sees("Keep it")
    phone.fits("run-item")
    answer(phone, turn | {"kind": "aim"})
    told = [event for event in ada.view()["table"]["feed"] if event["type"] == "item_used"]
    assert any(event["team"] == 0 and event["item"] == turn["choices"][1]["item"] for event in told)

    def sipped(view):
        return any(
            event["type"] == "sipped"
            for event in view["table"]["feed"][-view["table"]["told"] + before :]
        )

    before = ada.view()["table"]["told"]
    fast_forward([ada], lambda view: view["table"]["told"] > before and sipped(view))
    eventually(lambda: phone.page.evaluate(SKIP) and phone.button("Hide").count())
    phone.tap("Hide", "Menu")
    expect(phone.page.locator(".sips")).to_be_empty()
    expect(phone.page.get_by_label("Show sip notices")).not_to_be_checked()
    phone.fits("run-menu")


def test_a_pack_is_checked_shown_and_dealt(device, server):
    # With this seed, Ada plays in the first minigame.
    options = {"piles": ["one-vs-one"], "supplies": []}
    ada = server.open(game="beer-run-mini", seed="pack-4", options=options)
    for name in "Bo", "Cy", "Dee":
        ada.invite(name)
    phone = device().sit_as(ada)
    phone.failing_requests = "422"
    phone.tap("Your own questions and cards")
    picker = phone.page.locator("input[type=file]")
    picker.set_input_files({"name": "bad.toml", "mimeType": "text/plain", "buffer": b"[[card]"})
    phone.sees("bad.toml\u2069 can't be used.")
    text = PACK.read_text(encoding="utf-8").replace("Café Stare", TRICKY_NAME)
    picker.set_input_files(
        {"name": "a.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    )
    phone.sees("Without balls, the pack loses “Spoon Relay”.")
    phone.sees(TRICKY_NAME)
    phone.check("run-pack")
    phone.tap("Close")
    phone.sees("Pack: \u2068Kitchen table")
    phone.tap("Start")
    phone.sees("Another card")
    while ada.view()["table"]["minigame"]["card"]["title"] != TRICKY_NAME:
        ok(ada.send({"type": "redraw"}))
    phone.sees("Whoever laughs first loses.")
    phone.sees(TRICKY_NAME)
    ok(ada.send({"type": "set_options", "options": {"removed": ["medusa"]}}))
    phone.sees("The host leaves out Medusa.")


def test_a_long_night_replays(device, server):
    ada = server.open(game="beer-run", seed="replay", options={"rounds": 14})
    ok(ada.send({"type": "start"}))
    ok(ada.send({"type": "set_autopilot", "seat": 0, "on": True}))
    eventually(lambda: ada.view()["table"]["closing"])
    finish([ada])
    phone = device().go(f"/n/{ada.night}/replay")
    phone.sees("Ada\u2069 starts the night")
    phone.tap("Next step")
    phone.sees("switches the autopilot")
    phone.tap("6")
    phone.sees("Round 6")
    phone.fits("run-replay-result")
    phone.tap("Next step", "Next step")
    phone.check("run-replay")
    phone.tap("Next round", "Previous step", "Previous step")
    phone.sees("In secret")
    phone.fits("run-replay-secret")
    phone.page.keyboard.press("End")
    phone.sees("Bonus beers")
    phone.fits("run-replay-end")


def test_the_host_holds_a_seat_and_reports_a_battle_and_a_catch(device, server):
    ada, *others = server.table(4, game="beer-run", seed="battle-12", options={"rounds": 100})
    ok(
        ada.post("/move-ins", {"pass": ok(others[2].post("/passes", {"seat": 3}), 201)["pass"]}),
        201,
    )
    host = device().sit_as(ada)

    def report(purpose, *taps, then):
        fast_forward(
            [ada, *others], lambda view: (view["table"]["minigame"] or {}).get("purpose") == purpose
        )
        asked = next(guest for guest in (ada, *others) if guest.view()["prompts"])
        ok(asked.send({"type": "play", "form": "table"}, asked.prompt()))
        host.page.reload()
        host.tap(*taps)
        host.sees(then)
        return ada.view()["table"]["last"]["result"]

    # A coin toss is told within its turn, and a battle's result has a screen of its own.
    assert report("coin", "7", then="catches 7 coins")["gains"][0]["coins"] == 7
    battle = report("battle", re.compile("Guest 2"), re.compile("Ada"), then="Continue")
    assert battle["places"][:2] == [[2], [0]]

    coins = ada.view()["table"]["teams"][2]["coins"]
    ok(ada.send({"type": "adjust", "team": 2, "coins": 1 - coins}))
    host.sees("The host adjusts the score")
    host.tap("Host's tools", re.compile("Take back the last result"))
    host.sees("Guest 2\u2069 gives back 1 of the")
    host.fits("run-spent")
    host.tap("Adjust the score", "Close")
    ok(others[0].send({"type": "leave", "seat": 1}))
    host.sees("minigames with a Homie have no table cards")
    host.fits("run-homie")
