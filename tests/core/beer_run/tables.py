"""Beer Run positions for tests: given this table, when this answer, then that."""

from itertools import count

from msgspec.structs import replace

from nightcap_core import Luck, Night, Place, find_game
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.games.beer_run.model.board import Board

HOST = "guest-0"


class Table:
    def __init__(self, game="beer-run", people=4, homies=0, seed="test", **options):
        places = [Place(f"Guest {n}", f"guest-{n}") for n in range(people)]
        places += [Place(f"Homie {n}", homie="normal") for n in range(homies)]
        self.night = Night.open(find_game(game), HOST, places, seed=seed, options=options)
        self.mark = 0
        self.command("start")

    @property
    def run(self):
        return self.night.state.table

    @property
    def view(self):
        return self.night.view().table

    @property
    def prompt(self):
        return self.night.state.prompts[0]

    def each(self, score):
        return [getattr(team, score) for team in self.run.teams]

    def events(self, kind):
        """Of the last command, and what it set off."""
        records = self.night.records[self.mark :]
        return [event for record in records for event in record.events if isinstance(event, kind)]

    def given(self, **changes):
        """Changes the state directly. A list is a value for each team."""
        run = self.run
        for name in [name for name, value in changes.items() if isinstance(value, list)]:
            pairs = zip(run.teams, changes.pop(name), strict=True)
            run = replace(run, teams=tuple(replace(team, **{name: one}) for team, one in pairs))
        self.night = replace(
            self.night, state=replace(self.night.state, table=replace(run, **changes))
        )
        return self

    def command(self, kind, by=HOST, prompt=None, **fields):
        self.mark = self.night.seq
        self.night = self.night.submit(by, {"type": kind, **fields}, prompt=prompt)
        return self

    def answer(self, kind, seat=None, **fields):
        prompt = next(p for p in self.night.state.prompts if seat is None or seat in p.seats)
        guests = [self.night.state.seats[one].guest for one in prompt.seats if seat in (None, one)]
        return self.command(kind, next(filter(None, guests)), prompt.key, **fields)

    def move_on(self):
        return self.command("move_on", question=self.view.question)

    def roll(self, face):
        """By changing the seed to one that rolls it."""
        purpose = f"move/{self.run.round}/{self.run.task.team}/0"
        seed = next(f"{n}" for n in count() if Luck(f"{n}").words(purpose, 1)[0] % 6 + 1 == face)
        state = self.night.state
        self.night = replace(
            self.night, state=replace(state, opened=replace(state.opened, seed=seed))
        )
        return self.answer("roll")

    def at_the_table(self):
        while "table" not in self.view.minigame.forms:
            self.command("redraw")
        return self.answer("play", form="table")

    def on_phones(self):
        while "phone" not in self.view.minigame.forms:
            self.command("redraw")
        return self.answer("play", form="phone")

    def won_by(self, *places, **more):
        return self.at_the_table().answer("report", places=list(places), **more)

    def play_to(self, done):
        while not done(self):
            self.answer("autopilot")
        return self


def board(*spaces, sites=(20, 22, 24, 26, 28, 30), **options):
    """A Full game on a loop of 36 that begins with START and these spaces, and is blue after."""
    loop = ("start", *spaces, *["blue"] * (35 - len(spaces)))
    return Table(**{"board": "loop"} | options).given(board=Board(loop, sites), beers=(1, 2, 3))


def cards_drawn(night):
    return [
        one for record in night.records for one in record.events if isinstance(one, e.CardDrawn)
    ]
