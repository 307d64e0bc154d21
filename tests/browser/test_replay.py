import re
import subprocess
import sys

from playwright.sync_api import expect

from nightcap_api.runtime.access.guests import Guest as Token
from nightcap_replays import open_store
from tests import tables
from tests.browser.devices import TRICKY_NAME, TV
from tests.servers import finish, ok


def finished_night(server):
    ada = server.open(homies=["hard", "normal"], seed="replay")
    bo = ada.invite(TRICKY_NAME)
    ok(ada.send({"type": "start"}))
    ok(ada.order(cocktails=7))
    finish([ada, bo])
    return ada


def test_stepping_scrubbing_and_eyes(device, server):
    ada = finished_night(server)
    phone = device().go(f"/n/{ada.night}/replay")
    page = phone.page
    phone.sees("Step 3 of 35")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    phone.sees("Buy 7 cocktails")
    for eyes, order, tip in ("A spectator", 0, 0), ("Ada", 1, 1), (TRICKY_NAME, 0, 0):
        page.get_by_label("Seen by").select_option(label=eyes)
        phone.sees("Ada\u2069 asks to buy 7 cocktails." if order else "Ada\u2069 orders.")
        expect(page.get_by_text("Buy 7 cocktails").first).to_have_count(order)
        expect(page.locator(".whisper.yours")).to_have_count(tip)

    page.get_by_label("Seen by").select_option("all")
    page.wait_for_url("**&seat=all")
    drag(phone, 12, 16)
    page.get_by_role("slider").fill("21")
    phone.sees("Step 21 of")
    page.wait_for_url("**/replay?step=21&seat=all")
    phone.check("replay")
    page.reload()
    phone.sees("Step 21 of")
    phone.sees("Win chances")
    phone.tap("Next round")
    phone.sees("Step 23 of")
    phone.tap("Previous step")
    phone.sees("Step 22 of")
    for key, step in ("Home", 1), ("Shift+ArrowRight", 3), ("End", 35), ("Shift+ArrowLeft", 31):
        page.keyboard.press(key)
        phone.sees(f"Step {step} of")
    phone.tap("Speed: 1×", "Speed: 2×", "Play")  # noqa: RUF001
    phone.sees("Step 35 of")
    expect(phone.button(re.compile("^Play$"))).to_be_visible()

    moment = ok(ada.get("/review"))["moments"][0]
    phone.tap(re.compile("^Moment 1: "))
    phone.sees(f"Step {moment['step']} of")
    phone.sees(moment["caption"])
    plot = page.locator(".plot").bounding_box()
    page.touchscreen.tap(plot["x"] + plot["width"] / 2, plot["y"] + 5)
    phone.sees("Step 18 of")


def test_a_lost_network_leaves_no_view_under_another_name(device, server):
    phone = device().go(f"/n/{finished_night(server).night}/replay?step=6&seat=all")
    page, eyes = phone.page, phone.page.get_by_label("Seen by")
    phone.sees("Win chances")
    page.clock.install()
    phone.failing_requests = "ERR_INTERNET_DISCONNECTED"
    phone.context.set_offline(True)
    eyes.select_option(label="A spectator")
    for _ in range(100):
        if page.get_by_text("can't be reached").count():
            break
        expect(eyes).to_have_value("all")
        page.clock.run_for(3000)
    phone.sees("can't be reached")
    phone.sees("Buy 7 cocktails")
    phone.context.set_offline(False)
    eyes.select_option(label="A spectator")
    phone.lacks("Buy 7 cocktails")
    expect(eyes).to_have_value("")


def test_the_highlights_play_on_a_tv_by_their_link(device, server):
    ada = finished_night(server)
    review = ok(ada.get("/review"))
    tv = device(size=TV)
    tv.page.clock.install()
    tv.go(f"/n/{ada.night}/replay?highlights").sees("Here is what turned the game")
    tv.page.keyboard.press("ArrowRight")
    tv.sees("Moment 1 of")
    tv.page.clock.pause_at(tv.page.evaluate("Date.now() / 1000 + 1"))
    shown = []
    for _ in range(300):
        if tv.button("Watch again").count():
            break
        words = tv.page.locator(".telling:has(.swing strong) .reel-words").all_text_contents()
        if words and words[0] not in shown:
            shown += words
            if len(shown) == 1:
                tv.fits_a_tv("highlights")
        tv.page.clock.run_for(2000)
    assert shown == [one["caption"] for one in review["moments"] if one["caption"] in shown]
    assert len(shown) == min(len(review["moments"]), 5)
    tv.sees(re.compile("wins?!"))
    tv.fits_a_tv("highlights-end")
    tv.page.clock.resume()
    for key in "ArrowLeft", " ":
        tv.page.keyboard.press(key)
    tv.check("highlights")
    tv.page.keyboard.press("Escape")
    tv.sees("Seen by")


