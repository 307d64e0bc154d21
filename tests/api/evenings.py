"""Random evenings on a real server, and an account of who may know what, kept apart from it.

The account rests on the stored log, on who this module knows to be behind each token, and on
texts that occur only once. It asks nothing of the code that decides what a view holds.
"""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import count
from random import Random

from nightcap_api.runtime.access.guests import hashed
from nightcap_core import find_game
from nightcap_replays import open_store
from tests.servers import Guest, auth, eventually, ok

CARDS = find_game("beer-run-mini").rulebook.cards


def mini(card):
    removed = [one for one in CARDS if one != card]
    return "beer-run-mini", {"piles": ["free-for-all"], "removed": removed, "rounds": 2}


GAMES = [("drink-exchange", {}), mini("unconditional-war"), mini("guess-who")]


def secrets_in(table):
    """Takes them out, and gives each as its seat and the event that gave rise to it."""
    if table is None:
        return []
    if "your_orders" in table:
        orders = [(one["seat"], "order_placed") for one in table.pop("your_orders")]
        return orders + ([(table["tip_holder"], "round_opened")] if table.pop("tip") else [])
    scene = (table["minigame"] or {}).get("scene") or {}
    return [(part["seat"], "match_began") for part in scene.pop("yours", ())]


class Evening:
    def __init__(self, server, seed):
        self.server, self.rng, self.numbers = server, Random(seed), count()
        self.seed, self.seen = seed, Counter()
        game, options = GAMES[seed % len(GAMES)]
        options = options | {"timer": None}
        host = server.open(self.unique("Name"), game=game, options=options, seed=f"seed-{seed}-x")
        self.code, self.nights, self.forks = host.code, [host.night], []
        self.tokens, self.ids, self.passes, self.trusted = [], {}, [], set()
        self.welcome(host.token)
        self.typed, self.hidden, self.purged = [], set(), []
        self.removed = {}
        # Typed answers need four people.
        for _ in range(
            3 if game != "drink-exchange" and "guess-who" not in options["removed"] else 1
        ):
            self.tried(self.guest(None), "/seats", {"name": self.unique("Name")})
        for _ in range(self.rng.choice([0, 7, 7])):
            self.answer()

    def unique(self, what):
        return f"{what}{self.seed}x{next(self.numbers)}q"

    def welcome(self, token):
        self.tokens.append(token)
        ((self.ids[token],),) = self.sql("SELECT guest FROM tokens WHERE hash = ?", hashed(token))

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.server.db)) as db:
            return db.execute(query, parameters).fetchall()

    def log(self, night):
        rows = self.sql("SELECT body FROM records WHERE night = ? ORDER BY seq", night)
        return [json.loads(body) for (body,) in rows]

    def stored(self):
        tables = "records", "tokens", "receipts", "seat_passes", "guests_nights"
        counts = [self.sql(f"SELECT count(*) FROM {table}") for table in tables]
        return counts, self.sql("SELECT * FROM nights ORDER BY opened_at DESC, night LIMIT 20")

    def guest(self, token, night=None):
        return Guest(self.server, {"night": night or self.nights[-1], "token": token})

    def anyone(self):
        return self.guest(self.rng.choice([*self.tokens, None]))

    def host(self):
        """Mostly. Whatever a host does is also tried by those who may not."""
        hosts = (one for one in map(self.guest, self.tokens) if one.view()["hosting"])
        return self.anyone() if self.rng.random() < 0.2 else next(hosts, None) or self.anyone()

    def some_seat(self):
        """Mostly one that is or was a guest's."""
        view = self.guest(None).view()
        held = [n for n, seat in enumerate(view["seats"]) if not seat["homie"]]
        return self.rng.choice([*held * 2, *view["vacated"] * 4, len(view["seats"]) - 1, 9])

    def tried(self, guest, path, body):
        """The answer, or else None, once a refusal is seen to have changed nothing."""
        before = self.stored()
        answer = guest.post(path, body, key=self.unique("key") if guest.token else None)
        assert answer.status_code < 500, answer.text
        if not answer.is_success:
            self.seen["refusals"] += 1
            assert self.stored() == before, answer.text
            return None
        # Homies that a request has left to the server's timer.
        eventually(lambda: not self.sql("SELECT 1 FROM nights WHERE due IS NOT NULL"))
        found = answer.json()
        if found.get("token") not in (None, *self.tokens):
            self.welcome(found["token"])
        self.seen[body.get("command", {}).get("type", path[1:])] += 1
        return found

    def send(self, guest, kind, prompt=None, **fields):
        return self.tried(
            guest, "/commands", {"command": {"type": kind, **fields}, "prompt": prompt}
        )

    def join(self):
        guest = self.anyone() if self.rng.random() < 0.2 else self.guest(None)
        self.tried(guest, "/seats", {"name": self.unique("Name")})

    def answer(self):
        guests = [self.guest(token) for token in self.rng.sample(self.tokens, len(self.tokens))]
        view = guests[0].view()
        if view["phase"] != "playing":
            return self.start() if view["phase"] == "lobby" else self.next_game()
        for guest in guests:
            for prompt in guest.view()["prompts"][:1]:
                who = self.anyone() if self.rng.random() < 0.1 else guest
                if prompt["kind"] == "say":
                    self.typed.append(self.unique("Text"))
                    return self.send(who, "say", prompt["key"], text=self.typed[-1])
                if prompt["kind"] == "intro":
                    return self.send(who, "play", prompt["key"], form="phone")
                return self.send(who, "autopilot", prompt["key"])
        return None

    def start(self):
        if self.guest(None).view()["game"] == "drink-exchange":
            self.send(self.host(), "add_homie", level="easy")
        self.send(self.host(), "start")

    def move(self):
        guest, seat = self.host(), self.some_seat()
        if self.rng.random() < 0.3:
            guest = self.anyone()
            seat = self.rng.choice(guest.view()["yours"] or [seat])
        if given := self.tried(guest, "/passes", {"seat": seat}):
            self.passes.append((given["pass"], seat in guest.view()["yours"]))
        if self.passes:
            seat_pass, own = self.passes[-1 if given else self.rng.randrange(len(self.passes))]
            mover = self.rng.choice([guest, self.guest(None)])
            if self.tried(mover, "/move-ins", {"pass": seat_pass}) and own:
                moves = [
                    one for one in self.log(mover.night) if one["command"]["type"] == "move_in"
                ]
                self.trusted.add((mover.night, moves[-1]["seq"]))

    def leave(self):
        guest = self.anyone()
        self.send(guest, "leave", seat=self.rng.choice(guest.view()["yours"] or [0]))

    def remove(self):
        host, seat = self.host(), self.some_seat()
        before = host.view()["kept_out"]
        if view := self.send(host, "remove_guest", seat=seat):
            self.removed |= dict.fromkeys(view["kept_out"][len(before) :], host.night)

    def hide(self):
        for text in self.rng.sample(self.typed[-6:], min(len(self.typed), 2)):
            if self.send(self.host(), "hide", text=text):
                self.hidden.add(text)

    def lock(self):
        self.send(self.host(), "set_door", locked=self.rng.random() < 0.4)

    def hand_over(self):
        self.send(self.host(), "hand_over", seat=self.some_seat())

    def end(self):
        self.send(self.host(), "end")

    def next_game(self):
        game, options = self.rng.choice(GAMES)
        options = options | {"timer": self.rng.choice([None] * 5 + [-1])}
        if view := self.send(self.host(), "rematch", game=game, options=options):
            self.nights.append(view["rematch"])

    def fork(self):
        guest = self.guest(self.rng.choice(self.tokens), self.rng.choice(self.nights))
        body = {"step": self.rng.randint(1, len(self.log(guest.night))), "seat": 0}
        if opened := self.tried(guest, "/forks", body):
            self.forks.append((opened["night"], guest.night))

    def purge(self):
        if len(self.nights) > 1:
            night = self.nights.pop(self.rng.randrange(len(self.nights) - 1))
            with open_store(self.server.db) as store:
                store.purge([night])
            forks = [fork for fork, parent in self.forks if parent == night]
            self.forks = [one for one in self.forks if one[0] not in forks]
            self.purged += [night, *forks]
            self.seen["purge"] += 1

    def step(self):
        weights = {self.answer: 24, self.join: 4, self.move: 6, self.hide: 5, self.remove: 3}
        weights |= dict.fromkeys([self.leave, self.lock, self.fork, self.purge], 2)
        weights |= dict.fromkeys([self.hand_over, self.end, self.next_game], 1)
        self.rng.choices(list(weights), list(weights.values()))[0]()
        others = [*self.nights, *(fork for fork, _ in self.forks)]
        night = self.rng.choice([self.nights[-1], self.nights[-1], self.rng.choice(others)])
        token = self.rng.choice([self.tokens[-1], self.rng.choice([*self.tokens, None])])
        Audit(self, self.guest(token, night)).every_route()


