"""A TV and four phones, through a quiz, a drawing game and a big game."""

import os
import re
import time
from collections import Counter

import pytest
from playwright.sync_api import expect

from nightcap_core.games.napkin_art.sample import FISH
from tests.browser.devices import TV
from tests.browser.sketching import paths, sketch
from tests.browser.thumb import Thumb
from tests.servers import Server, ok

ADA, BO, CHRIS, UNLUCKY = NAMES = "Ada", "Bo", "Christopher A", "Christopher B"
SHEET = """Question\tAnswer\tWrong\tWrong
Who locked us out in March?\tThe landlord\tBo\tThe cat
Wie heißt unser Stammtisch?\tDie Eulen\tDie Füchse\tDie Frösche
"""
# By question, what each picks. The last counts double.
PICKS = {
    "Who locked us out": ("The landlord", "The landlord", "The cat", "Bo"),
    "Wie heißt": ("Die Füchse", "Die Eulen", "Die Eulen", "Die Frösche"),
}
# Nobody could sit this out within a test's patience.
LONG_TIMER = {"type": "set_options", "options": {"timer": 600}}
LISTEN = """
    window.heard = new Set();
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { heard.add(this.type); start.call(this, at) };
    navigator.vibrate = () => heard.add("buzz");
"""
SKIP_TO = """(wanted) => {
    const skip = [...document.querySelectorAll("button.strip")]
        .find(one => one.textContent.startsWith("Skip ahead"));
    skip?.click();
    return !skip && document.querySelector(wanted);
}"""
LOST = "ERR_CONNECTION|ERR_EMPTY_RESPONSE|handshake"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    db = tmp_path_factory.mktemp("server") / "nights.db"
    with Server(db, settings="call_seconds=2, away_seconds=20") as running:
        yield running


def test_a_tv_and_four_phones_play_a_whole_evening(device, server):
    # The layout is the same, with far fewer pixels to paint.
    tv = device(size=TV, device_scale_factor=1 if os.environ.get("NIGHTCAP_SHOTS") else 0.125)
    phones = {name: device() for name in NAMES}
    ada, bo = phones[ADA], phones[BO]
    for screen in tv, bo:
        screen.context.add_init_script(LISTEN)
    ada.context.add_init_script('localStorage["nightcap.openings"] = ""')
    code = open_the_room(tv, phones)

    earned = [evening_points(play_the_quiz(tv, phones))]
    assert earned == [{BO: 3, CHRIS: 2, ADA: 1, UNLUCKY: 0}]
    for screen in tv, *phones.values():
        screen.failing_requests = LOST
    server.kill()
    server.start()
    go_on_to("Napkin Art", tv, phones)
    tv.sees("Tonight, after 1 game")
    earned.append(evening_points(play_napkin_art(tv, phones)))

    del phones[UNLUCKY]
    go_on_to("Drink Exchange", tv, phones)
    assert tv.page.locator(".big-code").inner_text() == code
    phones[UNLUCKY] = seat_back(device(), code, ada)
    tv.sees("Tonight, after 2 games")
    tv.check("tv-between")
    bo.check("between")
    earned.append(evening_points(play_drink_exchange(tv, phones)))

    totals = {name: sum(points[name] for points in earned) for name in NAMES}
    phones[UNLUCKY].skip_reveal("Closing time")
    for screen in tv, phones[UNLUCKY]:
        screen.sees("Tonight, after 3 games")
        rows = screen.page.locator(".tonight li").all()
        shown = {
            row.locator("bdi").text_content(): row.locator("strong").text_content() for row in rows
        }
        assert shown == {name: f"{n} point" + "s" * (n != 1) for name, n in totals.items()}
    tv.sees("Best trade")
    tv.check("tv-last-closing")
    save_a_picture(phones[UNLUCKY])
    assert {*tv.page.evaluate("[...heard]")} >= {"sine", "triangle", "sawtooth"}
    assert {*bo.page.evaluate("[...heard]")} & {"buzz", "sawtooth"} == {"buzz"}
    assert [len(phones[name].asked("/seats")) for name in (ADA, BO, CHRIS)] == [1] * 3


def evening_points(scores):
    """3, 2 and 1 for the best, and none for the last."""
    best_first = sorted({*scores.values()}, reverse=True)
    points = dict(zip(best_first[:-1] or best_first, (3, 2, 1), strict=False))
    return {name: points.get(score, 0) for name, score in scores.items()}


def open_the_room(tv, phones):
    tv.go("/").pick_game("Pub Quiz")
    tv.check("tv-shelf")
    tv.tap("Host on this TV")
    tv.sees("The first phone in is the host")
    tv.check("tv-empty")
    link = tv.page.url.removesuffix("/tv")
    for (name, phone), face in zip(phones.items(), ("Fox", "Frog", "Panda", "Owl"), strict=True):
        phone.page.goto(link)
        phone.type("Your name", name)
        phone.tap(face)
        phone.check("join") if name == BO else None
        phone.tap("Take a seat")
        tv.sees(re.compile(f"{name}. has joined"))
    return tv.page.locator(".big-code").inner_text()


def start(host, tv):
    ok(host.guest.send(LONG_TIMER))
    host.tap("Start")
    tv.page.locator(".game-opening").wait_for()
    # On a busy machine, it may have ended by itself.
    host.page.wait_for_function("() => !document.querySelector('.lobby-dock')")
    host.page.evaluate("document.querySelector('.ways-on .quiet')?.click()")


