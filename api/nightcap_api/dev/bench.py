"""The night that the author's page shows, and what its buttons do to it."""

import logging
import sys
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from nightcap_api.dev.plan import MAX_PLAYERS, NAMES, Plan, by_a_person
from nightcap_api.dev.replaying import first_records, replayed
from nightcap_api.runtime import clock
from nightcap_api.runtime.guard.watch import Watch
from nightcap_core import Message, Prompt, Refusal
from nightcap_core.game import AnyGame
from nightcap_core.registry import plug_in
from nightcap_replays import open_store
from nightcap_replays.checking.blame import explained
from nightcap_replays.files import write_whole
from nightcap_replays.store.rows import Write

PLAN, PROBLEM = "plan.json", "problem.txt"
_USUAL_SEATS = 3


class Seating(Message, frozen=True):
    players: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
    homies: Annotated[int, Meta(ge=0, le=98)]


class Shown(Struct, frozen=True):
    """All that the page draws. `phones` pair each name with its token."""

    title: str
    night: str | None
    phones: list[tuple[str, str]]
    homies: int
    seats: tuple[int, int]
    timers: bool
    note: str
    problem: str


class Bench(logging.Handler):
    """As a handler of the server's log, it sees what the game raises during play."""

    def __init__(self, home: Path, db: str, game: AnyGame | None) -> None:
        super().__init__(logging.ERROR)
        self._home, self._db, self._busy = home, db, Lock()
        self._plan = msgspec.json.decode((home / PLAN).read_bytes(), type=Plan)
        self._game = game and self._with_a_switch_for_timers(game)
        self.night: str | None = None
        self._left: set[str | None] = set()
        self._note = self._problem = ""

    def shown(self) -> Shown:
        plan, game = self._plan, self._game
        players = range(plan.players or 0) if self.night else ()
        return Shown(
            game.title if game else "Nightcap",
            self.night,
            [(NAMES[number], plan.guest(number).token) for number in players],
            plan.homies,
            (game.min_seats, game.max_seats) if game else (0, 0),
            plan.timers,
            self._note,
            (self._home / PROBLEM).read_text("utf-8") or self._problem,
        )

    def emit(self, record: logging.LogRecord) -> None:
        if (error := sys.exception()) is not None and Watch.current().night not in self._left:
            self._problem = explained(error)

    def go_on(self, timers: bool | None = None) -> None:
        """With the moves so far."""
        with self._busy:
            plan = self._caught_up()
            self._stage(plan if timers is None else replace(plan, timers=timers))

    def begin_anew(self, seating: Seating) -> None:
        with self._busy:
            players, homies = seating.players, seating.homies
            self._stage(replace(self._plan, players=players, homies=homies, seed=None, records=[]))

    def step_back(self) -> None:
        """To before a person's last answer, or the Homies would give theirs again at once."""
        with self._busy:
            plan = self._caught_up(whole=True)
            answers = [n for n, one in enumerate(plan.records) if one["prompt"]]
            own = [n for n in answers if by_a_person(plan.records[n])] or answers[:1]
            self._stage(replace(plan, records=plan.records[: own[-1] if own else None]))

    def _caught_up(self, whole: bool = False) -> Plan:
        if not self._plan.db:
            return self._plan
        with open_store(self._plan.db) as store:
            return self._plan.caught_up(store, whole)

    def _stage(self, plan: Plan) -> None:
        if self._game is None:
            return
        self._plan, self._note, self._problem = plan, "", ""
        try:
            self._replay(self._game)
        except Exception as error:
            self._problem = explained(error)

    def _replay(self, game: AnyGame) -> None:
        plan, at, note = self._plan, clock.now(), ""
        try:
            found = replayed(game, plan.records, at) if plan.records else None
        except Refusal as refusal:
            found, note = (
                None,
                f"The last night does not fit, so this is a new one: {refusal}",
            )
        if found is None:
            plan = _seated(game, plan)
            plan = replace(plan, records=first_records(game, plan, at))
            found = replayed(game, plan.records, at)
        elif steps := sum(bool(one.prompt) for one in found.night.records):
            note = f"Replayed {steps} {'answer' if steps == 1 else 'answers'}."
        night = found.night
        keys = [plan.guest(number).key for number in range(MAX_PLAYERS)]
        with open_store(self._db) as store:
            store.write(Write.between(None, night, keys))
        self._plan = replace(plan, db=self._db, night=night.id, fitted=night.seq)
        write_whole(self._home / PLAN, msgspec.json.encode(self._plan), private=True)
        self._left |= {self.night} - {None}
        self.night, self._problem = night.id, found.problem
        self._note = f"{note} {found.misfit}".strip()

    def _with_a_switch_for_timers(self, game: AnyGame) -> AnyGame:
        """It runs in this process, so that an error can be shown with its message."""
        bench, base = self, type(game)

        def prompts(self: AnyGame, state: Any) -> Sequence[Prompt]:
            asked = base.prompts(self, state)
            return asked if bench._plan.timers else [replace(one, seconds=None) for one in asked]

        return plug_in(type(base.__name__, (base,), {"prompts": prompts}), trusted=True)


def _seated(game: AnyGame, plan: Plan) -> Plan:
    """With as many seats as the game takes. Homies make up what is missing."""
    players = plan.players or max(max(_USUAL_SEATS, game.min_seats) - plan.homies, 1)
    players = min(max(players, game.min_seats * game.people_only), game.max_seats, MAX_PLAYERS)
    homies = min(max(plan.homies, game.min_seats - players), game.max_seats - players)
    return replace(plan, players=players, homies=homies)
