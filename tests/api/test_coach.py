import json

import msgspec

from nightcap_core import coach, weighing
from nightcap_replays import open_store
from tests.plugins import install, use_site
from tests.servers import Server, finish, ok, refusal

SCRIPT = '''
import nightcap_core as nc


class Greed(nc.Script):
    """Each names a number, and the higher wins."""

    id, title, seats = "greed", "Greed", (2,)

    async def play(self, table):
        for player in table.players:
            player.score(await player.pick("How many?", range(1, 4)))
'''


def as_json(found):
    return json.loads(msgspec.json.encode(found))


def test_the_coach_is_worked_out_once_and_a_weighing_is_never_stored(server):
    (ada,) = server.table(1, game="flip-a-war", homies=["hard"])
    for path, query in ("/coach", {"seat": 0}), ("/weighing", {"step": 3}):
        assert refusal(ada.get(path, **query)) == (403, "not_over")
    last, before = finish([ada])["seq"], server.metric("reviews_total")
    with open_store(server.db) as store:
        night = store.read(ada.night)
    for step in range(1, last + 1):
        assert ok(ada.spectator.get("/weighing", step=step)) == as_json(weighing(night, step))
    assert server.metric("reviews_total") == before
    for _ in range(2):
        assert ok(ada.spectator.get("/coach", seat=1)) == as_json(coach(night, 1))
    assert refusal(ada.get("/coach", seat=2)) == (422, "no_such_seat")
    assert refusal(ada.get("/weighing", step=last + 1)) == (422, "no_such_step")
    assert [ada.get(path, seat="x").status_code for path in ("/coach", "/weighing")] == [400, 400]
    assert server.metric("reviews_total") == before + 1


def test_a_plug_in_gets_both_from_its_own_processes(db, tmp_path, monkeypatch):
    install(tmp_path / "site", "greed", SCRIPT, "Greed")
    use_site(monkeypatch, tmp_path / "site")
    with Server(db) as server:
        (ada,) = server.table(1, game="greed", homies=["hard"])
        ok(ada.send({"type": "pick", "option": 0}, ada.prompt()))
        last = finish([ada])["seq"]
        found = ok(ada.get("/weighing", step=last))
        assert (found["how"], found["options"][0]["label"]) == ("values", "3")
        (advice,) = ok(ada.get("/coach", seat=0))["advice"]
        assert (advice["taken"], advice["other"], advice["fault"]) == ("1", "3", True)
