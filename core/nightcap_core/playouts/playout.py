"""The one loop that plays a night to its learners' next decision."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, cast

import numpy as np

from nightcap_core.game import Homie, win_share
from nightcap_core.learning.encoding import Encoding
from nightcap_core.messages import Actor, SeatPrompt, to_seat
from nightcap_core.night.night import Night
from nightcap_core.playouts.decider_loop import DeciderLoop
from nightcap_core.playouts.script_loop import ScriptLoop, Waiting, WrongAnswer
from nightcap_core.playouts.seating import Part, Seating
from nightcap_core.playouts.trail import caught_up
from nightcap_core.records.actions import action_of
from nightcap_core.script.features.observer import ReadsScripts
from nightcap_core.script.homies.levels import LEVELS
from nightcap_core.script.kit.asking import Race
from nightcap_core.script.kit.script import Scores, Sides
from nightcap_core.script.run.match import Match, scored_sides


class Playout(DeciderLoop):
    """Get one from a `Lineup`. After `play_on` or `play`, `settle` it if it is `waiting`."""

    winners: tuple[int, ...] | None = None
    at = 0
    """The time of all its night's records."""
    _loop: ScriptLoop | None = None
    _world: Night | None = None
    _replayed: tuple[Night, int] | None = None

    def __init__(self, seating: Seating, seed: str, seats: Sequence[int], sides: Sides) -> None:
        super().__init__(seating, seed)
        self.sides = sides
        self.seats = seats
        """Where each of the lineup's sitters sits."""

    def begin(self, world: Night | None = None) -> Self:
        """At the start of the night, or where a resampled one stands."""
        self._world = world
        self.state = world.state.table if world else self.seating.begun(self._whims.luck)
        return self

    def begin_script(self, match: Match, first_turn: int, parts: Mapping[int, Part]) -> Self:
        """With no `state` around it, the script is the whole playout."""
        self._loop = loop = ScriptLoop(match, first_turn, parts)
        self._trail.append(loop.steps)
        return self

    def play(self, actions: Mapping[int, Any]) -> None:
        """Takes a legal action for each seat that is asked. Outside a script, a command will do."""
        if (loop := self._loop) is not None:
            answers, parts = loop.steps[-1], cast(Any, loop.parts)
            for seat in self.asked:
                answers[seat] = actions[seat] - parts[seat].reading.first
        else:
            self._play_commands(actions)
        self.asked.clear()
        self.play_on()

    def play_on(self) -> None:
        while self.winners is None:
            if (loop := self._loop) is None:
                if self.asked or self.waiting:
                    return
                self._step()
                continue
            try:
                if not loop.play_on(self.asked, self.waiting, self._whims):
                    return
            except WrongAnswer as wrong:
                seat, key, refusal = wrong.args
                raise self._blamed(seat, key, refusal) from refusal
            self._leave(loop)

    def play_on_from(self, seat: int) -> None:
        """In a world, where a race has a new order, that learner keeps the chance that it had."""
        prompts = self.seating.game.prompts(self.state)
        if own := [one for one in prompts if one.race and self._learner_for(one) == seat]:
            self._ask_learners(own[:1])
        self.play_on()

    def share(self, seat: int) -> float:
        """Of the win, as the night counts it. It is 0 until the end."""
        return win_share(seat, self.winners)

    def side_share(self, seat: int) -> float:
        """The same for the seat's side, which partners do not divide."""
        if not self.winners or seat not in self.winners:
            return 0.0
        return 1 / len([side for side in self.sides if side[0] in self.winners])

    def observe(self, seat: int, encoding: Encoding[Any] | None = None) -> bytes:
        """As float32. For a seat that is no learner's, give the encoding."""
        if (loop := self._loop) is not None:
            part = loop.parts.get(seat)
            reading = part.reading if part is not None and part.learns and not part.policy else None
            if reading is None:
                reads = encoding or self.seating.learners[seat].encoding
                if isinstance(reads, ReadsScripts):
                    reading = reads.reading(self.state, loop.match.setting, seat)
            if reading is not None:
                return reading.row(loop.run) if seat in self.asked else reading.resting(loop.run)
        encoding = encoding or self.seating.learners[seat].encoding
        table, prompt = self._open.get(seat) or (self._seen(encoding, seat), None)
        return np.asarray(encoding.observe(table, seat, prompt), np.float32).tobytes()

    def question(self, seat: int) -> tuple[Any, SeatPrompt]:
        """The table, as its encoding reads it, and the prompt of a learner who is asked."""
        if self._loop is None:
            return self._open[seat]
        prompt = next(one for one in self.night().state.prompts if seat in one.seats)
        return self._seen(self.seating.learners[seat].encoding, seat), to_seat(prompt, seat)

    def view(self, seat: int) -> Any:
        """The table as the game shows it to that seat."""
        return self.seating.game.view(self._state_now(), (seat,))

    def action_by(self, homie: Homie, seat: int) -> int | None:
        """What that Homie would do for a learner who is asked, if an action stands for it."""
        loop, level = self._loop, LEVELS.get(getattr(homie.answer, "script_level", ""))
        if loop is not None and level is not None and not loop.match.remembers:
            asks, reading = loop.run.asks, loop.parts[seat].reading
            whims = self._whims.at(seat, loop.first_turn + len(loop.steps) - 1)
            option = loop.answer(seat, level, asks[seat], whims, type(asks) is Race)
            return option + (reading.first if reading else 0) if isinstance(option, int) else None
        game, state = self.seating.game, self._state_now()
        table, own = self.question(seat)
        prompt = next(one for one in game.prompts(state) if one.key == own.key)
        command = homie.answer(*self._question(homie.answer, state, prompt, seat))
        return action_of(game, self.seating.learners[seat].encoding, table, own, command)

    def night(self) -> Night:
        """The real night as it stands, with every record. No Homie is asked again for it."""
        night, done = self._replayed or (self._opened(), 0)
        self._replayed = caught_up(night, self._trail, done)
        return self._replayed[0]

    def close(self) -> None:
        """Frees it without the garbage collector. After that, only its night and shares remain."""
        if self._loop is not None:
            self._loop.run.close()
            self._loop = None

    def __getstate__(self) -> dict[str, Any]:
        # A copy may play on differently, and a store refuses two logs with one id.
        loop = self._loop
        script = loop and (loop.match, loop.first_turn, loop.steps, loop.run.table.step)
        return {**vars(self), "_replayed": None, "_loop": script}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if state["_loop"]:
            match, first_turn, steps, taken = state["_loop"]
            parts = self.seating.parts(self.state, match.setting)
            self._loop = ScriptLoop(match, first_turn, parts or {})
            self._loop.catch_up(steps, taken)

    def _opened(self) -> Night:
        return self._world or self.seating.opened(self.seed, self.at)

    def _state_now(self) -> Any:
        current = self._loop is None and self.state is not None
        return self.state if current else self.night().state.table

    def _seen(self, encoding: Encoding[Any], seat: int) -> Any:
        return encoding.seen(self.seating.game.view, self._state_now(), seat)

    def _leave(self, loop: ScriptLoop) -> None:
        run, seating = loop.run, self.seating
        if self.state is None:
            self.winners = winners_of(loop.match, run.scores or ())
            return
        match, actor = loop.match.played(loop.steps, run), Actor("homie", players=seating.players)
        self.state = seating.deals.after_match(self.state, match, actor, self._whims.luck)
        self.close()

    def _step(self) -> None:
        seating, state = self.seating, self.state
        if (winners := self._outcome()) is not None:
            self.winners = winners
            return
        found = seating.deals and seating.deals.match_in(state)
        if found and (parts := seating.parts(state, found[0].setting)):
            self.begin_script(found[0], found[1], parts)
            return
        self._ask_next()


def winners_of(match: Match, scores: Scores) -> tuple[int, ...]:
    sides, best = scored_sides(match.setting, scores), max(scores)
    return tuple(sorted([seat for side, score in sides if score == best for seat in side]))


def settle(playouts: Iterable[Playout]) -> None:
    """Plays on until none is `waiting`, and asks each network once for all its seats."""
    left = [playout for playout in playouts if playout.waiting]
    while left:
        by_network: dict[Any, list[Waiting]] = {}
        for playout in left:
            for one in playout.waiting:
                by_network.setdefault(one[0], []).append(one)
        for answers, waiting in by_network.items():
            given = answers([one[1] for one in waiting])
            for (_, _, into, key, first), answer in zip(waiting, given, strict=True):
                into[key] = answer - first if first else answer
        for playout in left:
            playout.waiting.clear()
            playout.play_on()
        left = [playout for playout in left if playout.waiting]
