"""The finale on a TV and on phones, and the recap that is saved from it."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from nightcap_api.runtime.access.guests import Guest as Token
from tests.browser.devices import TRICKY_NAME, TV
from tests.servers import eventually, ok
from tests.tables import evening, seated_at

NAMES = (
    TRICKY_NAME,
    "</style><script>alert(2)</script>",
    '"><link rel=stylesheet href=/x>',
    "W" * 64,
)
LIE = "fib {} {} </svg></title><img src=/y onerror=alert(3)> <style>*{{background:url(/z)}}</style>"
# However busy the machine is, only the host moves the finale on.
SLIDES_STAY = """{
    const set = setTimeout;
    window.setTimeout = (call, ms) => set(call, ms > 2500 && ms <= 10000 ? 1e6 : ms);
}"""


@pytest.fixture
def guests(server):
    tokens, numbers = [Token.new() for _ in NAMES], count()
    nights = evening(
        [
            ("tall-tales", {"rounds": 2}),
            ("napkin-art", {"pack": {"question": [{"text": f"zebra {n}"} for n in range(4)]}}),
        ],
        NAMES,
        [one.id for one in tokens],
        lie=lambda seat: LIE.format(seat, next(numbers)),
        # The truth, wherever the second player has drawn and so has no lie.
        dupes_pick=lambda label: label.startswith(("FIB 1 ", "ZEBRA")),
    )
    guests = seated_at(server, nights, tokens)
    eventually(lambda: not ok(guests[0].get("/recap"))["pending"])
    return guests


def test_an_evening_ends_on_every_screen_and_its_recap_is_saved(device, guests, tmp_path):
    ada, bo, *_ = guests
    recap = ok(ada.get("/recap"))
    host, guest, tv = device(), device().sit_as(bo), device(size=TV)
    for one in host, tv:
        one.context.add_init_script(SLIDES_STAY)
    host.sit_as(ada), tv.go(f"/n/{ada.night}/tv").sees("Closing time")
    guest.sees("Save a picture")
    guest.lacks("End the evening")
    host.tap("End the evening")
    for one in host, tv:
        expect(one.page.locator("main.finale")).to_be_visible()

    def show(slide, text):
        ok(ada.post("/finale", {"on": True, "slide": slide}))
        tv.sees(text)
        tv.fits_a_tv(f"finale-{slide}")

    show("game-0", "What turned it")
    show("award-0", recap["awards"][0]["evidence"])
    show("drawing-0", "The best drawing")
    hidden = recap["answers"][0]["exhibit"]["text"]
    show("answer-0", hidden)
    host.tap("Hide this on every screen")
    tv.sees(recap["answers"][1]["exhibit"]["text"])
    tv.lacks(hidden)

    show("champion", "is the champion")
    guest.page.reload()
    guest.sees("is the champion")
    guest.check("finale-guest")
    guest.tap("The recap")
    guest.sees("The best drawings")
    guest.lacks("Hide this")
    guest.check("recap")
    with guest.page.expect_download() as download:
        guest.tap("Save as a file")
    download.value.save_as(file := tmp_path / "recap.html")
    guest.tap("Save a picture")
    expect(guest.page.locator("img.picture")).to_have_js_property("naturalWidth", 1080)

    host.tap("One more game")
    host.sees("Rematch")
    tv.lacks("is the champion")
    for one in host, guest, tv:
        one.page.goto("about:blank")

    text = file.read_text()
    assert hidden.split("<")[0] not in text.upper()
    secrets = [*(one["night"] for one in recap["games"]), ada.token, bo.token, ada.view()["seed"]]
    assert not [one for one in secrets if one in text]
    # The policy is a second guard, so the file must be harmless without it too.
    bare, policies = re.subn(r'<meta http-equiv="Content-Security-Policy"[^>]*>', "", text)
    assert policies == 1
    (tmp_path / "bare.html").write_text(bare)
    for saved in file, tmp_path / "bare.html":
        reader = device()
        reader.origin = "file://"
        reader.page.goto(saved.as_uri(), wait_until="load")
        reader.sees(TRICKY_NAME)
        reader.sees(recap["answers"][1]["exhibit"]["text"])
        assert [request.url for request in reader.requests] == [saved.as_uri()]
        live = "script, img, link, a, iframe, object, form, body style, [onerror], [src], [href]"
        assert reader.page.locator(live).count() == 0
        assert reader.page.locator(".chances .band").count() == 8
        expect(reader.page.locator(".napkin").first).to_have_css(
            "background-color", "rgb(253, 247, 234)"
        )