def skip_to(phone, selector):
    phone.page.wait_for_function(SKIP_TO, arg=selector)


def go_on_to(game, tv, phones):
    host = phones[ADA]
    for phone in phones.values():
        skip_to(phone, ".closing")
    host.tap("Next game")
    host.check("next-game") if game == "Napkin Art" else None
    host.pick_game(game)
    for screen in tv, *phones.values():
        screen.sees("At the table · 4 of")


def play_the_quiz(tv, phones):
    ada = phones[ADA]
    ada.tap("Your own questions")
    ada.type("Questions, in any language", SHEET)
    ada.sees("Die Frösche")
    ada.check("own-questions")
    ada.tap(re.compile("^(Use 2 questions|Done)$"))
    ada.sees("Your own 2 questions")
    start(ada, tv)
    ada.tap("Menu")
    ada.page.get_by_text("Brisk").click()
    ada.tap("Close")
    for number, (question, picks) in enumerate(PICKS.items()):
        tv.sees(question)
        for phone, pick in zip(phones.values(), picks, strict=True):
            phone.button(pick).wait_for()
            if phone is ada and not number:
                tv.check("tv-quiz")
                ada.check("quiz")
            phone.tap(pick)
    tv.sees(re.compile(f"{BO}.? wins"))
    tv.check("tv-quiz-podium")
    return {ADA: 100, BO: 300, CHRIS: 200, UNLUCKY: 0}


def play_napkin_art(tv, phones):
    """Ada always finds the truth. The others fall for her title, or else find the truth."""
    ada, subjects, scores = phones[ADA], {}, Counter(dict.fromkeys(NAMES, 0))
    start(ada, tv)
    drawings = dict(zip(NAMES, [FISH[4:7], FISH[7:8], FISH[8:], FISH[1:2]], strict=True))
    for name, phone in phones.items():
        sketch(phone, drawings[name], finger=name != BO)
        (own,) = phone.guest.view()["table"]["scene"]["yours"]
        subjects[name] = own["ask"]["about"]["subject"].upper()
        phone.check("evening-pad") if name == ADA else None
        phone.tap("Done")

    artists = [seat["name"] for seat in ada.guest.view()["seats"]]
    dies_at = [name for name in artists if name != UNLUCKY][-1]
    alive = dict(phones)
    for number, artist in enumerate(artists):
        if artist == dies_at:
            # It freezes, and leaves its socket open.
            frozen = phones[UNLUCKY].context.new_cdp_session(alive.pop(UNLUCKY).page)
            frozen.send("Debugger.enable")
            frozen.send("Debugger.pause")
        guessers = {name: phone for name, phone in alive.items() if name != artist}
        for phone in guessers.values():
            skip_to(phone, ".controller input")
        if number == 0:
            tv.sees("Make up a title")
            assert paths(tv) == drawings[artist]
            tv.check("tv-drawing")
            ada.tap("Hide the drawing")
            for screen in tv, *phones.values():
                screen.sees("Hidden by the host")
                assert paths(screen) == ()
        for name, phone in guessers.items():
            assert paths(phone) == (drawings[artist] if number else ())
            phone.type("Your answer", f"a fib of {name}")
            phone.tap("Send")
        if artist == dies_at:
            tv.sees("is out of reach")
        for name, phone in guessers.items():
            fooled = name != ADA and ADA in guessers
            phone.tap(f"A FIB OF {ADA.upper()}" if fooled else subjects[artist])
            scores += {ADA: 1} if fooled else {name: 2, artist: 2}

    skip_to(ada, ".closing")
    view = ada.guest.view()
    tally = {view["seats"][seat]["name"]: int(n) for seat, n in view["table"]["scene"]["tally"]}
    assert tally == {name: scores[name] for name in NAMES}
    assert (view["speed"], view["host_away"]) == ("brisk", False)
    phones[UNLUCKY].context.close()
    return tally


def seat_back(phone, code, host):
    phone.go("/").type("Or join with a code", code)
    phone.tap("Join")
    phone.type("Your name", UNLUCKY)
    phone.tap("Take a seat", "Yes, give me my seat back")
    host.tap("Allow")
    phone.sees("At the table · 4 of")
    return phone


def play_drink_exchange(tv, phones):
    start(phones[ADA], tv)
    phones[BO].tap("React", "Cheers")
    expect(tv.page.locator(".shower > span")).to_contain_text(BO)
    phones[BO].check("reactions")
    phones[BO].tap("Close")
    tv.check("tv-exchange")
    guest, give_up = phones[ADA].guest, time.monotonic() + 300
    thumbs = [Thumb(phone) for phone in phones.values()]
    while (view := guest.view())["phase"] != "over":
        assert time.monotonic() < give_up
        if not [thumb for thumb in thumbs if thumb.tap()]:
            time.sleep(0.1)
    assert not [one for one in view["table"]["history"] if one["autopilot"]]
    seats = zip(view["seats"], view["table"]["seats"], strict=True)
    return {player["name"]: seat["worth"] for player, seat in seats}


def save_a_picture(phone):
    phone.check("last-closing")
    phone.tap("Save a picture")
    phone.page.wait_for_function("() => document.querySelector('.picture')?.naturalWidth")
    phone.check("picture")
