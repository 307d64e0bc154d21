"""A group and a history outlast a browser's storage, the server's address and the server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE, TRICKY_NAME, TV
from tests.browser.script_tables import pick
from tests.servers import Guest, Server, auth, ok

CLUB, ERASED = f"Thursdays {TRICKY_NAME}", "Zebedee"
QUESTIONS = [{"text": f"Is it {n}?", "answer": "Yes", "wrong": ["No"]} for n in range(4)]
QUIZ = {"game": "pub-quiz", "options": {"rounds": 2, "pack": {"question": QUESTIONS}}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "nights.db", "--no-rate-limit") as running:
        yield running


def play(host, *best_first):
    """The last question counts double, so these answers give up to four different places."""
    ok(host.send({"type": "start"}))
    for answers in ("Yes", "No", "Yes", "No"), ("Yes", "Yes", "No", "No"):
        for guest, answer in zip(best_first, answers, strict=False):
            pick(guest, answer)
    assert host.view()["phase"] == "over"


def again(host, *others):
    night = ok(host.send({"type": "rematch", **QUIZ}))["rematch"]
    return [Guest(host.server, {"night": night, "token": one.token}) for one in (host, *others)]


def table_of(device):
    """The season's rows, as place, name, games, wins and points."""
    rows = device.page.locator(".season tbody tr")
    expect(rows.first).to_be_visible()
    return [" ".join(text.split()) for text in rows.evaluate_all(CELLS)]


CELLS = """rows => rows.map(row =>
    [...row.cells].map(cell => (cell.querySelector("bdi") ?? cell).textContent).join(" "))"""


def letters(device):
    return device.page.locator(".keepsake .letters").inner_text()


def tap_name(device, name):
    device.page.locator(".name-plates").get_by_role("button", name=name, exact=True).click()


def enter(device, code):
    device.go("/").type("Or join with a code", code)
    device.tap("Join")


def test_a_group_comes_back(device, server):
    ada = server.open(**QUIZ)
    bo, cy, zeb = (ada.invite(name) for name in ("Bo", "Cy", ERASED))
    play(ada, bo, ada, zeb, cy)
    host = device().sit_as(ada)
    host.tap("Make this a group")
    host.type("The group's name", CLUB)
    host.tap("Make the group")
    code = letters(host)
    host.tap("Next: your recovery key")
    with host.page.expect_download() as saved:
        host.tap("Save a file")
    host.tap("I have kept it")
    ada, bo, cy, zeb = again(ada, bo, cy, zeb)
    play(ada, bo, cy, ada, zeb)
    host.go("/").tap(re.compile("Thursdays"))
    season = ["1 Bo 2 2 6", "2 Ada 2 0 3", "3 Cy 2 0 2", f"4 {ERASED} 2 0 1"]
    assert table_of(host) == season
    host.page.evaluate("localStorage.clear()")
    host.go("/health")

    server.stop()
    server.start()
    phone, tv = device(host="127.0.0.1"), device(host="localhost", size=TV)
    enter(phone, code.lower())
    assert table_of(phone) == season
    phone.check("group")
    tap_name(phone, "Bo")
    phone.sees("That's you.")
    rivals = phone.page.locator(".rivals strong")
    expect(rivals).to_have_text(["2\N{EN DASH}0"] * 3)
    expect(phone.button("Review of Pub Quiz")).to_have_count(2)
    phone.check("group-member")

    tv.go(f"/g/{code.replace(' ', '')}/tv")
    assert table_of(tv) == season
    tv.fits_a_tv("group-tv")
    tv.tap("Start a new evening")
    tv.pick_game("Pub Quiz")
    expect(tv.page.locator(".plaque")).to_contain_text(re.compile("champion, with 6 points.Bo"))
    tv.fits_a_tv("group-lobby")
    room = tv.guest.spectator
    phone.tap(re.compile("Thursdays"), "Join tonight's room")
    phone.sees("Tap your name")
    phone.check("group-join")
    tap_name(phone, "Bo")
    phone.sees("Honours board")
    bo = phone.guest
    ok(bo.send({"type": "set_options", "options": QUIZ["options"]}))

    # A name that has a seat only leads to asking for it.
    enter(host, code)
    host.tap("Join tonight's room")
    tap_name(host, "Bo")
    host.sees("has a seat here already")
    assert host.guest.token is None
    assert [one["name"] for one in room.view()["seats"]] == ["Bo"]
    cy, other = room.invite("cy"), room.invite("Addy")
    tv.go("/health"), phone.go("/health")
    play(bo, cy, other, bo)

    enter(host, code)
    host.tap("Menu")
    host.lacks("For the host")
    host.tap(re.compile("I am the host"))
    host.page.get_by_label("load the file").set_input_files(saved.value.path())
    host.sees("This device now hosts")
    host.tap("Menu", re.compile("^Members"), "Addy", re.compile("^Merge"), "Ada", "Merge them")
    host.sees("Also plays as")
    host.tap(re.compile("Thursdays"))
    assert table_of(host) == ["1 Bo 3 2 6", "2 Cy 3 1 5", "3 Ada 3 0 5", f"4 {ERASED} 2 0 1"]
    host.tap("Menu", re.compile("^Start a new season"), "Start it")
    host.sees("The board is waiting")
    expect(host.page.locator(".honour-roll").last).to_contain_text(re.compile("Season 1.*Bo"))

    host.tap("Menu", re.compile("^Members"), ERASED, re.compile("^Erase"), "Go on")
    host.tap("Erase for good")
    host.sees("has been erased")
    host.page.get_by_label("Show the table of").select_option("1")
    assert [row.split()[1] for row in table_of(host)] == ["Bo", "Cy", "Ada"]
    assert ERASED not in host.page.content()
    host.tap("Ada")
    host.sees("Head to head")
    assert ERASED not in host.page.content()
    for page in "", "/replay", "/review", "/recap":
        host.go(f"/n/{ada.night}{page}").sees("Cy")
        assert ERASED not in host.page.content()


