import re

from playwright.sync_api import expect

from tests.servers import eventually, ok


def test_the_first_load_is_small_and_one_tap_starts_a_night(device):
    phone = device(motion="no-preference").go("/")
    phone.sees("Surprise us")
    phone.page.wait_for_load_state("networkidle")
    sizes = phone.page.evaluate("performance.getEntries().map(one => one.decodedBodySize ?? 0)")
    assert 50_000 < sum(sizes) < 300_000
    pictures = phone.page.evaluate("[...document.images].map(one => one.naturalWidth)")
    assert len(pictures) > 30
    assert all(pictures)
    print(f" the first load has {sum(sizes)} bytes")
    phone.check("home")
    phone.tap("Level")
    phone.sees("Steady")
    phone.page.get_by_role("radio", name="Hard").check()
    phone.tap("Play the Homies")
    phone.sees("Sit this round out")
    assert [seat["homie"] for seat in phone.guest.view()["seats"]] == [None, *["hard"] * 3]


def test_the_form_cannot_build_an_illegal_order(device, server):
    (ada,) = server.table(1, homies=["easy"], seed="practice-96164")
    ok(ada.order(beer=5))
    table = ada.view()["table"]
    coins, prices = table["seats"][0]["coins"], table["prices"]
    phone = device().sit_as(ada)
    amount = phone.page.get_by_role("spinbutton")
    for typed, kept in ("-99", -5), ("2.7", 2), ("1e9", coins // prices["beer"]):
        amount.fill(typed)
        expect(amount).to_have_value(str(kept))
    phone.tap("Sell all")
    phone.choose("Soda")
    phone.tap("Max")
    sodas = (coins + 5 * prices["beer"]) // prices["soda"]
    phone.sees(f"Buy {sodas}")
    # The sale pays for the soda, so it cannot be taken back.
    phone.choose("Beer")
    phone.button("One more beer").click(force=True)
    phone.sees("Not enough coins")
    phone.tap("Place order")
    eventually(lambda: ada.view()["table"]["round"] == 3)
    assert ada.view()["table"]["history"][1]["orders"][0] == {"beer": -5, "soda": sodas}


def test_practice_teaches_buying_the_tip_and_selling(device):
    phone = device(motion="no-preference").go("/")
    phone.tap("Practice")
    phone.sees("Football will lift beer")
    phone.sees("Football on TV")
    phone.tap(*["One more beer"] * 3)
    phone.sees("Rain is next")
    phone.check("practice")
    phone.choose("Wine")
    phone.tap("One more wine", "Place order")
    beats = ["The orders are in", "You bought 3 beer", "Beer 1", "Dice: soda down 1"]
    for number, said in enumerate([*beats, "pays its holder 3 coins"]):
        expect(phone.page.locator(".beat")).to_contain_text(said)
        if number == len(beats):
            phone.sees("Your worth +9")
        phone.page.wait_for_timeout(300)
        phone.check(f"reveal-{number}") if number in (0, 1, 4) else None
        phone.tap("Next")
    phone.sees("Your tip came true")
    phone.tap("Sell all", "Place order", "Skip")
    phone.sees("That's the game")
    phone.check("practice-done")
    guest = phone.guest
    assert guest.view()["table"]["seats"][0]["worth"] > 100
    phone.tap("I'm ready")
    phone.sees("Play the Homies")
    assert guest.view()["phase"] == "over"


def test_how_it_works(device):
    phone = device().go("/")
    phone.tap("How it works")
    for number in range(1, 6):
        phone.sees(f"{number} of 5")
        (phone.check if number in (2, 5) else phone.fits)(f"howto-{number}")
        phone.tap("Next" if number < 5 else "Got it")
    expect(phone.button("How it works")).to_be_focused()


def test_a_whole_night_by_keyboard_alone(device):
    phone = device().go("/")
    keyboard, focus = phone.page.keyboard, phone.page.locator(":focus")

    def press(name):
        for _ in range(20):
            if focus.count() and re.search(name, focus.text_content()):
                return keyboard.press("Enter")
            keyboard.press("Tab")
        raise AssertionError(f"Tab never reached {name}")

    phone.sees("Play the Homies")
    press("Play the Homies")
    for _ in range(8):
        expect(phone.page.get_by_role("radio", name="Beer")).to_be_focused()
        keyboard.press("ArrowRight")
        press("Max")
        press("Place order|Sit this")
        expect(phone.button("Skip")).to_be_focused()
        assert phone.page.evaluate("document.getAnimations().length") == 0
        keyboard.press("Enter")
    phone.sees("Closing time")
    assert phone.guest.view()["table"]["history"][0]["orders"][0] == {"wine": 10}
    press("Replay")
    phone.sees("Step 3 of")
