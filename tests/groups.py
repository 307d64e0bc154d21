"""A group in a store, whose games end as a test says."""

from itertools import count

import msgspec

import nightcap_core as nc
from nightcap_core import Night, Place
from nightcap_replays.store.groups.tables import DERIVED, Group
from nightcap_replays.store.rows import Write

WEEK = 7 * 24 * 3_600_000


class Boast(nc.Script):
    """Everyone names their own score."""

    id, title, seats = "boast", "Boast", range(1, 13)

    async def play(self, table):
        for who in table.turns(laps=1):
            who.score(await who.pick("Your score?", range(10)))


def started(game, names, at, **more):
    """Each has a device that no other night has seen, unless a `Place` is given."""
    places = [
        one if isinstance(one, Place) else Place(one, f"g{at}-{n}") for n, one in enumerate(names)
    ]
    night = Night.open(game, places[0].guest, places, at=at, **more)
    return night.submit(places[0].guest, {"type": "start"}, at=at)


def finished(night, scores):
    """`scores` are by seat. A Homie chooses its own."""
    while prompts := night.state.prompts:
        (seat,) = prompts[0].seats
        answer = {"type": "pick", "option": scores[seat]}
        night = night.submit(night.state.seats[seat].guest, answer, prompt=prompts[0].key)
    return night


class Club:
    def __init__(self, store, game, code="BCDFGHJK"):
        self.store, self.game, self.code = store, game, code
        self.id, self.times, self.last = f"group {code}", count(WEEK, 60_000), None

    def play(self, scores, *, goes_on=False, **more):
        """One game, by name and score: the first of an evening, unless that `goes_on`."""
        follows = self.last.id if goes_on else None
        night = started(self.game, scores, next(self.times), rematch_of=follows, **more)
        self.store.write(Write.between(None, night))
        if not goes_on:
            self.attach(night)
        self.last = finished(night, list(scores.values()))
        self.store.write(Write.between(night, self.last))
        return self.last

    def attach(self, night):
        if self.store.groups.with_code(self.code):
            self.store.groups.nights.attach(self.id, night.id)
        else:
            group = Group(self.id, self.code, "Tuesdays", f"key {self.code}", 0)
            self.store.groups.make(group, night.state.host, night.id)

    def read(self, job):
        with self.store.groups.reading(self.id) as pages:
            return job(pages)

    def members(self):
        return {one.name: one for one in self.read(lambda pages: pages.members())}

    def member(self, name):
        member = self.members()[name].id
        return self.read(lambda pages: pages.member(member, [], 100))

    def table(self, season=None):
        """Each name's points, wins and games."""
        found = self.read(lambda pages: pages.season(season) if season else pages.seasons()[0])
        return {one.name: (one.points, one.wins, one.games) for one in found.standings}

    def evenings(self):
        return self.read(lambda pages: pages.evenings(100)).evenings

    def everything(self):
        pages = [self.member(name) for name in self.members()]
        return msgspec.to_builtins([self.read(lambda one: one.seasons()), self.evenings(), pages])


def projections(store):
    return {table: sorted(store._rows(f"SELECT * FROM {table}")) for table in DERIVED}


def wipe_projections(store):
    with store._writing():
        for table in DERIVED:
            store._execute(f"DELETE FROM {table}", [()])