def test_a_tv_and_a_latecomer_follow_a_group_and_its_host_then_winds_it_up(device, server):
    ada = server.open(**QUIZ)
    bo, body = ada.invite("Bo"), {"night": ada.night, "name": CLUB}
    made = ok(server.http.post("/v1/groups", json=body, headers=auth(ada.token)), 201)
    host, tv = device().sit_as(ada), device(size=TV).go(f"/n/{ada.night}/tv")
    host.sees("Honours board"), tv.sees("Thursdays")
    invitation, first = host.copied("Copy link"), ada.night
    host.go("/health"), tv.go("/health")
    play(ada, ada, bo)
    ada, bo = again(ada, bo)
    ok(ada.send({"type": "start"}))
    tv.go(f"/n/{first}/tv").page.wait_for_url(f"**/n/{ada.night}/tv")
    tv.page.evaluate("localStorage.clear()")
    tv.go(f"/n/{first}").sees("Thursdays")
    assert ada.night not in tv.page.content()
    tv.go("/health").page.goto(invitation)
    tv.page.wait_for_url(f"**/n/{ada.night}")
    tv.go("/health")

    host.go(f"/g/{made['code']}").tap("Menu", re.compile("^Members"), "Bo", re.compile("^Rename"))
    host.type("The new name", TRICKY_NAME)
    host.fits("group-rename", phone=PHONE)
    host.tap("Rename")
    expect(host.page.locator(".season tbody tr").last).to_contain_text(TRICKY_NAME)
    host.tap("Menu", re.compile("^Recovery key"), "Make it")
    key = letters(host)
    host.fits("group-new-key", phone=PHONE)
    used = [server.http.post("/v1/group-keys", json={"key": one}) for one in (made["key"], key)]
    assert [one.status_code for one in used] == [404, 200]
    host.tap("I have kept it", "Menu", "Change its code", "Change it")
    host.page.wait_for_url(lambda url: made["code"] not in url)
    assert server.http.get(f"/v1/groups/{made['code']}").status_code == 404
    code = host.page.url.split("/")[-1]
    host.tap("Menu", re.compile("^Recovery key"))
    assert letters(host) == key
    host.tap("I have kept it")
    host.fits("group-new-code", phone=PHONE)
    host.tap("Menu", "Delete the group")
    host.fits("group-delete", phone=PHONE)
    host.tap("Go on")
    host.fits("group-delete-again", phone=PHONE)
    host.tap("Delete for good")
    host.sees("Or join with a code")
    host.lacks("Thursdays")
    assert server.http.get(f"/v1/groups/{code}").status_code == 404


def test_a_groups_pack_is_written_on_its_page_and_played_in_a_lobby(device, server):
    ada = server.open(game="pub-quiz")
    body = {"night": ada.night, "name": "Quizzers"}
    ok(server.http.post("/v1/groups", json=body, headers=auth(ada.token)), 201)
    host = device().sit_as(ada)
    host.tap("Honours board", "Add a pack")
    host.type("The pack's name", "Our street")
    host.page.get_by_label("For the game").select_option("pub-quiz")
    host.tap("Next")
    host.type("Questions, in any language", "Where are we? - Mill Lane - High Street - Church Road")
    host.sees("1 question saved.")
    host.tap("Done", re.compile("Our street"))
    expect(host.page.locator("dialog .right")).to_contain_text("Mill Lane")
    host.tap("Close", "Join tonight's room", "Group's packs", re.compile("Our street"))
    host.sees("is in this game")
    assert ada.view()["options"]["rounds"] == 1
    ada.invite("Bo")
    host.tap("Start")
    host.sees("Where are we?")
    host.tap("Menu", "The group", re.compile("Our street"), "Remove", "Remove it")
    host.lacks("Our street")


def test_a_history_is_added_to_that_of_another_browser_at_another_address(device, server):
    old, new = server.open(**QUIZ), server.open("Ada again", **QUIZ)
    play(old, old, old.invite("Bo"))
    play(new, new.invite("Cy"), new)
    first = device().sit_as(old).go("/")
    first.tap("Keep your nights")
    link, code = first.copied("Copy link"), letters(first)
    first.check("history-code")

    second = device(host="127.0.0.1").sit_as(new)
    enter(second, code)
    second.tap("Add my nights")
    results = [re.compile("Cy.* won"), "You won"]
    expect(second.page.locator(".past strong")).to_have_text(results)
    assert second.page.evaluate("localStorage['nightcap.token']") == new.token

    first.page.evaluate("localStorage.clear()")
    first.go("/health").page.goto(link)
    first.tap("Add my nights")
    expect(first.page.locator(".past strong")).to_have_text(results)
    assert "history" not in first.page.url

    second.tap("Keep your nights")
    second.check("history-shared")
    second.tap("Make a new code")
    second.tap("Yes, do that")
    expect(second.page.get_by_role("button", name="Stop sharing")).to_be_visible()
    assert letters(second) != code
