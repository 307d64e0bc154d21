"""Beer Run's screens on a TV at each size, with long names, and its minigames on a phone too.

NIGHTCAP_SHOTS keeps their pictures.
"""

import os
import re
import time
from itertools import islice

import pytest
from playwright.sync_api import expect

from nightcap_core import Night, Place, find_game
from tests.browser.beer_run import SKIP, catch_up, fast_forward
from tests.browser.devices import LAYOUT_FAULTS, PHONE, TV, Device
from tests.browser.rehearsal import Rehearsal
from tests.browser.script_nights import FACES
from tests.browser.test_show import names
from tests.servers import ok

CARDS = {card.id: card for card in find_game("beer-run-mini").rulebook.cards.values() if card.phone}
PILES = "free-for-all", "two-vs-two", "one-vs-three", "one-vs-one"
HOST = "guest-0"
WORDS = "Mars", "a goat called Gerald who lives behind the bus station", "mars", "Io"
LONGEST_CARD = {"title": "Wide words " * 3, "text": "Wide words, and more. " * 13, "each": 5}
# How many of the first question's options are in the picture, and how many in the dock.
TOUCHED = {
    "medusa": (3, 1),
    "coin-slide": (5, 0),
    "point-n-look": (4, 0),
    "last-one-standing": (9, 0),
    "crowd-same-same-but-different": (5, 0),
    "unconditional-war": (0, 5),
}


@pytest.fixture(scope="module")
def screens(browser, server):
    devices = Device(browser, server, size=TV), Device(browser, server)
    yield Rehearsal(devices[0]), Rehearsal(devices[1], "phone")
    for device in devices:
        device.context.close()
        assert device.faults == []


def started(game, people, **options):
    places = [
        Place(name, f"guest-{seat}", face=FACES[seat] if seat < len(FACES) else None)
        for seat, name in enumerate(names(people))
    ]
    now = int(1000 * time.time())
    night = Night.open(
        find_game(game), HOST, places, at=now, seed="tv", options=options, code="KFXLZK"
    )
    return night.submit(HOST, {"type": "start"})


def moves(night, form="phone"):
    """The night before and after each answer."""
    while not night.over:
        prompt = night.state.prompts[0]
        seat, answer = prompt.seats[0], {"type": "autopilot"}
        if prompt.kind == "say":
            answer = {"type": "say", "text": WORDS[(seat + prompt.turn) % len(WORDS)]}
        elif prompt.kind == "report" and not prompt.choices:
            answer = {"type": "report", "places": [[one] for one in range(len(night.state.seats))]}
        elif prompt.kind == "intro" and form in night.view().table.minigame.forms:
            answer = {"type": "play", "form": form}
        before, night = night, night.submit(f"guest-{seat}", answer, prompt=prompt.key)
        yield before, night


def keep(screen, name):
    if shots := os.environ.get("NIGHTCAP_SHOTS"):
        screen.page.screenshot(path=f"{shots}/{name}.png", animations="disabled")


def told(screen, before, after, viewer=None):
    """Names the screen before a move, and each that tells of it, while it is up."""
    screen.open(before.view(viewer))
    screen.page.evaluate(f"async () => {{ ({SKIP})(); await settled(); }}")
    yield "before"
    screen.show(after.view(viewer))
    for number, kind in enumerate(screen.beats()):
        # The moves come to light on the verdict's own screen, and a walk changes no words.
        event = screen.page.evaluate("beats.now.lingers == 'at leisure' || beats.now.event?.type")
        if kind != "moves" and event not in (True, "walked", "card"):
            yield f"{number}-{event}"


def on_a_tv(tv, name, steps, look=lambda step, screen: None):
    faults = []
    for size in tv.sizes():
        for step, (before, after) in steps.items():
            for screen in told(tv, before, after):
                look(step, screen)
                found = tv.faults()
                faults += [f"{step} {screen}, {size}: {fault}" for fault in found[:3]]
                assert tv.page.locator(".log, .side:not(.closing > *)").count() == 0
                if found or size == "small":
                    keep(tv, f"run-{name}-{step}-{screen}-{size}")
    assert not faults, "\n".join(faults)


def steps_of(night, card):
    """The start of that card's game, its first reveal of several moves, and its end."""
    steps = {}
    for before, after in moves(night):
        minigame, then = before.view().table.minigame, after.view().table.minigame
        if not minigame or minigame.card.id != card:
            continue
        if minigame.step == "intro":
            steps["card"] = before, after
        elif not (then and then.scene):
            return {
                "question": steps.pop("first", (before, after)),
                **steps,
                "end": (before, after),
            }
        else:
            steps.setdefault("first", (before, after))
            if any(one.moves[1:] for one in then.scene.reveals[minigame.scene.revealed :]):
                steps.setdefault("reveal", (before, after))
    raise AssertionError(f"{card} never came up.")


def check_the_result(tv, night):
    """The crown is on the game's winners, and each side has its final points."""
    view, rows = night.view(), tv.page.locator(".ranking li")
    ended = view.table.last
    crowned = rows.filter(has=tv.page.locator(".crown")).locator(".avatar")
    shown = {*crowned.evaluate_all("faces => faces.map(face => face.className)")}
    winners = {f"avatar hue-{view.colours[team] % 12}" for team in ended.result.places[0]}
    # A crowd's list is cut short.
    assert shown == winners or (rows.count() < len(winners) and shown < winners)
    points = [dict(ended.scene.tally).get(side[0], "") for side in ended.players]
    if all(re.fullmatch(r"-?\d+", one) for one in points):
        listed = [
            int(one.replace("\u2212", "-")) for one in rows.locator("> strong").all_inner_texts()
        ]
        assert listed == sorted(map(int, points), reverse=True)[: rows.count()]


