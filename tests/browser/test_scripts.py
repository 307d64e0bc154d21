"""Games that are scripts, and have no JavaScript of their own."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.devices import TRICKY_NAME
from tests.browser.script_tables import (
    LONG_NAME,
    ask_of,
    fits,
    past_the_reveal,
    pick,
    replay,
    room,
    say,
    tv_of,
    until,
    verify,
)
from tests.plugins import install, use_site
from tests.servers import Server, finish, ok

LONG_QUESTION = ("In the year of the great flood, which long-forgotten thing did the mayor " * 2)[
    :145
]

BROKEN_WORDS = """() => [...document.querySelectorAll(".options bdi")].flatMap(label => {
    const text = [...label.childNodes].find(node => node.data);
    return [...text.data.matchAll(/[\\w']+/g)].filter(({index, 0: word}) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return new Set([...range.getClientRects()].map(box => box.top)).size > 1;
    }).map(([word]) => word);
})"""
SWAPS = '''

class Swaps(nc.Script):
    """Swap a card that nobody has seen, and be the first to slap the pile."""

    id, title, seats, most_options = "swaps", "Swaps", range(2, 6), 36

    async def play(self, table):
        deck = table.deck(list(range(10)) * 4, name="deck")
        discards = table.pile("discards", deck, face_up=True)
        spots = {name: table.hands(deck, 1, name=name, seen_by="nobody", most=1) for name in "ABC"}
        for _ in range(9):
            deck.turn(discards)
        player = table.players[0]
        await player.pick("Watch whom?", player.rivals, columns=4)
        _, rival, spot = await player.pick(
            "Swap which?",
            [(own, rival, spot) for own in spots for rival in player.rivals for spot in spots],
            label=lambda one: nc.sentence("{a} for {who}'s {b}", a=one[0], who=one[1], b=one[2]),
            columns=3,
        )
        spots[spot][rival].turn(discards)
        table.say("{rival} loses a card.", rival=rival)
        (await table.race(table.players, "Slap it!") or player).score(1)
        for one in table.players:
            for hands in spots.values():
                hands[one].reveal()
        table.say("All cards are up.")
'''


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    scripts = (Path(__file__).parents[1] / "core/script/scripts.py").read_text()
    install(site, "scripts_to_test", scripts + SWAPS, "Bluff", "Court", "Tricks", "Swaps")
    with pytest.MonkeyPatch.context() as patch:
        use_site(patch, site)
        with Server(site / "nights.db", "--homie-pace=0") as running:
            yield running


def test_mia_from_the_lobby_to_the_podium_and_its_replay(server, device):
    guests = room(server, "mia", "Ada", TRICKY_NAME)
    phones = [device().sit_as(guest) for guest in guests]
    tv = tv_of(device, guests[0])
    phones[0].page.get_by_label("Lives").select_option("1")
    phones[1].sees("Lives: 1 · Timer: None")
    phones[0].check("script-lobby")
    fits(tv, "script-tv-lobby")
    phones[0].tap("Start")
    tv.sees("'s turn")
    [first] = guests[0].view()["waiting"]
    roller, judge = phones[first], phones[1 - first]
    expect(roller.page.locator(".dock .die")).to_have_count(2)
    expect(roller.page.locator(".options button")).to_have_count(21)
    judge.sees("Waiting for")
    assert judge.page.locator(".die").count() == tv.page.locator(".die").count() == 0
    roller.check("mia-claim")
    roller.tap("65")
    until(tv, "To beat: 65")
    tv.sees("claims 65. Is it true?")
    past_the_reveal(judge, "Is it true?")
    fits(judge, "mia-doubt")
    judge.tap("Roll to beat it")
    past_the_reveal(judge, "What do you claim?")
    options = judge.page.locator(".options button")
    expect(options).to_have_text(["11", "22", "33", "44", "55", "66", "21"])
    judge.tap("66")
    past_the_reveal(roller, "Is it true?")
    roller.tap("Lift the cup")
    until(tv, "loses a life.")
    assert tv.page.locator(".die").count() == 2
    tv.lacks("Closing time")
    fits(roller, "mia-lifted")
    until(tv, "wins!")
    last = guests[0].view()
    past_the_reveal(phones[last["winners"][0]], "You win!")
    phones[last["winners"][0]].check("mia-podium-of-a-player")
    verify(guests[0])

    replay(roller, last["seq"] - 3).sees("claims 65.")
    replay(roller, last["seq"] - 2).sees("On their phones")
    assert roller.page.locator(".die").count() == 2
    roller.check("mia-replay")
    replay(roller, last["seq"] - 2, first).sees("To beat: 65")
    assert roller.page.locator(".die").count() == 0


def test_tall_tales_with_long_lies_of_which_the_host_hides_one(server, device):
    players = 10
    tale = {"text": f"{LONG_QUESTION} ____?", "answer": "A goose"}
    names = ["Ada", *[f"{n} {LONG_NAME}" for n in range(1, players)]]
    host, *others = room(server, "tall-tales", *names, rounds=1, pack={"question": [tale]})
    phone, tv = device().sit_as(host), tv_of(device, host)
    phone.tap("Start")
    phone.type("Your answer", TRICKY_NAME)
    phone.check(f"tales-{players}-typing")
    phone.tap("Send")
    lies = [f"Lie {n}: a very old and rather damp wheelbarrow full of eels" for n in range(9)]
    for guest, lie in zip(others[1:], lies[1:], strict=False):
        say(guest, lie)
    expect(tv.page.locator(".score-sheet .done")).to_have_count(players - 1)
    tv.lacks("wheelbarrow")
    say(others[0], "Something rude")
    until(tv, "SOMETHING RUDE")
    expect(phone.page.locator(".options button")).to_have_count(players)
    phone.lacks(TRICKY_NAME)
    phone.check(f"tales-{players}-voting")
    phone.tap("Hide an answer")
    # The list gives nothing away.
    expect(phone.page.locator("dialog").get_by_text("A GOOSE")).to_be_visible()
    phone.tap("SOMETHING RUDE")
    until(tv, "(hidden)")
    for at, guest in enumerate(others):
        pick(guest, lies[1].upper() if at == 0 else TRICKY_NAME.upper())
    phone.tap("A GOOSE")
    fits(phone, "tales-reveal")
    tv.page.wait_for_selector(".as-entry")
    while not tv.page.locator(".as-entry", has_text=TRICKY_NAME).count():
        tv.page.clock.run_for(500)
    expect(tv.page.locator(".writer bdi")).to_have_text("Ada")
    expect(tv.page.locator(".fooled .person")).to_have_count(players - 2)
    until(tv, re.compile("Ada.? wins!"))
    expect(tv.page.locator(".place-1 strong")).to_have_text(f"{players}")
    verify(host)
    replay(phone, host.view()["seq"] - 1).sees("(hidden)")
    phone.lacks("rude")
    phone.tap("Next step")
    phone.sees(re.compile("Ada.? fooled"))
    phone.check(f"tales-{players}-replay")


def test_a_quiz_in_teams_with_the_hosts_own_questions(server, device, tmp_path):
    guests = room(server, "pub-quiz", "Ada", "Bo", "Cy", LONG_NAME, rounds=2)
    phone, tv = device().sit_as(guests[0]), tv_of(device, guests[0])
    pack = tmp_path / "friday.toml"
    question = (
        'text = "Where are we?"\nanswer = "Mill Lane"\nwrong = ["High Street", "Church Road"]'
    )
    pack.write_text(f'name = "Friday"\n[[question]]\n{question}')
    phone.tap("Your own questions")
    phone.page.get_by_label("Load a file").set_input_files(pack)
    phone.sees("The game asks just these")
    phone.page.locator("dialog").get_by_role("combobox").select_option("2")
    phone.sees("and then 1 of its own")
    phone.tap("Done")
    phone.page.get_by_role("combobox", name="Teams").select_option(label="Pairs")
    phone.tap("Swap Bo", "Swap Cy")
    expect(tv.page.locator(".sides > li").first).to_contain_text(re.compile("Ada.*Cy"))
    phone.lacks("heard")
    phone.check("quiz-lobby")
    fits(tv, "quiz-tv-lobby")
    phone.tap("Start")
    until(tv, "Where are we?")
    phone.check("quiz-question-of-a-player")
    phone.tap("Mill Lane")
    phone.sees("You said: Mill Lane")
    fits(phone, "quiz-answered")
    for guest, answer in zip(guests[1:], ["High Street", "Mill Lane", "Mill Lane"], strict=True):
        pick(guest, answer)
    tv.page.wait_for_selector(".staged")
    expect(tv.page.locator(".score-sheet li > strong")).to_have_text(["0"] * 2)
    until(tv, "take the lead!")
    expect(tv.page.locator(".ranking li > strong")).to_have_text(["100", "50"])
    fits(phone, "quiz-reveal")
    until(tv, "2 of 2")
    # Nobody gains on the other team.
    options = ask_of(guests[0])["values"]
    for guest in guests:
        pick(guest, options[0])
    until(tv, re.compile("Ada.* and .*Cy.* win!"))
    verify(guests[0])
    past_the_reveal(phone, "Closing time")
    phone.tap("Replay")
    expect(phone.page.locator(".chapters button")).to_have_text(["1", "2", "End"])
    phone.tap("2", "Previous step")
    phone.sees("picks “Mill Lane”")
    phone.check("quiz-replay")


def test_a_tv_has_room_for_three_long_winners(server, device):
    question = {"text": "What did he lose?", "answer": "His hat", "wrong": ["His cat"]}
    names = [f"{n} {LONG_NAME}" for n in range(3)]
    guests = room(server, "pub-quiz", *names, rounds=1, pack={"question": [question]})
    tv = tv_of(device, guests[0])
    ok(guests[0].send({"type": "start"}))
    for guest in guests:
        pick(guest, "His hat")
    until(tv, "share the win")
    fits(tv, "quiz-shared-win")


@pytest.mark.slow
def test_a_quiz_for_99(server, device):
    question = {"text": f"{LONG_QUESTION} lose?", "answer": "His hat", "wrong": ["His cat"]}
    [host] = room(server, "pub-quiz", LONG_NAME, rounds=1, pack={"question": [question]})
    for _ in range(98):
        ok(host.send({"type": "add_homie", "level": "easy"}))
    phone, tv = device().sit_as(host), tv_of(device, host)
    ok(host.send({"type": "set_options", "options": {"teams": "four-teams"}}))
    expect(tv.page.locator(".team-badge")).to_have_count(99)
    fits(tv, "crowd-lobby")
    fits(phone, "crowd-lobby")
    ok(host.send({"type": "set_options", "options": {"teams": "alone"}}))
    phone.tap("Start")
    until(tv, "98 of 99 have answered")
    fits(phone, "crowd-question")
    phone.tap("His cat")
    tv.page.wait_for_selector(".staged .count")
    assert sum(map(int, tv.page.locator(".entry .count").all_inner_texts())) == 99
    fits(phone, "crowd-reveal")
    expect(phone.page.locator(".score-sheet .yours")).to_contain_text("Maximiliane")
    until(tv, "players share the win")
    fits(tv, "crowd-podium")


def test_a_race_is_one_button_and_a_shared_device_has_one_for_each(server, device):
    ada, bo = room(server, "bluff", "Ada", "Bo")
    ok(bo.post("/seats", {"name": "Cy"}), 201)
    phone, shared, tv = device().sit_as(ada), device().sit_as(bo), tv_of(device, ada)
    phone.tap("Start", "6")
    expect(shared.page.locator(".buzzers button")).to_have_count(2)
    shared.check("race-shared")
    tv.sees("Doubt it!")
    fits(tv, "race")
    shared.tap(re.compile("Cy.*: Me!"))
    past_the_reveal(shared, "Pass this to")
    assert shared.page.locator(".dock .die").count() == 0
    shared.check("script-cover")
    shared.tap(re.compile("^I am .*Bo"))
    expect(shared.page.locator(".dock .die")).to_have_count(1)
    shared.tap("2")
    expect(phone.page.locator(".buzzer")).to_have_text("Me!")
    phone.check("race-alone")
    buzzer = phone.page.query_selector(".buzzer")
    shared.tap(re.compile("Cy.*: Me!"))
    phone.lacks("Pass")
    # A tap that was on its way when the race closed.
    phone.failing_requests = "409"
    buzzer.evaluate("button => button.click()")
    phone.sees("Too late: someone else was quicker.")
    until(tv, re.compile("Cy.?'s turn"))
    assert finish([ada, bo])["winners"]


def test_many_options_leave_the_table_in_sight_and_a_race_shows_the_move_before_it(server, device):
    guests = room(server, "swaps", "Ada", "Margaret", "Bartholomew", "Di", "Wolkensteinhausen")
    phone, other = (device().sit_as(guest) for guest in guests[:2])
    tv = tv_of(device, guests[0])
    phone.tap("Start")
    phone.sees("Watch whom?")
    assert phone.page.evaluate(BROKEN_WORDS) == []
    fits(phone, "swaps-names")
    phone.tap(re.compile("Di"))
    past_the_reveal(phone, "Swap which?")
    expect(phone.page.locator(".options button")).to_have_count(36)
    assert phone.page.evaluate(BROKEN_WORDS) == []
    last_seat = phone.page.locator(".score-sheet li").last.bounding_box()
    assert last_seat["y"] + last_seat["height"] < phone.page.locator(".dock").bounding_box()["y"]
    phone.check("swaps-options")
    phone.tap(re.compile("^C for .*Margaret.*B$"))
    for screen in other, tv:
        screen.sees("Slap it!")
        screen.sees(re.compile("C for .*Margaret"))
        expect(screen.page.get_by_text("loses a card.")).to_be_in_viewport()
        turned = screen.page.locator(".settled .hand .chip").inner_text()
        expect(screen.page.locator(".on-table .newest .chip")).to_have_text(turned)
        expect(screen.page.locator(".marks .back")).to_have_count(14)
        fits(screen, "swaps-race")
    other.check("swaps-race-of-a-player")
    other.tap("Me!")
    until(tv, "Closing time")
    fits(tv, "swaps-podium")
    past_the_reveal(other, "Closing time")
    expect(other.page.locator(".ended .hand .chip")).to_have_count(14)
    other.check("swaps-podium-of-a-player")
    other.tap("Earlier")
    other.sees("loses a card.")


def test_cards_are_drawn_as_cards_and_played_with_a_tap(server, device):
    ada, _ = room(server, "tricks", "Ada", "Bo")
    phone, tv = device().sit_as(ada), tv_of(device, ada)
    phone.tap("Start")
    cards = phone.page.locator(".options .playing-card")
    expect(cards).to_have_count(5)
    phone.check("tricks-hand")
    played = cards.first.text_content()
    cards.first.click()
    until(tv, re.compile("Bo.?'s turn"))
    expect(tv.page.locator(".playing-card")).to_have_text([played])
    expect(tv.page.locator(".marks")).to_have_text(["4 cards", "5 cards"])
    fits(tv, "tricks-played")


def test_a_minigame_is_answered_in_its_own_picture(server, device):
    ada, *others = room(server, "medusa", "Ada", "Bo", *[f"{n} {LONG_NAME}" for n in range(6)])
    phone, tv = device().sit_as(ada), tv_of(device, ada)
    fits(tv, "medusa-lobby")
    phone.tap("Start")
    phone.page.locator(".touched button", has_text="Bo").click()
    for guest in others:
        pick(guest, {"seat": 0})
    expect(tv.page.locator(".glancing > svg path")).to_have_count(8)
    past_the_reveal(phone, "Whom do you look at?")
    phone.check("medusa-faces")
    phone.tap("Earlier")
    expect(phone.page.locator(".recalled li")).to_have_count(8)