class Audit:
    """All that one guest or spectator can get of one night, held against the account."""

    def __init__(self, evening, guest):
        self.evening, self.guest, self.log = evening, guest, evening.log(guest.night)
        self.over = self.last("ended") is not None
        self.public = {}
        self.me = evening.ids.get(guest.token)

    def events(self, step, log=None):
        return [(one["seq"], event) for one in (log or self.log)[:step] for event in one["events"]]

    def last(self, kind, log=None):
        return next((e for _, e in self.events(None, log)[::-1] if e["type"] == kind), None)

    def may_know(self, seat, kind, step):
        """It arose while this guest held the seat, or someone who passed it on to them."""
        holders, since, born = [], {}, None
        for seq, event in self.events(step):
            match event:
                case {"type": "seat_taken", "place": place}:
                    holders.append(place.get("guest"))
                case {"type": "seat_removed", "seat": gone}:
                    del holders[gone]
                case {"type": "seats_shuffled", "order": order}:
                    holders = [holders[old] for old in order]
                case {"type": "seat_passed", "seat": passed, "place": place}:
                    holders[passed] = place.get("guest")
                    # A fork's guest knows its parent's dice, and so all its secrets.
                    forked = "fork" in self.log[0]["command"]
                    if not forked and (self.guest.night, seq) not in self.evening.trusted:
                        since[passed] = seq
            if event["type"] == kind and event.get("seat", seat) == seat:
                born = seq
        return holders[seat] == self.me and born > since.get(seat, 0)

    def every_route(self):
        guest, rng, evening = self.guest, self.evening.rng, self.evening
        answers = [guest.get()]
        seat = {"seat": rng.choice([*answers[0].json()["yours"] * 2, rng.randrange(4)])}
        answers.append(guest.get(**seat))
        for eyes in {}, seat, {"seat": "all"}:
            step = rng.randint(max(len(self.log) - rng.choice([4, 12, 999]), 1), len(self.log))
            answers.append(guest.get("/replay", step=step, **eyes))
        views = [answer.json() for answer in answers if answer.is_success]
        with rng.choice([guest.stream, guest.socket])() as following:
            views.append(following.until(1) if hasattr(following, "until") else next(following))
        answers += [guest.get("/evening"), guest.get("/review")]
        for path in "/v1/nights", "/v1/record", f"/v1/codes/{evening.code}?watch=true":
            answers.append(evening.server.http.get(path, headers=auth(guest.token)))
        assert guest.get("/log").is_success == self.over
        for purged in evening.purged[-2:]:
            assert evening.guest(guest.token, purged).get().status_code == 404
        self.check_texts(json.dumps(views), "".join(answer.text for answer in answers))
        for view in views:
            self.check_view(view)
        evening.seen["responses"] += len(answers) + 2

    def check_texts(self, views, answers):
        evening, told = self.evening, views + answers
        assert (
            self.over
            or "fork" in self.log[0]["command"]
            or self.log[0]["command"]["seed"] not in told
        )
        assert not [text for text in evening.hidden if text in told]
        door = self.last("door_set", evening.log(evening.nights[-1]))
        if door and door["locked"]:
            assert evening.code not in told
            evening.seen["looks at a locked door"] += 1
        for name, night in evening.removed.items():
            played_in = [one for one in evening.nights if name in json.dumps(self.seated(one))]
            if night in evening.purged and not played_in:
                assert name not in told
                assert not evening.sql("SELECT 1 FROM records WHERE instr(body, ?)", f'"{name}"')
                evening.seen["looks for a purged name"] += 1

    def seated(self, night):
        return [e["place"] for _, e in self.events(None, self.evening.log(night)) if "place" in e]

    def check_view(self, view):
        host = (self.last("host_changed") or self.last("opened"))["host"]
        assert host == self.me or not view["kept_out"]
        if self.over:
            return
        for seat, kind in secrets_in(view["table"]):
            assert self.may_know(seat, kind, view["seq"]), (seat, kind, view["seq"], self.log)
            self.evening.seen["own secrets"] += 1
        if (step := view["seq"]) not in self.public:
            self.public[step] = ok(self.guest.spectator.get("/replay", step=step))["table"]
            assert secrets_in(self.public[step]) == []
        assert view["table"] == self.public[step]
        self.evening.seen["views of a veiled seat"] += not {*view["veiled"]}.isdisjoint(
            view["yours"]
        )