def show_a_minigame(screens, name, steps):
    tv, phone = screens
    results = []

    def look(step, screen):
        if (step, screen) == ("card", "before"):
            expect(tv.page.locator(".how-to-win")).not_to_be_empty()
        if screen.endswith("decided") and name != "coin-toss":
            check_the_result(tv, steps["end"][1])
            results.append(screen)

    # A reveal's step begins with a question too.
    on_a_tv(tv, name, {step: steps[step] for step in steps if step != "question"}, look)
    assert results or name == "coin-toss"
    for step in "question", "end":
        before, after = steps[step]
        for screen in told(phone, before, after, f"guest-{before.state.prompts[0].seats[0]}"):
            keep(phone, f"run-{name}-{step}-{screen}-phone")
            assert phone.page.evaluate(LAYOUT_FAULTS) == [], (step, screen)
            if (step, screen) == ("question", "before") and name in TOUCHED:
                in_picture, in_dock = TOUCHED[name]
                assert phone.page.locator(".drawn").get_by_role("button").count() == in_picture
                assert phone.page.locator(".dock .options button").count() == in_dock


def only(card):
    pile = next((one for one in PILES if one in CARDS[card].piles), PILES[0])
    return {"piles": [pile], "removed": sorted(CARDS.keys() - {card}), "complex": True}


@pytest.mark.slow
@pytest.mark.parametrize("card", CARDS)
def test_every_phone_card(screens, card):
    game, options = ("beer-run", {}) if card == "coin-toss" else ("beer-run-mini", only(card))
    night = started(game, 4, remote=True, rounds=100, **options)
    show_a_minigame(screens, card, steps_of(night, card))


@pytest.mark.slow
@pytest.mark.parametrize("card", [card.id for card in CARDS.values() if card.crowd])
def test_every_phone_game_of_a_party(screens, card):
    night = started("beer-run-party", 14, style="tournament", timer=600)
    night = night.submit(HOST, {"type": "redraw", "card": card})
    show_a_minigame(screens, f"crowd-{card}", steps_of(night, card))


@pytest.mark.slow
@pytest.mark.parametrize("board", ["crawl", "loop"])
def test_the_board_with_every_kind_of_move(screens, board):
    pack = {"drunk": [LONGEST_CARD] * 20}
    night = started("beer-run", 8, board=board, rounds=30, pack=pack, drinks="on")
    steps = {}
    for before, after in moves(night, "table"):
        if not (before.view().table.minigame or after.over):
            table = after.view().table
            for event in table.feed[before.view().table.told - table.told :]:
                longest = getattr(getattr(event, "card", None), "each", 0) == 5
                if (kind := type(event).__name__ + "-longest" * longest) not in steps:
                    steps[kind] = before, after
    assert {"BeerBought", "ItemBought", "ItemUsed", "DrunkCardDrawn-longest"} <= steps.keys()
    distinct = {before.seq: (kind, (before, after)) for kind, (before, after) in steps.items()}
    on_a_tv(screens[0], board, dict(distinct.values()))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "people", "options"),
    [
        ("beer-run", 8, {}),
        ("beer-run-mini", 8, {"piles": ["two-vs-two"]}),
        ("beer-run-party", 99, {"style": "tournament"}),
        ("beer-run-party", 6, {"style": "fun", "forfeit": LONGEST_CARD["text"]}),
    ],
)
def test_a_game_at_the_table_its_result_and_closing_time(screens, game, people, options):
    night = started(game, people, rounds=1, **options)
    if game == "beer-run-party":
        night = night.submit(HOST, {"type": "redraw", "card": "flip-cup"})
    *_, (card, playing), (_, closing), (_, over) = islice(moves(night, "table"), 200)
    assert playing.view().table.minigame.step == "table"
    steps = {"card": (card, playing), "end": (playing, closing), "closing": (closing, over)}
    on_a_tv(screens[0], f"{game}-{people}", steps | {"over": (over, over)})


def on_phones(server, card):
    host = server.open(game="beer-run-mini", options={"remote": True, **only(card)}, seed=card)
    guests = [host, *map(host.invite, ("Bo", "Cy", "Di"))]
    ok(host.send({"type": "start"}))
    fast_forward(guests, lambda view: view["table"]["minigame"]["card"]["id"] == card)
    ok(host.send({"type": "play", "form": "phone"}, host.prompt()))
    return guests


def test_a_face_in_the_picture_answers_by_keyboard(device, server):
    phone = device().sit_as(on_phones(server, "medusa")[0])
    phone.tap("Got it")
    phone.check("touched")
    phone.page.get_by_role("button", name=re.compile("^Di Worth")).press("Enter")
    phone.sees("You said: \u2068Di")


def test_an_answer_that_the_host_hides_leaves_a_reveal_that_is_up(device, server):
    guests = on_phones(server, "drunkagories")
    phone, tv = device().sit_as(guests[0]), device(size=TV).go(f"/n/{guests[0].night}/tv")
    phone.sees("Got it")
    catch_up(phone)
    tv.sees("Drunkagories")
    for screen in phone, tv:
        screen.page.evaluate(
            "(soon => { setTimeout = (f, ms) => ms < 200 && soon(f, ms) })(setTimeout)"
        )
    for guest, word in zip(guests, WORDS, strict=True):
        ok(guest.send({"type": "say", "text": word}, guest.prompt()))
    fast_forward(guests, lambda view: view["table"]["minigame"]["scene"]["revealed"])
    tv.sees(WORDS[1])
    phone.tap("Hide an answer")
    phone.fits("hide", phone=PHONE)
    phone.tap(WORDS[1])
    for screen in phone, tv:
        expect(screen.page.locator(".staged .drawn")).to_contain_text("(hidden)")
        screen.lacks(WORDS[1])
