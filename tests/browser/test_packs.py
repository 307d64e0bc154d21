from playwright.sync_api import expect

from nightcap_core import find_game
from tests.browser.devices import TRICKY_NAME
from tests.servers import ok

NAME = 'שלום "C:\\new" 🍻'
RULES = [TRICKY_NAME, "Don't '''laugh''' \\o/ # at all."]


def test_a_pack_is_typed_saved_loaded_and_played(device):
    phone = device().go("/")
    page = phone.page
    phone.pick_game("Beer Run")
    phone.type("Your name", "Ada")
    phone.tap("Open a room for friends")
    phone.sees("The crawl · 15 rounds · about")
    phone.tap("Your own cards", "Add a table card")
    phone.type("Title", "x" * 61)
    phone.sees("The title is 1 character over the limit of 60.")
    phone.type("Title", "Stare")
    page.reload()
    phone.tap("Your own cards", "Use this pack")
    phone.sees("Stare\u2069: It needs rules.")
    phone.type("The pack's name", f"\u202b{NAME}\u202c")
    phone.button("Stare").click()
    phone.type("Rules, one a line", "\n\n".join(RULES))
    page.get_by_label("One-vs-one").check()
    page.get_by_label("it is complex").check()
    phone.tap("Done", "Add a drunk card")
    phone.type("Title", "Biscuit")
    phone.type("Text", "Shake\nthe tin.")
    phone.choose("Gamble")
    page.get_by_label("The bank").select_option("-4")
    phone.tap("Delete", "Undo")
    phone.button("Back").click()
    phone.type("Questions, one a line", "snores\nwould win")
    phone.sees("Which of you would win?")
    phone.tap("Done")
    phone.check("pack-form")

    with page.expect_download() as download:
        phone.tap("Save as a file")
    saved = download.value.path()
    pack = find_game("beer-run").read_pack(saved.read_text("utf-8"))
    assert (pack.name, list(pack.card[0].rules)) == (NAME, RULES)
    assert [(one.text, one.coins, one.gamble) for one in pack.drunk] == [("Shake the tin.", -4, 10)]
    assert [one.text for one in pack.question] == ["snores", "would win"]

    phone.tap("Start a new pack", "Delete it, and start anew")
    phone.lacks("Biscuit")
    page.locator("input[type=file]").set_input_files(saved)
    phone.sees("Without complex cards, the pack loses “Stare”.")
    expect(page.get_by_label("The pack's name")).to_have_value(NAME)

    phone.tap("Close", "Other game")
    phone.pick_game("Beer Run Mini")
    phone.sees("10 rounds · about 15")
    ada = phone.guest
    for name in "Bo", "Cy", "Dee":
        ada.invite(name)
    removed = [card.id for card in find_game("beer-run-mini").reference["cards"]]
    options = {"piles": ["free-for-all"], "complex": True, "removed": removed}
    ok(ada.send({"type": "set_options", "options": options}))
    phone.tap("Your own cards", "Use this pack", "Start")
    for rule in RULES:
        phone.sees(rule)
