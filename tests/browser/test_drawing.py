"""The pad, and drawings on every screen."""

import re

import pytest
from playwright.sync_api import expect

from nightcap_core.games.napkin_art.sample import FISH
from tests.browser.devices import PHONE, SIDEWAYS
from tests.browser.script_tables import LONG_NAME, pick, room, say, tv_of, until
from tests.browser.sketching import paths, sketch
from tests.plugins import install, use_site
from tests.servers import Server, eventually, ok

HOUSE = (5, 80, 350, 80, 180, 200, 60, 320, 180, 320, 350, 80, 350), (1, 200, 250)
SUBJECT = "a very old detective following his own footprints round a lighthouse"
PORTRAITS = '''
import nightcap_core as nc


class Portraits(nc.Script):
    """All draw the landlord, and vote for the best."""

    id, title, seats = "portraits", "Portraits", range(3, 9)

    async def play(self, table):
        art = await table.together(p.sketch("Draw the landlord") for p in table.players)
        votes = await table.vote(table.players, "Which is best?", art.values(), own=art)
        for player, drawing in art.items():
            player.score([*votes.values()].count(drawing))
'''


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    install(site, "portraits", PORTRAITS, "Portraits")
    with pytest.MonkeyPatch.context() as patch:
        use_site(patch, site)
        with Server(site / "nights.db") as running:
            yield running


def hand_in(guest, strokes):
    ok(guest.send({"type": "sketch", "strokes": strokes}, guest.prompt()))


def test_eight_draw_and_guess_with_long_words_and_the_host_hides_a_drawing(server, device):
    names = ["Ada", *[f"{n} {LONG_NAME}" for n in range(1, 8)]]
    pack = {"question": [{"text": SUBJECT}]}
    host, *others = room(server, "napkin-art", *names, pack=pack)
    phone, tv = device().sit_as(host), tv_of(device, host)
    tv.page.emulate_media(reduced_motion="no-preference")
    phone.tap("Start")
    phone.sees(SUBJECT)
    sketch(phone, [HOUSE[0], (3, 200, 390, 200, 10)])
    assert phone.page.evaluate("scrollY") == 0
    phone.tap("Undo")
    phone.page.reload()
    sketch(phone, HOUSE[1:], finger=False)
    phone.check("pad")
    for size in PHONE, SIDEWAYS:
        phone.fits("pad", **{f"{size['width']}": size})
        phone.page.set_viewport_size(size)
        for part in phone.page.locator(".drawing-pad"), phone.button("Done"):
            expect(part).to_be_in_viewport(ratio=1)
    phone.page.set_viewport_size(PHONE)
    phone.tap("Done")
    expect(phone.page.locator(".waiting path")).to_have_count(2)
    phone.fits("napkin-handed-in", phone=PHONE)
    tv.lacks("detective")
    for guest in others:
        hand_in(guest, FISH)

    until(tv, "Make up a title")
    assert paths(tv) == HOUSE
    starts = tv.page.locator(".inked").evaluate(
        """svg => [...svg.children].map(path => getComputedStyle(path))
            .map(style => [style.animationDelay, style.animationDuration].map(parseFloat))"""
    )
    assert starts[1][0] == pytest.approx(sum(starts[0]), abs=0.01)
    tv.page.emulate_media(reduced_motion="reduce")
    assert tv.page.locator(".napkin").bounding_box()["height"] > 0.6 * 1080
    lies = [f"Lie {n}: a very old and rather damp wheelbarrow full of eels" for n in range(7)]
    for guest, lie in zip(others, lies, strict=True):
        say(guest, lie)
    until(tv, "LIE 6")
    for at, guest in enumerate(others):
        pick(guest, (lies[0] if at > 1 else SUBJECT).upper())
    until(tv, "Fooled")
    phone.fits("napkin-fooled", phone=PHONE)
    until(tv, "Found by")
    assert paths(tv) == HOUSE

    until(tv, "Make up a title")
    phone.page.reload()
    phone.type("Your answer", "a kipper")
    assert paths(phone) == paths(tv) == FISH
    phone.check("napkin-title")
    phone.tap("Hide the drawing")
    for screen in phone, tv:
        screen.sees("Hidden by the host")
        assert paths(screen) == ()
    tv.fits_a_tv("napkin-hidden")
    phone.tap("Send")
    for at, guest in enumerate(others[1:]):
        say(guest, f"a trout called number {at}")
    expect(phone.page.locator(".options button")).to_have_count(7)
    phone.check("napkin-vote")

    step = host.view()["seq"]
    ok(host.send({"type": "end"}))
    phone.go(f"/n/{host.night}/replay?step={step - 8}&seat=all").sees("Hidden by the host")
    phone.sees(re.compile("Ada.? drew"))
    assert paths(phone) == HOUSE
    phone.check("napkin-replay")


def test_a_shared_device_covers_each_pad_and_a_plug_in_shows_a_gallery(server, device):
    host, bo = room(server, "portraits", "Ada", "Bo")
    ok(host.post("/seats", {"name": "Cy"}), 201)
    phone, tv = device().sit_as(host), tv_of(device, host)
    phone.tap("Start", re.compile("I am .?Ada"))
    sketch(phone, HOUSE)
    phone.tap("Done")
    phone.sees("Everyone else, look away")
    expect(phone.page.locator(".inked")).to_have_count(0)
    phone.tap(re.compile("I am .?Cy"))
    expect(phone.page.locator(".drawing-pad path")).to_have_count(0)
    phone.button("Pass").press("Enter")
    hand_in(bo, FISH)
    until(tv, "Which is best?")
    expect(tv.page.locator(".gallery path")).to_have_count(len(HOUSE + FISH))
    tv.fits_a_tv("gallery")
    phone.page.reload()
    phone.tap(re.compile("I am .?Ada"))
    phone.check("gallery-vote")
    phone.tap("Hide a drawing", "Hide drawing 1")
    expect(tv.page.locator(".gallery path")).to_have_count(len(FISH))
    phone.tap("Drawing 1")
    eventually(lambda: host.view()["table"]["scene"]["yours"][0]["answer"] == 1)
