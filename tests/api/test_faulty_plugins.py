"""A plug-in that raises or hangs, in each of its methods, on a real server."""

import json
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import pytest

from liars_dice import LiarsDice
from nightcap_core import Night, Place
from tests import faulty
from tests.plugins import LIARS_DICE, install, install_faulty, install_liars_dice, use_site
from tests.policies import masked_policy
from tests.servers import Guest, Server, eventually, finish, ok, refusal

pytestmark = pytest.mark.slow

HANGS = ["sleeps", "waits_for_a_lock", "loops", "backtracks", "stays_in_c"]
FAULT = 409, "game_fault"
SAY = {"type": "say", "number": 1}
FORK = {"step": 4, "seat": 0}

RULES = ["setup", "prompts", "decide", "evolve", "view", "outcome", "Latecomer", "NewOptions"]
# Only learners, datasets and a server's trained Homies call these.
UNUSED = {"encoding", "minigame", "resample"}
UNUSED |= {"policy_homie", "policy_encoding", "takes_policy", "learned_policy"}
# By the request that reaches them, once the night is over.
LOOKING_BACK = {
    "cards_up": lambda ada: ada.get("/replay", seat="all"),
    **dict.fromkeys(["chances", "fresh_luck", "rerolled"], lambda ada: ada.get("/review")),
    "round_of": lambda ada: ada.get("/captions"),
    **dict.fromkeys(["choice_words", "coach"], lambda ada: ada.get("/coach", seat=0)),
    **dict.fromkeys(["question_ids", "meaning_of"], lambda ada: ada.post("/forks", FORK)),
    "exhibits": lambda ada: ada.get("/recap"),
}
APART = {"in_hindsight", "lesson", "preview_pack", *LOOKING_BACK}
AT_THE_TABLE = [
    *RULES,
    *sorted({*faulty.HOOKS} - UNUSED - APART),
    *("tallies", "scores"),
]
ON_REQUEST = ["in_hindsight", "read_pack", "preview_pack", "version", "findings"]
EVERY_WAY = [
    *((method, "raises") for method in AT_THE_TABLE + ON_REQUEST),
    *zip(AT_THE_TABLE + ON_REQUEST, cycle(HANGS)),
    ("decide", "exits"),
]


class FaultyServer(Server):
    def __init__(self, folder, seconds):
        super().__init__(folder / "nights.db", settings=f"limits=None, game_seconds={seconds}")
        self.folder = folder

    def start(self):
        with pytest.MonkeyPatch.context() as patch:
            self.switch = install_faulty(patch, self.folder)
            return super().start()

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.kill()
        assert "The event loop is waiting" not in self.log()
        assert faulty.SECRET not in self.log()
        assert "A request failed" not in self.log(), self.log()

    def log(self):
        return self.errors.read_text()


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with FaultyServer(tmp_path_factory.mktemp("faulty"), 0.75) as running:
        yield running


@pytest.fixture
def server(shared):
    shared.switch.mend()
    return shared


def evening(ada):
    """Requests that reach every method of a game between them."""
    server = ada.server
    yield (joined := ada.spectator.post("/seats", {"name": "Bo"}))
    bo = Guest(server, joined.json())
    yield ada.send({"type": "set_options", "options": {"choices": False}})
    yield ada.send({"type": "start"})
    yield ada.spectator.post("/seats", {"name": "Late"})
    yield ada.send({"type": "set_options", "options": {"choices": True}})
    yield ada.send({"type": "remove_guest", "seat": bo.seat})
    yield (given := ada.post("/passes", {"seat": bo.seat}))
    yield (moved := ada.spectator.post("/move-ins", {"pass": given.json()["pass"]}))
    cy = Guest(server, moved.json())
    yield ada.send(SAY)
    for turn, guest in enumerate([cy, ada, cy, ada, cy], 1):
        yield guest.send(SAY, f"turn-{turn}")
    yield ada.get("/replay", step=6)
    yield ada.get("/review")
    yield server.http.post("/v1/games/faulty/packs", content="cards")
    yield ada.send({"type": "rematch"})


