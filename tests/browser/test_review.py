import hashlib
import json

from playwright.sync_api import expect

from nightcap_replays import open_store
from tests.browser.devices import PHONE, TRICKY_NAME, TVS
from tests.servers import finish, ok


def play_on(phone, rounds):
    """Sits out, through the page, until closing time."""
    for left in reversed(range(rounds)):
        phone.sees("Sit this round out")
        phone.tap("Sit this round out")
        phone.skip_reveal(f"round {9 - left} of 8" if left else "Closing time")


def test_finish_a_night_read_its_review_and_play_on_from_the_costliest_order(device, server):
    (ada,) = server.table(1, name=TRICKY_NAME, homies=["hard", "normal", "easy"], seed="review")
    for units in {"cocktails": 7}, {}, {}, {}, {}, {}:
        ok(ada.order(**units))
    phone = device().sit_as(ada)
    play_on(phone, 2)
    phone.page.get_by_text("The dice were checked").click()
    phone.sees("The seed matches the hash that this device saw during play")
    phone.sees("Its 8 cards and 16 rolls all follow from the seed")
    phone.check("closing-checked")

    phone.tap("Review")
    found = ok(ada.get("/review"))
    total = found["totals"][0]
    phone.sees(total["verdict"])
    phone.sees("Turning point")
    phone.sees("The coach's order adds")
    phone.check("review")
    phone.tap("Play on from the costliest order")
    phone.check("what-if")
    phone.tap("Play on")
    phone.sees("Sit this round out")
    view = phone.guest.view()
    assert (view["table"]["round"], view["yours"]) == (total["costliest_round"], [0])
    assert view["fork_of"]["night"] == ada.night
    play_on(phone, 9 - total["costliest_round"])
    phone.sees("The two endings")
    expect(phone.page.locator(".figures .chosen td").first).to_contain_text(f"{total['worth']}")
    phone.check("two-endings")
    phone.tap("Replay")
    phone.sees("The two endings")
    phone.sees("Private what-if")
    phone.fits("what-if-replay", phone=PHONE, laptop=TVS["laptop"])

    phone.go("/").sees("What if: ")
    expect(phone.page.locator(".record dd").first).to_have_text("1")
    phone.page.locator(".record").scroll_into_view_if_needed()
    phone.check("record")


def test_the_replay_shows_the_coach_and_plays_from_there(device, server):
    ada, bo = server.table(homies=["hard"] * 6)
    finish([ada, bo])
    phone = device().go(f"/n/{ada.night}/review")
    phone.page.get_by_label("Whose play").select_option("7")
    phone.check("review-of-eight")
    phone.button("See the table").nth(4).click()
    phone.sees("Guest 1\u2069 at Midnight")
    phone.sees("Win chances")
    phone.check("replay-with-coach")
    phone.tap("Play from here")
    phone.page.get_by_label("The others").select_option("easy")
    phone.tap("Play on")
    phone.sees("Sit this round out")
    view = phone.guest.view()
    assert (view["table"]["round"], view["yours"], view["seats"][0]["homie"]) == (5, [7], "easy")


def test_the_closing_screen_catches_a_server_that_cheats(device, server):
    (ada,) = server.table(1, homies=["easy"])
    phone = device().sit_as(ada)
    phone.sees("Sit this round out")
    view = finish([ada])
    with open_store(server.db) as store:
        assert store.verify(ada.night).over

    def shown(view):
        frame = json.dumps({"view": view})
        phone.page.route_web_socket("**/socket", lambda socket: socket.send(frame))
        phone.page.reload()

    roll = view["table"]["history"][7]["stages"][-1]["roll"]
    roll["amount"] = roll["amount"] % 3 + 1
    shown(view)
    phone.sees("The rolls do not follow from the seed")
    shown(view | {"seed": "other", "seed_hash": hashlib.sha256(b"other").hexdigest()})
    phone.sees("The seed does not match the hash that this device saw")
    phone.lacks("nobody changed")
