import re

from playwright.sync_api import expect

from nightcap_replays.log import logfile
from tests.servers import eventually, ok


def test_one_device_keeps_the_books(device):
    phone = device().go("/")
    phone.type("Your name", "Ada")
    phone.pick_game("Drink Exchange at a real table")
    phone.tap("Play on this device", "Player")
    phone.type("Their name", "Bo")
    phone.tap("Add")
    phone.sees("2 of 8")
    phone.check("books-lobby")
    phone.tap("Start")
    phone.sees("Turn up a card")
    phone.lacks("Market crash")
    phone.check("books-card")
    phone.tap("Rain", "Another card", "Empty keg", "That's the card")
    phone.tap("Max")
    phone.check("books-slip")
    phone.tap("Next", "One more beer", "Next", "Change Bo's order", "One less beer", "Next")
    phone.check("books-review")
    phone.page.reload()
    phone.sees("buy 10 beer")
    phone.tap("Book the orders", "1", "1", "1", "2", "Undo")
    phone.check("books-dice")
    phone.tap("2", "5", "3", "Book the dice")
    phone.skip_reveal("Turn up a card")
    guest = phone.guest
    assert [seat["worth"] for seat in guest.view()["table"]["seats"]] == [9 + 7 * 18, 100]

    # The third die was a 6. The next card is in by the time that someone says so.
    phone.tap("Rain", "That's the card", "Take an entry back")
    phone.check("books-take-back")
    phone.tap(re.compile("^The dice of 8 p.m."), "Take it back")
    phone.tap("Change the amount die of roll 1", "6")
    phone.sees("Beer up 3")
    phone.tap("Book the dice")
    phone.sees("Beer sold out!")
    phone.check("sold-out")
    phone.skip_reveal("Book this and the rest as before")
    # 10 beer ordered at 13: 7 filled and 9 coins left. Then 17 by the keg, and sold out at 20.
    assert [seat["worth"] for seat in guest.view()["table"]["seats"]] == [9 + 7 * 25, 100]

    while (prompt := guest.view()["prompts"][0])["kind"] != "close":
        ok(guest.send({"type": "autopilot"}, prompt["key"]))
    phone.skip_reveal("Are the books right?")
    phone.check("books-close")
    phone.tap("Close the books")
    phone.sees("The autopilot made up the card of 7 rounds and the dice of 7 rounds.")
    night = logfile.load(guest.get("/log").content).night
    typed = [
        record.events[0].what for record in night.records if record.prompt in ("card-1", "dice-1")
    ]
    assert typed == ["card", "dice"]
    phone.tap("Replay", "Next step")
    phone.sees("types in the card")


def test_the_entries_after_an_older_die_are_booked_again_with_one_tap(device, server):
    (ada,) = server.table(1, game="drink-exchange-table", homies=["easy"])
    for event in "rain", "dj", "football":
        ok(ada.send({"type": "card", "event": event}, ada.prompt()))
        ok(ada.order(wine=1))
        ok(ada.send({"type": "dice", "first": [2, 1, 1], "second": [5, 3, 2]}, ada.prompt()))

    def booked():
        return [
            (one["event"], one["orders"][0], [part["roll"] for part in one["stages"][-2:]])
            for one in ada.view()["table"]["history"]
        ]

    expected = booked()
    expected[0][2][0]["drink"] = "beer"
    phone = device().sit_as(ada)
    phone.tap("Take an entry back", re.compile("^The dice of 8 p.m."), "Take it back")
    phone.tap("Change the drink die of roll 1", "1")
    phone.check("books-changed-die")
    phone.tap("Book the dice")
    phone.skip_reveal("That's the card")
    phone.check("books-again")
    phone.tap("Book this and the rest as before")
    eventually(lambda: booked() == expected)


def test_the_rules_cards_and_prices_print_on_three_pages(device):
    phone = device().go("/print")
    expect(phone.page.locator(".cut-outs li")).to_have_count(14)
    phone.check("print")
    assert phone.page.pdf(format="Letter").count(b"/Type /Page\n") == 3


def test_a_purchase_can_be_typed_before_the_sale_that_pays_for_it(device, server):
    ada, bo = server.table(game="drink-exchange-table")
    ok(ada.send({"type": "card", "event": "police_check"}, ada.prompt()))
    ok(ada.order(soda=7)), ok(bo.order())
    ok(ada.send({"type": "dice", "first": [2, 5, 1], "second": [2, 5, 1]}, ada.prompt()))
    ok(ada.send({"type": "card", "event": "rain"}, ada.prompt()))
    phone = device().sit_as(ada)
    phone.page.get_by_role("spinbutton").fill("6")
    phone.sees("short. Is there a sale too?")
    phone.button("Next").click(force=True)
    phone.sees("can't pay for that")
    phone.choose("Soda")
    phone.tap("Sell all", "Next")
    phone.sees("sell 7 soda; buy 6 beer")
