from playwright.sync_api import expect

from nightcap_replays.log import logfile
from tests.servers import finish


def test_one_device_keeps_the_books(device):
    phone = device().go("/")
    phone.type("Your name", "Ada")
    phone.tap("At a real table", "Player")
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
    phone.tap("Book the orders", "1", "1", "6", "2", "Undo")
    phone.check("books-dice")
    phone.tap("2", "5", "3")
    phone.sees("Beer up 3")
    phone.tap("Book the dice")
    phone.sees("Beer sold out!")
    phone.check("sold-out")
    phone.skip_reveal("Turn up a card")

    # 10 beer ordered at 13: 7 filled and 9 coins left. Then 17 by the keg, and sold out at 20.
    guest = phone.guest
    assert [seat["coins"] for seat in guest.view()["table"]["seats"]] == [9 + 7 * 25, 100]
    finish([guest])
    phone.skip_reveal("typed in at a real table")
    night = logfile.load(guest.get("/log").content).night
    typed = [
        record.events[0].what for record in night.records if record.prompt in ("card-1", "dice-1")
    ]
    assert typed == ["card", "dice"]
    phone.tap("Replay")
    phone.sees("types in the card")


def test_the_rules_and_cards_print_on_two_pages(device):
    phone = device().go("/print")
    expect(phone.page.locator(".cut-outs li")).to_have_count(14)
    phone.check("print")
    assert phone.page.pdf(format="Letter").count(b"/Type /Page\n") == 2
