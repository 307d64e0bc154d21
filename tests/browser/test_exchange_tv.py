"""Drink Exchange on a TV: every act of a round, at each of a TV's sizes."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.devices import TV
from tests.servers import ok

LONG = [f"{n} Maximiliane Wolkenstein-Hohenz" for n in range(8)]
BILLING = "document.querySelector('.billing h2')?.textContent"


def acts(tv):
    """The headlines of one reveal, each while it is up."""
    tv.lacks("Buy or sell?")
    while (headline := tv.page.evaluate(BILLING)) not in ("Buy or sell?", None):
        yield headline
        tv.page.clock.run_for(1950)


@pytest.mark.slow
@pytest.mark.parametrize("names", [["Ada", "Bo", "Cy"], LONG], ids=["three", "full"])
def test_the_reveal_shows_the_rush_on_a_drink_and_nothing_is_cut_off(device, server, names):
    host = server.open(name=names[0], seed="rush", options={"timer": None})
    guests = [host, *map(host.invite, names[1:])]
    ok(host.send({"type": "start"}))
    tv = device(size=TV)
    tv.page.clock.install()
    tv.go(f"/n/{host.night}/tv").sees("Buy or sell?")
    tv.page.clock.pause_at(tv.page.evaluate("Date.now()") / 1000 + 1)
    for seat, guest in enumerate(guests):
        others = dict.fromkeys(("wine", "cocktails", "shots", "soda"), 1) if seat else {}
        ok(guest.order(beer=3 + seat % 2, **others))
    told = []
    for headline in acts(tv):
        if headline not in told[-1:]:
            told.append(headline)
            tv.fits_a_tv(f"exchange-{len(names)}-act-{len(told)}")
    tv.fits_a_tv(f"exchange-{len(names)}-question")
    assert told[0] == "A rush on beer!"
    assert told[1].startswith("That sends beer up")


@pytest.mark.slow
def test_a_homie_gloats_at_the_podium_and_the_log_does_not_hear_of_it(device, server):
    (ada,) = server.table(1, homies=["hard"] * 3, seed="rush")
    while ada.view()["phase"] == "playing":
        ok(ada.order())
    end = ada.view()
    tv = device(size=TV)
    tv.page.clock.install()
    tv.page.clock.pause_at(time.time() + 60)
    tv.go(f"/n/{ada.night}/tv")
    expect(tv.page.locator(".remark bdi")).to_have_text(end["seats"][end["winners"][0]]["name"])
    tv.fits_a_tv("exchange-result")
    assert ada.view()["seq"] == end["seq"]