def test_a_downloaded_log_replays_without_being_stored(device, server, tmp_path):
    night = finished_night(server).night
    phone = device().go(f"/n/{night}/replay")
    with phone.page.expect_download() as download:
        phone.tap("Download the log")
    log = download.value.path().read_text()
    phone.page.goto("about:blank")
    server.kill()
    server.db = str(tmp_path / "another.db")
    server.start()

    phone.go("/replay").check("open-log")
    phone.failing_requests = "422"
    file = tmp_path / "night.jsonl"
    file.write_text(log.replace('"cocktails":7', '"cocktails":8'))
    phone.page.get_by_label("Choose a file").set_input_files(file)
    phone.sees("Line 7: its hash does not match")
    file.write_text(log, encoding="utf-16", newline="\r\n")
    phone.page.get_by_label("Choose a file").set_input_files(file)
    phone.tap("End")
    phone.sees("Closing time")
    phone.sees("Win chances")
    with open_store(server.db) as store:
        assert list(store.night_ids()) == []

    command = [sys.executable, "-m", "nightcap_cli", "import", file, "--db", server.db]
    subprocess.run(command, check=True)
    phone.go(f"/n/{night}").sees("Imported from a log file")
    phone.tap("Replay")
    phone.sees("Step 3 of")


def test_a_file_is_sent_once_and_again_only_if_the_server_forgets_it(device, server, tmp_path):
    file = tmp_path / "night.jsonl"
    file.write_bytes(finished_night(server).get("/log").content)
    phone = device().go("/replay")
    phone.page.get_by_label("Choose a file").set_input_files(file)
    for step in range(10, 20):
        phone.page.get_by_role("slider").fill(str(step))
        phone.sees(f"Step {step} of")
    assert [one.url for one in phone.requests if one.method == "POST"] == [
        f"{phone.origin}/v1/logs/check"
    ]
    drag(phone, 22, 26)

    phone.failing_requests = "404|ERR_CONNECTION|ERR_EMPTY_RESPONSE"
    server.kill()
    server.start()
    for step in 30, 32, 34:
        phone.page.get_by_role("slider").fill(str(step))
    phone.sees("Step 34 of")
    assert len(phone.asked("/v1/logs/check")) == 2


def test_the_host_hides_what_was_handed_in_for_an_unfinished_step(device, server):
    tokens, phone = [Token.new() for _ in tables.NAMES], device()
    ada, bo, *_ = guests = [one.id for one in tokens]
    for game, what, answer in [
        ("tall-tales", "answer", {"type": "say", "text": "rude word"}),
        ("napkin-art", "drawing", {"type": "sketch", "strokes": tables.sketch(1)}),
    ]:
        night = tables.opened(game, guests=guests).submit(ada, {"type": "start"})
        night = night.submit(bo, answer, prompt=night.view(bo).prompts[0].key)
        night = night.submit(ada, {"type": "end"})
        host, *_ = tables.seated_at(server, [night], tokens)
        phone.sit_as(host).go(f"/n/{night.id}/replay?step=3&seat=all")
        phone.sees(f"Hide this {what}")
        phone.check(f"replay-hide-{what}")
        phone.tap(f"Hide this {what}", "Hide it")
        phone.sees("Step 3 of 5")
        phone.sees("types “(hidden)”" if what == "answer" else "draws.")
        phone.lacks("rude word")
        phone.lacks(f"Hide this {what}")


def drag(phone, first, last):
    """Over a server too slow for any step but the last: the others must be given up."""
    page, held = phone.page, []
    slow = re.compile(rf"/v1/.*step=({'|'.join(map(str, range(first, last)))})&")
    page.route(slow, lambda route: held.append(route.request))
    for step in range(first, last + 1):
        with page.expect_request(re.compile(f"/v1/.*step={step}&")):
            page.get_by_role("slider").fill(str(step))
    phone.sees(f"Step {last} of")
    assert [one.failure for one in held] == ["net::ERR_ABORTED"] * (last - first)
    assert page.locator(".notice").count() == 0
    page.unroute(slow)
    page.get_by_role("slider").fill(str(first))
    phone.sees(f"Step {first} of")


def test_a_running_night_has_no_replay_yet(device, server):
    phone = device()
    phone.failing_requests = "403"
    phone.go(f"/n/{server.table()[0].night}/replay").tap("Watch it")
    phone.sees("You are watching")


def test_a_team_of_three_keeps_its_names_in_a_phones_result(device, server):
    ada = server.open("Ada", game="beer-run-mini", homies=["hard", "normal"], seed="story")
    bo = ada.invite("Bo")
    ok(ada.send({"type": "start"}))
    finish([ada, bo])
    steps = ok(ada.get("/captions"))["steps"]
    step = next(one["step"] for one in steps if "Ada, Amber and Bo beat" in str(one))
    phone = device().go(f"/n/{ada.night}/replay?step={step}")
    names = phone.page.locator(".ranking .leads .side-names bdi")
    expect(names).to_have_text(["Ada", "Amber", "Bo"])
    phone.check("replay-of-three")
    assert not names.evaluate_all("all => all.filter(it => it.scrollWidth > it.clientWidth).length")


def test_a_night_that_was_ended_before_any_move_offers_no_review(device, server):
    (ada,) = server.table(1, homies=["easy"])
    ok(ada.send({"type": "end"}))
    phone = device().sit_as(ada)
    expect(phone.page.get_by_role("link", name="Replay")).to_be_visible()
    expect(phone.page.get_by_role("link", name="Review")).to_have_count(0)
