"""An erased member's name is in no response and in no file, and the others lose nothing."""

import re
import time
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest

from nightcap_core import find_game
from nightcap_replays import open_store
from nightcap_replays.log import logfile
from nightcap_replays.store.backups import back_up_and_verify, scheduled_backups
from tests import disks
from tests.api.test_groups import GAME, Visitor, make, play
from tests.groups import Club, started
from tests.servers import Guest, Server, auth, eventually, finish, ok

NAMES = re.compile(rb"zebedee|quillon", re.IGNORECASE)
LIES = "aardvark", "ask zebedee", "Zebedee's hat"
PAGES = "", "/evening", "/group", "/recap", "/replay", "/log", "/review", "/captions"


def files_of(db, postgres):
    if postgres is None:
        return disks.on_disk(db)
    with psycopg.connect(db, autocommit=True) as sql:
        sql.execute("CHECKPOINT")
        (folder,) = sql.execute("SELECT pg_relation_filepath('nightcap.records')").fetchone()
    files = Path(postgres.folder, "data", folder).parent.iterdir()
    return b"".join(file.read_bytes() for file in files)


def tell_tales(guests):
    ok(guests[0].send({"type": "start"}))
    while guests[0].view()["phase"] != "over":
        for guest, lie in zip(guests, LIES, strict=True):
            for prompt in guest.view()["prompts"]:
                say = {"type": "say", "text": lie}
                ok(guest.send((prompt.get("choices") or [say])[0], prompt["key"]))


def next_game(guests, game):
    night = ok(guests[0].send({"type": "rematch", "game": game}))["rematch"]
    return [Guest(one.server, {"night": night, "token": one.token}) for one in guests]


def others_in(club):
    """But for their places, which close up."""
    page = ok(club.get())
    rows = *page["season"]["standings"], *page["members"]
    return [one | {"place": 0} for one in rows if one["name"] != "Quillon"]


def responses(server, club, nights):
    group = Visitor(server, club.code, club.token)
    page = ok(group.get())
    paths = ["", "/evenings", "/seasons/1", *[f"/packs/{one['id']}" for one in page["packs"]]]
    paths += [f"/members/{one['id']}{end}" for one in page["members"] for end in ("", "/games")]
    urls = [f"/v1/groups/{club.code}{path}" for path in paths] + ["/v1/nights", "/v1/groups"]
    urls += [f"/v1/nights/{night}{path}" for night in nights for path in PAGES]
    found = {url: server.http.get(url, headers=auth(club.token)) for url in urls}
    assert {one.status_code for one in found.values()} <= {200, 403, 409, 422}
    return {url: one.content for url, one in found.items() if one.status_code == 200}


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_the_name_is_in_no_response_and_no_file(kind, request, tmp_path):
    postgres = request.getfixturevalue("postgres") if kind == "postgres" else None
    db = postgres.new_database() if postgres else str(tmp_path / "nights.db")
    backups = tmp_path / "backups"
    with ExitStack() as stack:
        open_store(db).close()
        back_up_and_verify(db, backups, 7, 0)
        server = stack.enter_context(Server(db, "--backups", backups, errors=tmp_path / "errors"))
        other = stack.enter_context(Server(db, errors=tmp_path / "other")) if postgres else server
        ada = server.open(game="tall-tales", options={"rounds": 1})
        joining = {"name": "Zebedee"}, "a key that is long and random enough"
        zeb = Guest(server, ok(ada.spectator.post("/seats", *joining), 201))
        tell_tales(guests := [ada, zeb, ada.invite("Cy")])
        club = Visitor(server, ok(make(ada, "Zebedee's lot"), 201)["code"], ada.token)
        member = club.members()["Zebedee"]
        question = {"text": "Where does Zebedee live?", "answer": "Here", "wrong": ["There"]}
        ok(club.post("/packs", name="Quiz", game="pub-quiz", pack={"question": [question]}), 201)
        ok(club.post(f"/members/{member}", name="Quillon"))
        fork = ok(ada.post("/forks", {"step": 4, "seat": 0}), 201)["night"]
        ok(ada.send({"type": "hide", "text": "ZEBEDEE'S HAT"}))
        play(second := next_game(guests, GAME))
        running = next_game(second, "drink-exchange")
        ok(running[0].send({"type": "start"}))
        nights = [ada.night, fork, second[0].night, running[0].night]
        with open_store(db) as store:
            scheduled_backups(backups)[0].unlink()
            back_up_and_verify(db, backups, 7, 0)
            if postgres:
                store._sql.execute("ANALYZE")
        table = others_in(club)
        before = responses(other, club, nights)
        assert NAMES.search(before[f"/v1/nights/{ada.night}/recap"])
        assert NAMES.search(files_of(db, postgres))

        with Guest(other, vars(running[2])).socket() as socket:
            socket.until(1)
            erased = ok(club.post(f"/members/{member}/erase", name="Quillon"))
            while "Zebedee" in str(socket.view):
                socket.next()
            assert not socket.view["rolled_back"]

        assert (erased["nights"], erased["changed"], len(erased["notes"])) == (
            4,
            ["name", "packs"],
            2,
        )
        assert ok(club.post(f"/members/{member}/erase", name="Quillon")) == erased
        after = responses(other, club, nights)
        assert [url for url, body in after.items() if NAMES.search(body)] == []
        assert [url for url, body in after.items() if b"'S HAT" in body.upper()] == [
            f"/v1/nights/{ada.night}/log"
        ]
        assert all(member in url for url in before.keys() - after.keys())
        assert not NAMES.search(ada.spectator.post("/seats", *joining).content)
        assert not NAMES.search(files_of(db, postgres))
        assert others_in(club) == table
        with open_store(db) as store:
            parent = store.verify(fork).state.opened.fork.parent
            assert parent.log_hash == logfile.log_hash(ada.night, store.bodies(ada.night))
        (backup,) = backups.iterdir()
        assert not NAMES.search(backup.read_bytes())
        with open_store(backup, read_only=True) as store:
            assert [store.verify(night).id for night in nights] == nights

        # Their game goes on, and makes them no member again.
        ok(running[1].order())
        ok(
            running[1].send(
                {"type": "set_autopilot", "seat": running[1].view()["yours"][0], "on": True}
            )
        )
        assert "Former member" in [seat["name"] for seat in finish(running)["seats"]]
        assert club.members().keys() == {"Ada", "Cy"}
        assert not NAMES.search(files_of(db, postgres))
        assert "lost record" not in (tmp_path / "errors").read_text()


def test_a_server_finishes_what_was_cut_short(tmp_path):
    def crash(erasure):
        raise KeyboardInterrupt

    with open_store(db := tmp_path / "nights.db") as store:
        club = Club(store, find_game(GAME))
        night = started(club.game, ["Ada", "Zebedee"], int(1000 * time.time()))
        while prompts := night.state.prompts:
            guest = night.state.seats[prompts[0].seats[0]].guest
            night = night.submit(guest, {"type": "autopilot"}, prompt=prompts[0].key)
        store.append(night.id, 0, night.records)
        club.attach(night)
        with pytest.raises(KeyboardInterrupt):
            store.erase_member(club.id, club.members()["Zebedee"].id, crash)
        with Server(db):
            eventually(lambda: not (store.erasures_begun() or store.files_unwiped()), 60)
        assert ([*club.members()], NAMES.search(disks.on_disk(db))) == (["Ada"], None)
