# ruff: noqa: RUF001
import json
import re

from playwright.sync_api import expect

from nightcap_core import find_game
from tests.browser.devices import TRICKY_NAME
from tests.servers import ok

OWN = "Your own questions and cards"
NAME = 'שלום "C:\\new" 🍻'
ASKED = ["Wer von euch schnarcht, und wie?", "wer kocht besser"]
RULES = [TRICKY_NAME, "Don't '''laugh''' \\o/ # at all."]


def test_a_pack_is_typed_saved_loaded_and_played(device):
    phone = device().go("/")
    page = phone.page
    phone.pick_game("Beer Run")
    phone.type("Your name", "Ada")
    phone.tap("Open a room for friends")
    phone.sees("The crawl · 15 rounds · about")
    phone.tap(OWN, "Add a table card")
    phone.type("Title", "x" * 61)
    phone.sees("The title is 1 character over the limit of 60.")
    phone.type("Title", "Stare")
    page.reload()
    phone.tap(OWN, "Use this pack")
    phone.sees("Stare\u2069: It needs rules.")
    phone.tap("Close")
    phone.sees("Your pack lacks a card that is not finished.")
    phone.tap(OWN)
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
    phone.type("Questions, in any language", "\n".join(ASKED))
    phone.sees("2 questions in use.")
    phone.tap("Done")
    phone.check("pack-form")

    with page.expect_download() as download:
        phone.tap("Save as a file")
    saved = download.value.path()
    pack = find_game("beer-run").read_pack(saved.read_text("utf-8"))
    assert (pack.name, list(pack.card[0].rules)) == (NAME, RULES)
    assert [(one.text, one.coins, one.gamble) for one in pack.drunk] == [("Shake the tin.", -4, 10)]
    assert [one.text for one in pack.question] == ASKED

    phone.tap("Start a new pack", "Delete it, and start anew")
    phone.lacks("Biscuit")
    page.locator("input[type=file]").set_input_files(saved)
    phone.sees("Without complex cards, the pack loses “Stare”.")
    expect(page.get_by_label("The pack's name")).to_have_value(NAME)

    phone.tap("Close", "Other game")
    phone.pick_game("Beer Run Mini")
    phone.sees("10 rounds · about 10 min")
    ada = phone.guest
    for name in "Bo", "Cy", "Dee":
        ada.invite(name)
    removed = [card.id for card in find_game("beer-run-mini").reference["cards"]]
    options = {"piles": ["free-for-all"], "complex": True, "removed": removed}
    ok(ada.send({"type": "set_options", "options": options}))
    phone.tap(OWN)
    phone.button("Stare").click()
    phone.type("Rules, one a line", "\n".join([*RULES, "Closing the form is enough."]))
    phone.tap("Close", "Start", "The rules")
    for rule in *RULES, "Closing the form is enough.":
        phone.sees(rule)


SHEET = """Friday
Which street is this pub in?\tHigh Street\tMill Lane\tChurch Road\t2
מהי בירת פרו?\tלימה\tקיטו\tלה פאס\t1
一番高い山はどれですか\t北岳\t槍ヶ岳\t富士山\t3
Who owes a round?\tAda\tBo\tCy\t4"""


def test_a_pasted_sheet_is_previewed_mended_and_played_and_nobody_else_sees_it(device, server):
    ada = server.open(game="pub-quiz")
    bo = ada.invite("Bo")
    phone = device().sit_as(ada)
    page = phone.page
    phone.tap("Your own questions")
    phone.sees("Up to 400 questions.")
    phone.fits("questions-empty")
    phone.type("Questions, in any language", SHEET)
    phone.sees("number the right option?")
    phone.fits("questions-asked")
    phone.tap("Close")
    phone.sees("Your latest questions are not in this game yet.")

    page.reload()
    phone.tap("Your own questions", "Yes, like this")
    phone.sees("3 questions in use, without 1 line to mend.")
    right = [re.compile(one) for one in ("Mill Lane", "לימה", "富士山")]
    expect(page.locator(".own-answers .right")).to_have_text(right)
    expect(page.locator("dialog").get_by_role("combobox", name="Questions")).to_have_value("3")
    phone.check("questions-faulty")
    phone.button("Mend").click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Backspace")
    page.keyboard.type("2")
    phone.tap("Close")
    phone.sees("Your own 4 questions")
    phone.check("questions-lobby")
    assert bo.view()["options"]["rounds"] == 4
    assert "Mill Lane" not in json.dumps(bo.view())
    phone.tap("Start")
    phone.tap("Mill Lane")
    ok(bo.send({"type": "pick", "option": 0}, bo.prompt()))
    phone.sees("לימה")
    asked = page.get_by_text("מהי בירת פרו?").locator("visible=true")
    for one in asked.all():
        expect(one).to_have_css("direction", "rtl")
    assert asked.count()
    phone.fits("questions-right-to-left")


def test_a_party_loads_a_list_in_its_code_page_and_keeps_the_first_releases_draft(device, server):
    phone = device().sit_as(server.open(game="beer-run-party"))
    draft = {"name": "", "card": [], "drunk": [], "questions": {"drunkagories": "a cheese"}}
    phone.page.evaluate("draft => localStorage.setItem('nightcap.pack', draft)", json.dumps(draft))
    phone.tap("Your own questions")
    phone.sees("1 question, as players get")
    expect(phone.page.locator(".own-questions")).to_contain_text("Name a cheese that nobody else")
    saved = "Name a beer that is not Żywiec.\r\nName a town near Łódź.".encode("cp1250")
    file = {"name": "list.txt", "mimeType": "text/plain", "buffer": saved}
    phone.page.locator("input[type=file]").set_input_files(file)
    phone.sees("If a letter looks wrong")
    phone.page.get_by_label("The file's code page").select_option(label="Central European")
    phone.lacks("If a letter looks wrong")
    expect(phone.page.locator(".own-questions")).to_contain_text("Name a town near Łódź.")
    phone.sees("2 questions in use.")
    phone.check("questions-party")
    phone.tap("Undo")
    phone.sees("1 question in use.")