@pytest.mark.parametrize(("method", "way"), EVERY_WAY)
def test_the_table_is_told_and_can_go_on_to_another_game(server, method, way):
    ada = server.open(game="faulty")
    with ada.spectator.stream() as views:
        next(views)
        server.switch.set(method, way)
        answer = next(answer for answer in evening(ada) if server.switch.tripped())
        named = "decide" if method[0].isupper() else method
        if method in ON_REQUEST:
            assert refusal(answer) == FAULT
            assert "Faulty Towers has a bug" in answer.json()["detail"]
        else:
            assert answer.status_code < 300 or refusal(answer) == FAULT
            fault = next(view["fault"] for view in views if view["fault"])
            assert fault["method"] == named
            assert fault["detail"].startswith("Faulty Towers has a bug")
            assert f"faulty/1 has a bug in night {ada.night}, on " in server.log()
            assert f"`{named}`" in server.log().partition(ada.night)[2]

    if following := ada.view()["rematch"]:
        ada.night = following
    if ada.view()["phase"] != "over":
        assert ok(ada.send({"type": "end"}))["phase"] == "over"
    ada.night = ok(ada.send({"type": "rematch", "game": "drink-exchange"}))["rematch"]
    assert (ada.view()["game"], ada.view()["fault"]) == ("drink-exchange", None)


@pytest.mark.parametrize("method", LOOKING_BACK)
def test_a_bug_in_looking_back_is_named_or_left_out(server, method):
    ada = server.open(game="faulty", homies=["usual"], options={"choices": method != "coach"})
    ok(ada.send({"type": "start"}))
    while ada.view()["phase"] != "over":
        ok(ada.send(SAY, ada.prompt()))
    server.switch.set(method, "raises")
    answer = LOOKING_BACK[method](ada)
    eventually(server.switch.tripped)
    if method == "exhibits":
        assert [game["title"] for game in ok(answer)["games"]] == ["Faulty Towers"]
    else:
        assert refusal(answer) == FAULT
        assert "Faulty Towers has a bug" in answer.json()["detail"]


@pytest.mark.parametrize(("way", "line_up"), [("raises", "duel"), ("loops", "crowd")])
def test_a_game_whose_example_fails_opens_without_one_and_is_asked_once(server, way, line_up):
    def lesson():
        server.switch.set("lesson", way)
        return ok(server.http.get("/v1/games/faulty/1/lesson", params={"line_up": line_up}))

    assert lesson()["example"] is None
    assert server.switch.tripped()
    assert lesson()["example"] is None
    assert not server.switch.tripped()


def test_a_refused_move_stores_nothing_and_the_fault_goes_with_the_next(server):
    ada, bo = server.table(game="faulty")
    seq = ada.view()["seq"]
    server.switch.set("decide")
    assert refusal(ada.send(SAY, "turn-0")) == FAULT
    assert f"night {ada.night}, on the command `say`: `decide` raised KeyError" in server.log()
    assert (bo.view()["seq"], bo.view()["fault"]["blank"]) == (seq, False)
    server.switch.mend()
    assert refusal(ada.send(SAY | {"number": 3}, "turn-0")) == (422, "not_now")
    assert ok(ada.send(SAY, "turn-0"))["fault"] is None


def test_a_pattern_that_runs_away_on_what_a_guest_sends_is_a_fault_too(server):
    ada, _ = server.table(game="faulty")
    words = "a" * 64 + "!"
    assert refusal(ada.send({"type": "shout", "words": "b"}, "turn-0")) == (400, "bad_command")
    assert refusal(ada.send({"type": "shout", "words": words}, "turn-0")) == FAULT
    assert refusal(ada.send({"type": "set_options", "options": {"motto": words}})) == FAULT
    ok(ada.send(SAY, "turn-0"))


def test_a_socket_is_told_though_no_record_is_added(server):
    ada, bo = server.table(game="faulty")
    with bo.socket(changes=True) as socket:
        socket.next()
        server.switch.set("decide")
        assert refusal(ada.send(SAY, "turn-0")) == FAULT
        socket.next()
        assert socket.view["fault"]["method"] == "decide"


def test_a_call_that_hung_is_not_waited_for_again(server):
    ada, _ = server.table(game="faulty")
    server.switch.set("decide", "sleeps")
    assert refusal(ada.send(SAY, "turn-0")) == FAULT
    server.switch.set("decide", "sleeps")
    assert refusal(ada.send(SAY | {"number": 2}, "turn-0")) == FAULT
    assert not server.switch.tripped()


def last_records(guest):
    ok(guest.send({"type": "end"}))
    return [json.loads(line) for line in guest.get("/log").text.splitlines()[1:-1]]


