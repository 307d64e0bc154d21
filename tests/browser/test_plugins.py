import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from liars_dice import LiarsDice
from tests.browser.devices import TRICKY_NAME, TV
from tests.plugins import install, install_liars_dice, use_site
from tests.policies import masked_policy
from tests.servers import Server, finish, ok

MANUAL = Path(__file__).parents[2] / "docs/authors/screens.md"
SCREENS = {
    "styled/index.js": re.search(r"```js\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1],
    "styled/style.css": ".cup { color: rgb(255, 200, 0); }",
    "unloadable/index.js": "export default {",
    "throwing/index.js": "export default { play: () => ({ render: () => null.table }) };",
}
UNHURRIED = {"timer": 600}
GAMES = "LongExchange", "RedealtExchange", "Styled", "Unloadable", "Throwing", "Toasts"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    install_liars_dice(site)
    voting = (Path(__file__).parents[1] / "voting.py").read_text()
    install(site, "voting", voting, "Scapegoat", "OpenScapegoat")
    install(site, "more_games", Path(__file__).with_name("games_to_test.py").read_text(), *GAMES)
    for name, text in SCREENS.items():
        (site / "screens" / name).parent.mkdir(parents=True, exist_ok=True)
        (site / "screens" / name).write_text(text)
    return site


@pytest.fixture
def server(site, tmp_path, monkeypatch):
    use_site(monkeypatch, site)
    policy = tmp_path / "policy.safetensors"
    policy.write_bytes(masked_policy(LiarsDice()).to_bytes())
    with Server(tmp_path / "nights.db", f"--homie=mine={policy}", "--homie-pace=0.02") as running:
        yield running


def bid(phone, count, face):
    phone.page.get_by_label("Count").select_option(str(count))
    phone.choose(str(face))
    phone.tap(f"Bid: count {count}, face {face}")


def test_liars_dice_from_the_home_page_to_the_podium_and_its_replay(device):
    phone = device().go("/")
    page = phone.page
    phone.pick_game("Liar's Dice")
    phone.sees("Bid on dice that you can't see")
    phone.check("home-with-plug-ins")
    phone.tap("How it works")
    phone.sees("Everyone shakes 5 dice")
    phone.check("plain-rules")
    phone.tap("Close")
    phone.type("Your name", "Ada")
    phone.tap("Open a room for friends")
    for level in "Normal", "Normal", "Mine":
        phone.tap("Homie", re.compile(f"^{level}"))
    phone.tap("House rules")
    phone.type("Seconds for a turn", "300")
    phone.check("plain-options")
    phone.tap("Save")
    phone.sees("Seconds for a turn: 300")
    phone.check("plain-lobby")
    phone.tap("Start")

    ada = phone.guest
    phone.sees("Your turn")
    dice = ada.view()["table"]["seats"][0]["dice"]
    expect(page.locator(".plain-seats li")).to_have_text([str(pips) for pips in dice])
    phone.tap("Bid")
    phone.sees("Pick “Count” first.")
    bid(phone, 20, 4)
    phone.sees("Last challenge")
    expect(page.locator(".plain-moves li").first).to_contain_text("bids 20 × 4")  # noqa: RUF001
    challenge = ada.view()["table"]["last_challenge"]
    assert (challenge["bid"]["count"], challenge["bid"]["face"]) == (20, 4)
    phone.tap("Let a Homie answer")
    phone.check("plain-play")
    tv = device(size=TV).go(f"/n/{ada.night}/tv")
    tv.sees("Waiting for")
    tv.lacks(re.compile("^Dice$"))
    tv.check("plain-tv")
    phone.tap("Menu")
    phone.sees("Seconds for a turn: 300")
    phone.lacks("House rules")
    phone.tap("Pause")
    tv.sees("The host has paused")
    phone.lacks("Let a Homie answer")
    phone.tap("Resume")
    phone.sees("Let a Homie answer")

    view = finish([ada])
    assert view["seats"][3]["homie"] == "mine"
    winner = view["seats"][view["winners"][0]]["name"]
    for screen, name in (phone, "plain-closing"), (tv, "plain-closing-tv"):
        expect(screen.page.locator(".podium")).to_contain_text(winner)
        screen.check(name)
    phone.tap("Replay", "Next step")
    phone.sees("Ada\u2069 bids 20 × 4.")  # noqa: RUF001
    expect(page.locator(".plain-step li").first).to_have_text("BidCount20Face4")
    phone.tap("Next step")
    phone.sees("Revealed")
    phone.lacks("Deadlines")
    phone.check("plain-replay")
    page.get_by_label("Seen by").select_option(label="A spectator")
    phone.lacks("Cups")
    page.go_back()
    phone.tap("Next game", "Rematch")
    tv.sees("At the table · 4 of 6")


def test_a_tv_can_be_read_at_the_largest_table_of_liars_dice(device, server):
    ada = server.open(
        game="liars-dice", name="Maximiliane Wolkenstein", seed="six", options=UNHURRIED
    )
    guests = [ada, *(ada.invite(f"Wilhelmina Mummenhoff {number}") for number in range(5))]
    ok(ada.send({"type": "start"}))
    bid = {"type": "bid", "count": 20, "face": 4}
    for command in bid, {"type": "challenge"}, bid, bid | {"count": 21}:
        guest = guests[ada.view()["waiting"][0]]
        ok(guest.send(command, guest.prompt()))
    tv = device(size=TV).go(f"/n/{ada.night}/tv")
    expect(tv.page.get_by_text("bids 21")).to_be_visible()
    expect(tv.page.get_by_text("bids 20").last).to_be_hidden()
    tv.fits_a_tv("plain-largest")
    finish(guests)
    expect(tv.page.locator(".podium")).to_be_visible()
    tv.fits_a_tv("plain-largest-closing")


def test_a_voting_game_is_played_with_faces_and_its_result_is_in_sight(device, server):
    ada, bo = server.table(
        game="scapegoat", name=TRICKY_NAME, homies=["calm"] * 6, options=UNHURRIED
    )
    phone, tv = device().sit_as(ada), device(size=TV).go(f"/n/{ada.night}/tv")
    phone.tap("Hid the darts")
    tv.sees("says that someone hid the darts")
    ok(bo.send({"type": "object"}, f"race-0-{bo.seat}"))
    votes = phone.page.get_by_role("group", name="Vote").get_by_role("button")
    expect(votes).to_have_count(7)
    expect(votes.locator(".avatar")).to_have_count(7)
    expect(phone.page.locator("select, input:checked")).to_have_count(0)
    phone.check("vote")
    phone.tap("Guest 1")
    tv.sees("answered")
    tv.lacks("For player")
    ok(bo.send({"type": "abstain"}, f"vote-0-{bo.seat}"))
    for screen in phone, tv:
        ballots = screen.page.locator(".plain-grid", has_text="For player").locator("tbody tr")
        expect(ballots).to_have_count(8)
        expect(ballots.first).to_contain_text("Guest 1")
        expect(screen.page.locator(".plain-grid ~ details, details .plain-grid")).to_have_count(0)
    expect(ballots.last).to_be_in_viewport(ratio=0.99)
    phone.check("verdict")
    tv.check("verdict-tv")
    finish([ada, bo])
    records = [json.loads(line) for line in ada.get("/log").text.splitlines()[1:]]
    charge = next(one for one in records if one["prompt"] == "charge-0")
    # The page has said that it is a screen, so no Homie answered in the same instant.
    assert min(one["at"] for one in records if one["by"] == "homie") > charge["at"]
    phone.sees("Closing time")
    tv.sees("For player")
    phone.check("voting-closing")
    tv.check("voting-closing-tv")
    night = ok(ada.send({"type": "rematch"}))["rematch"]
    ada.night = bo.night = night
    ok(ada.send({"type": "start"}))
    finish([ada, bo])
    tv.go(f"/n/{night}/tv").sees("Tonight")
    tv.check("voting-evening-tv")
    # A tie of all eight makes the longest verdict.
    guilty = tv.page.get_by_text("Guilty players").locator("xpath=following-sibling::*[1]")
    guilty.evaluate("""list => {
      const faces = [...list.querySelectorAll(".avatar")];
      const one = faces[0].parentElement;
      for (let n = faces.length; n < 8; n++) one.after(one.cloneNode(true));
    }""")
    expect(ballots.last).to_be_in_viewport(ratio=0.99)


def test_whoever_is_too_late_is_told_so(device, server):
    ada, bo, cy = server.table(3, game="scapegoat", options=UNHURRIED)
    phone = device()

    def overtaken(socket):
        to_server = socket.connect_to_server()

        def pass_on(message):
            if "race-0" in message:
                cy.send({"type": "object"}, f"race-0-{cy.seat}")
            to_server.send(message)

        socket.on_message(pass_on)

    phone.page.route_web_socket(re.compile("/socket"), overtaken)
    phone.sit_as(bo).sees("Waiting for")
    ok(ada.send({"type": "accuse", "charge": "hid the darts"}, "charge-0"))
    phone.tap("Object")
    phone.sees("Too late: someone else was quicker.")
    phone.sees("Your turn: who did it")


def test_without_choices_each_command_is_a_button(device, server):
    ada, *_ = server.table(3, game="open-scapegoat", options=UNHURRIED)
    phone = device().sit_as(ada)
    phone.tap("Vote…")
    expect(phone.page.get_by_role("group", name="Vote").get_by_role("button")).to_have_count(3)
    expect(phone.page.get_by_role("combobox")).to_have_count(0)
    phone.check("commands")
    phone.tap("Accuse…")
    phone.type("Charge", "hid the darts")
    phone.tap("Accuse")
    phone.sees("says that someone hid the darts")


def test_a_shared_device_shows_each_player_only_their_own_dice(device, server):
    ada = server.open(game="liars-dice")
    ok(ada.post("/seats", {"name": "Bo"}), 201)
    cy = ada.invite("Cy")
    ok(ada.send({"type": "start"}))
    cups = [seat["dice"] for seat in ada.view()["table"]["seats"]]
    phone = device().sit_as(ada)
    dice = phone.page.locator(".plain-seats li")
    for seat, name in enumerate(["Ada", "Bo"]):
        phone.sees(f"Pass this to \u2068{name}")
        expect(dice).to_have_count(0)
        phone.tap(re.compile("^I am"))
        expect(dice).to_have_text([str(pips) for pips in cups[seat]])
        bid(phone, 1, seat + 1)
    phone.sees("Waiting for \u2068Cy")
    phone.sees("Dice left")
    expect(phone.page.get_by_role("timer")).to_contain_text(re.compile(r"^[1-4]\d seconds"))
    expect(dice).to_have_count(0)
    assert cy.view()["table"]["bid"]["face"] == 2


def test_a_form_answers_an_open_prompt_and_hostile_text_stays_text(device, server):
    ada, _ = server.table(game="toasts", name=TRICKY_NAME)
    for _ in range(30):
        ok(ada.send({"type": "autopilot"}, ada.prompt()))
    phone = device().sit_as(ada)
    phone.type("Words", "<script>alert(2)</script>")
    phone.tap("Toast")
    phone.sees("Pick “To player” first.")
    phone.choose("Guest 1")
    phone.page.get_by_role("combobox", name="Mood").select_option(label="Very loud")
    phone.tap("Toast")
    phone.sees("“Sips” needs a number")
    phone.type("Sips", "2")
    phone.type("Glasses, as JSON", "[1, 2]")
    phone.tap("Toast")
    expect(phone.page.locator(".plain-grid tr").last).to_contain_text("<script>alert(2)</script>")
    assert ada.view()["table"]["toasts"][-1] == {
        "type": "toast",
        "words": "<script>alert(2)</script>",
        "to_seat": 1,
        "mood": "very_loud",
        "sips": 2,
        "standing": False,
        "glasses": [1, 2],
    }
    # The name (its seat, 30 toasts, the form), the motto, a field's label and its value.
    expect(phone.page.get_by_text(TRICKY_NAME, exact=True)).to_have_count(35)
    phone.lacks("Left out")
    phone.check("plain-form")
    tv = device(size=TV).go(f"/n/{ada.night}/tv")
    expect(tv.page.get_by_text("<script>alert(2)")).to_be_in_viewport(ratio=0.99)
    tv.check("plain-crowded-tv")
    # Nothing says what a plug-in's table could do without, so one that is overcrowded shrinks until
    # all of it is on the screen, even past what can be read from afar.
    tv.faults[:] = [one for one in tv.faults if "is too small" not in one]


def test_the_manuals_screens_draw_the_table_and_the_plain_page_does_the_rest(device, server):
    ada, bo = server.table(game="styled")
    phone = device().sit_as(ada)
    expect(phone.page.get_by_text("Guest 1: ? ? ? ? ?")).to_have_css("color", "rgb(255, 200, 0)")
    phone.check("own-screens")
    bid(phone, 1, 1)
    phone.sees("Waiting for")
    finish([ada, bo])
    phone.tap("Replay")
    phone.sees(re.compile(r"Guest 1: \d \d \d \d \d"))


@pytest.mark.parametrize(
    ("game", "error"), [("unloadable", "SyntaxError"), ("throwing", "TypeError")]
)
def test_screens_that_fail_give_way_to_the_plain_page(device, server, game, error):
    phone = device().sit_as(server.table(game=game)[0])
    phone.sees("failed, so this is the plain page")
    bid(phone, 1, 1)
    phone.sees("Waiting for")
    assert phone.faults.pop().startswith(error)


@pytest.mark.parametrize(
    ("version", "rounds", "verdict"),
    [
        (1, 8, "16 rolls all follow from the seed"),
        (2, 10, "20 rolls all follow from the seed"),
        (3, 10, "does not know how drink-exchange/3 deals"),
    ],
)
def test_a_night_goes_by_its_own_version(device, server, version, rounds, verdict):
    (ada,) = server.table(1, game=f"drink-exchange/{version}", homies=["easy"])
    phone = device().sit_as(ada)
    phone.tap("Menu", "How it works")
    phone.sees(f"After {rounds} rounds")
    finish([ada])
    phone.page.reload()
    phone.page.locator(".fairness summary").click()
    phone.sees(verdict)
    expect(phone.page.get_by_text("nobody changed the dice")).to_have_count(int(version < 3))
    phone.fits(f"version-{version}")
    phone.tap("Next game", "Rematch")
    phone.sees("At the table")
    phone.tap("Menu")
    phone.page.get_by_text("For checking this night").click()
    phone.sees("Rules: drink-exchange/3")


def test_a_missing_game_is_named_and_the_others_go_on(device, server, tmp_path, monkeypatch):
    (ada,) = server.table(1, game="liars-dice", homies=["normal"])
    finish([ada])
    (tmp_path / "night.jsonl").write_bytes(ada.get("/log").content)
    server.table(1, token=ada.token, game="liars-dice", homies=["normal"])
    (trader,) = server.table(1, token=ada.token, game="drink-exchange/1", homies=["easy"])
    finish([trader])
    install(tmp_path / "site", "liars_dice", "raise ImportError", "LiarsDice")
    monkeypatch.undo()
    use_site(monkeypatch, tmp_path / "site")
    server.kill()
    server.flags = ()  # Its Homie is of the missing game.
    server.start()

    missing = re.compile("needs the game .liars-dice/1., which is not installed")
    phone = device()
    phone.failing_requests = "409|422"
    phone.sit_as(ada).sees(missing)
    phone.check("missing-game")
    phone.go(f"/n/{ada.night}/replay").sees(missing)
    phone.go("/replay").page.get_by_label("Choose a file").set_input_files(tmp_path / "night.jsonl")
    phone.sees(missing)
    phone.go("/").sees(re.compile("plug-in .LiarsDice. of liars_dice is broken"))
    expect(phone.page.locator("a.past")).to_contain_text(["Drink Exchange", "liars-dice"])
    phone.sees("Trading")
    phone.sees("Its game is not installed")
    phone.page.locator("a.past").last.scroll_into_view_if_needed()
    phone.check("home-with-a-broken-game")
    phone.tap("Play the Homies")
    phone.sees("Sit this round out")
