"""Every phone minigame's question and reveal. NIGHTCAP_SHOTS keeps their pictures."""

import re

from playwright.sync_api import expect

from nightcap_core import find_game
from tests.browser.beer_run import catch_up, fast_forward, move_on
from tests.browser.devices import PHONE, TV
from tests.servers import ok

CARDS = {card.id: card for card in find_game("beer-run-mini").rulebook.cards.values() if card.phone}
PILES = "free-for-all", "two-vs-two", "one-vs-three", "one-vs-one"
NAMES = "Ada", "Bo", "Christopher", "Di"
WORDS = "Mars", "a goat called Gerald", "mars", "Io"
# How many of the first question's options are in the picture, and how many in the dock.
TOUCHED = {
    "medusa": (3, 1),
    "coin-slide": (5, 0),
    "point-n-look": (4, 0),
    "last-one-standing": (9, 0),
    "crowd-same-same-but-different": (5, 0),
    "unconditional-war": (0, 5),
}
# A reveal then stays up for as long as it is looked at.
HOLD = """() => {
    window.soon ??= setTimeout;
    window.setTimeout = (call, ms) => soon(call, ms > 300 ? 600000 : ms);
}"""
# As from one game of an evening to the next. To load the client again would double the test's cost.
GO_ON = """async ([path, token]) => {
    const {go} = await import("/web/js/app.js");
    window.setTimeout = window.soon ?? setTimeout;
    if (token) localStorage.setItem("nightcap.token", token);
    go(path);
}"""

ROOM_BELOW = """() => {
    const box = (what) => document.querySelector(what)?.getBoundingClientRect();
    return Math.min(box(".baize").bottom, box(".dock")?.top ?? innerHeight) - box(".drawn").bottom;
}"""


def table(server, card, people, game, **options):
    options |= {"remote": True, "timer": 600}
    host = server.open(game=game, options=options, seed=f"{card} 2")
    names = [*NAMES, *(f"Guest {number}" for number in range(4, people))]
    guests = [host, *map(host.invite, names[1:])]
    for guest, face in zip(guests, ("fox", "frog", "panda", "owl"), strict=False):
        ok(guest.send({"type": "set_face", "seat": guest.seat, "face": face}))
    ok(host.send({"type": "start"}))
    if game == "beer-run-party":
        ok(host.send({"type": "redraw", "card": card}))

    def drawn(view):
        return view["table"]["minigame"] and view["table"]["minigame"]["card"]["id"] == card

    fast_forward(guests, drawn)
    asked = next(guest for guest in guests if guest.view()["prompts"])
    ok(asked.send({"type": "play", "form": "phone"}, asked.prompt()))
    return guests


def revealed(view):
    minigame = view["table"]["minigame"]
    return minigame["scene"]["revealed"] if minigame and minigame["scene"] else 1


def play_to_a_reveal(guests):
    view = guests[0].view()
    while not revealed(view):
        guest = guests[view["waiting"][0]]
        own = guest.view()
        ask = own["table"]["minigame"]["scene"]["yours"][0]["ask"]
        people_only = not ask["facts"] and not ask["options"]
        answer = {"type": "autopilot"}
        if people_only:
            answer = {"type": "say", "text": WORDS[(guest.seat + own["seq"]) // 2 % 4]}
        view = ok(guest.send(answer, own["prompts"][0]["key"]))


def look(screens, guests, name):
    tv, phone = screens
    asked = guests[guests[0].view()["waiting"][0]]
    tv.page.evaluate(GO_ON, [f"/n/{asked.night}/tv", None])
    phone.page.evaluate(GO_ON, [f"/n/{asked.night}", asked.token])
    phone.tap("Got it")
    for screen, size in (tv, {"tv": TV}), (phone, {"phone": PHONE}):
        expect(screen.page.locator(".baize")).to_be_visible()
        screen.page.evaluate(HOLD)
        screen.fits(f"scene-{name}-question", **size)
    if name in TOUCHED:
        in_picture, in_dock = TOUCHED[name]
        expect(phone.page.locator(".drawn").get_by_role("button")).to_have_count(in_picture)
        expect(phone.page.locator(".dock .options button")).to_have_count(in_dock)
    if name == "medusa":
        phone.check("touched")
        phone.page.get_by_role("button", name=re.compile("^Di Worth")).press("Enter")
        phone.sees("You said: \u2068Di")
    play_to_a_reveal(guests)
    for screen, size in (tv, {"tv": TV}), (phone, {"phone": PHONE}):
        expect(screen.page.locator(".staged .mover, .staged .lane").first).to_be_visible()
        screen.fits(f"scene-{name}-reveal", **size)
        assert screen.page.evaluate(ROOM_BELOW) >= 0, name
    if name == "drunkagories":
        tv.sees(WORDS[1])
        phone.tap("Hide an answer")
        phone.fits("hide", phone=PHONE)
        phone.tap(WORDS[1])
        for screen in screens:
            expect(screen.page.locator(".staged .drawn")).to_contain_text("(hidden)")
            screen.lacks(WORDS[1])


def test_every_card_is_staged_and_fits(device, server):
    screens = device(size=TV).go("/"), device().go("/")
    for card in CARDS:
        pile = next((one for one in PILES if one in CARDS[card].piles), PILES[0])
        only = {"piles": [pile], "removed": sorted(CARDS.keys() - {card}), "complex": True}
        if card == "coin-toss":
            guests = table(server, card, 4, "beer-run", board="crawl", rounds=100)
        else:
            guests = table(server, card, 4, "beer-run-mini", **only)
        look(screens, guests, card)
    screens[1].check("scene")


def test_a_crowd_gets_a_spread_with_its_risers_and_each_phones_own_result(device, server):
    card = "same-same-but-different"
    guests = table(server, card, 14, "beer-run-party", style="tournament")
    tv, phone = screens = device(size=TV).go("/"), device().go("/")
    look(screens, guests, f"crowd-{card}")
    counts = tv.page.locator(".bars > :nth-child(3n)").all_text_contents()
    assert sum(map(int, counts)) == 14
    expect(tv.page.locator(".staged .mover")).to_have_count(3)
    expect(phone.page.locator(".staged bdi.own")).to_have_text("Ada")

    while not guests[0].view()["table"]["last"]:
        move_on(guests[0])
    catch_up(phone)
    phone.tap("All places")
    expect(phone.page.locator("dialog .ranks li")).to_have_count(14)
    phone.check("all-places")