@pytest.mark.parametrize(
    ("level", "broken", "way", "choices"),
    [
        ("wild", "wild", "raises", False),
        ("wild", "wild", "backtracks", False),
        ("cheat", "", "raises", False),
        ("usual", "usual,wild", "raises", True),
        ("usual", "usual", "sleeps", True),
        ("usual", "usual", "raises", False),
    ],
)
def test_a_legal_choice_stands_in_for_a_homie(server, level, broken, way, choices):
    (ada,) = server.table(1, game="faulty", homies=[level], options={"choices": choices})
    server.switch.set(broken, way)
    for turn in 0, 2:
        view = ok(ada.send(SAY, f"turn-{turn}"))
        assert (len(view["table"]["said"]), view["fault"]["method"]) == (turn + 2, "homie")
    assert [record["by"] for record in last_records(ada)[-2:]] == ["guest", "autopilot"]


def test_a_move_counts_even_if_nothing_can_stand_in_for_the_homie_after_it(server):
    (ada,) = server.table(1, game="faulty", homies=["usual"], options={"choices": False})
    server.switch.set("usual,wild")
    view = ok(ada.send(SAY, "turn-0"))
    assert (view["table"]["said"], view["waiting"]) == ([1], [1])
    assert view["fault"]["method"] == "homie"
    eventually(lambda: f"night {ada.night}, on a timer" in server.log())
    assert ok(ada.send({"type": "end"}))["phase"] == "over"


def test_a_legal_choice_stands_in_for_the_autopilot(server):
    server.switch.set("usual,wild")
    ada, bo = server.table(game="faulty", options={"timer": 1})
    with bo.stream() as views:
        assert next(view for view in views if view["table"]["said"])["table"]["said"][0] in (1, 2)
    ok(ada.send({"type": "end"}))
    ada, _ = server.table(game="faulty")
    assert len(ok(ada.send({"type": "autopilot"}, "turn-0"))["table"]["said"]) == 1


def test_watchers_hear_of_a_time_out_that_fails(server):
    server.switch.set("decide")
    ada, _ = server.table(game="faulty", options={"timer": 1})
    with ada.spectator.stream() as views:
        assert next(view for view in views if view["fault"])["table"]["said"] == []
    assert f"night {ada.night}, on a timer: `decide`" in server.log()


def test_a_fork_is_played_though_its_game_cannot_repeat_a_move(server):
    guests = server.table(game="faulty")
    finish(guests)
    server.switch.set("made_legal", "loops")
    fork = Guest(server, ok(guests[0].post("/forks", {"step": 1, "seat": 1}), 201))
    assert (server.switch.tripped(), fork.prompt()) == (True, "turn-1")


def test_a_log_file_whose_game_fails_is_refused_by_name(server):
    guests = server.table(game="faulty")
    finish(guests)
    log = guests[0].get("/log").content
    server.switch.set("decide")
    assert refusal(server.http.post("/v1/logs/check", content=log)) == FAULT


def test_outside_a_server_a_failing_homie_is_an_error(tmp_path, monkeypatch):
    switch = install_faulty(monkeypatch, tmp_path)
    night = Night.open(faulty.Faulty(), "ada", [Place("Al", homie="wild"), Place("Ada", "ada")])
    switch.set("wild")
    with pytest.raises(KeyError):
        night.submit("ada", {"type": "start"})


def children(server):
    tasks = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [Path("/proc", pid) for task in tasks for pid in task.read_text().split()]


@contextmanager
def hanging(server, ways):
    """A table for each way, whose move hangs until the server stops."""
    tables = [server.table(game="faulty") for _ in ways]
    with ThreadPoolExecutor(len(ways)) as pool:
        moves = []
        for (ada, _), way in zip(tables, ways, strict=True):
            server.switch.set("decide", way)
            moves.append(pool.submit(ada.send, SAY, "turn-0"))
            eventually(server.switch.tripped)
        server.switch.mend()
        try:
            yield moves
        finally:
            server.process.send_signal(signal.SIGTERM)


def test_other_tables_play_on_beside_hangs_and_sigterm_stops_it_all(tmp_path):
    install_liars_dice(tmp_path / "site")
    with FaultyServer(tmp_path, 600) as server:
        with hanging(server, ["backtracks", "sleeps", "stays_in_c"]) as moves:
            for game in "drink-exchange", "liars-dice", "faulty":
                guests = server.table(1, game=game, homies=[find_level(server, game)])
                assert finish(guests)["winners"]
            assert not any(move.done() for move in moves)
            processes = children(server)
        assert server.process.wait(20) == 0
        assert {refusal(move.result()) for move in moves} == {(503, "busy")}
        assert not any(process.exists() for process in processes)
        assert "has a bug" not in server.log()


TRAINED = """
import faulty
from liars_dice import DiceEncoding, LiarsDice

class Encoding(DiceEncoding):
    def observe(self, *arguments):
        faulty.trip("observe")
        return super().observe(*arguments)

class Game(LiarsDice):
    def encoding(self):
        return Encoding()
"""


def test_a_trained_homie_of_a_plug_in_is_guarded_too(tmp_path, monkeypatch):
    switch = install_faulty(monkeypatch, tmp_path)
    install(tmp_path / "site", "trained", TRAINED, "Game")
    shutil.copy(LIARS_DICE / "liars_dice.py", tmp_path / "site")
    (policy := tmp_path / "policy.safetensors").write_bytes(masked_policy(LiarsDice()).to_bytes())
    server = Server(tmp_path / "nights.db", f"--homie=mine={policy}").start()
    try:
        for way, by in ("", "homie"), ("exits", "autopilot"):
            switch.set("observe" if way else "", way)
            (ada,) = server.table(1, game="liars-dice", homies=["mine"])
            ok(ada.send({"type": "bid", "count": 1, "face": 1}, "turn-0"))
            assert next(one["by"] for one in last_records(ada) if one["seat"] == 1) == by
    finally:
        server.kill()


def test_a_game_that_runs_in_the_server_itself_is_named_too_when_it_raises(tmp_path):
    # As the built-in games are, it is no other package's entry point.
    (site := tmp_path / "site").mkdir()
    shutil.copy(faulty.__file__, site)
    server = FaultyServer(tmp_path, 5)
    server.settings = "__import__('nightcap_core').register(__import__('faulty').Faulty) and None"
    with server:
        (ada,) = server.table(1, game="faulty", homies=["wild"])
        server.switch.set("decide")
        assert refusal(ada.send(SAY, "turn-0")) == FAULT
        assert ada.view()["fault"]["method"] == "decide"
        server.switch.set("wild")
        assert ok(ada.send(SAY, "turn-0"))["table"]["said"] == [1, 1]
        server.switch.set("view")
        assert ok(ada.send({"type": "end"}))["fault"]["blank"]
        assert not children(server)


CHEAP = """
from nightcap_core.games.beer_run import BeerRunMini2
from nightcap_core.games.drink_exchange import DrinkExchange

class Mini(BeerRunMini2):
    id = "my-mini"

class Exchange(DrinkExchange):
    id = "my-exchange"
"""


def test_plug_ins_that_build_on_the_built_in_games_play_to_the_end(db, tmp_path, monkeypatch):
    install(use_site(monkeypatch, tmp_path / "site"), "cheap", CHEAP, "Mini", "Exchange")
    with Server(db, "--no-rate-limit") as server:
        for game in "my-mini", "my-exchange":
            (ada,) = guests = server.table(1, game=game, homies=["learned", "hard", "easy"])
            assert finish(guests)["winners"]
            assert ok(ada.get("/replay", step=ada.view()["seq"] // 2, seat="all"))["table"]
            assert server.http.post("/v1/logs/check", content=ada.get("/log").content).is_success
        assert len(ok(ada.get("/review"))["rounds"]) == 8


def find_level(server, game):
    return ok(server.http.get(f"/v1/games/{game}/1"))["homies"][0]


def test_a_night_whose_game_cannot_even_load_it_can_be_ended(tmp_path):
    with FaultyServer(tmp_path, 5) as server:
        ada, _ = server.table(game="faulty")
        ok(ada.send(SAY, "turn-0"))
        server.stop()
        server.start()
        server.switch.set("setup,evolve,view,prompts,decide,outcome,remembered,shown_options")
        view = ada.view()
        assert (view["table"], view["fault"]["blank"], view["hosting"]) == (None, True, True)
        ok(ada.send({"type": "end"}))
        assert ok(ada.send({"type": "rematch", "game": "beer-run-mini"}))["rematch"]
