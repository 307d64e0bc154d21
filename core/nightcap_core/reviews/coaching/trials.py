"""Trying one seat's options in worlds that it could not tell from the real one.

Work is counted, never timed, so that advice follows from the night alone. A unit is about what one
answer of a script costs.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, cast

from msgspec.structs import replace

from nightcap_core.game import AnyGame, win_share
from nightcap_core.luck import Luck
from nightcap_core.messages import Actor, Player, Prompt, to_seat
from nightcap_core.night.homies import table_for
from nightcap_core.playouts import DealsScripts
from nightcap_core.playouts.script_loop import Whims
from nightcap_core.playouts.seating import decided
from nightcap_core.records.codec import codec_of
from nightcap_core.refusal import Untimely
from nightcap_core.script.game.adapter import ScriptGame, ScriptState
from nightcap_core.script.homies.levels import LEVELS, answer_to
from nightcap_core.script.homies.questions import AboutNeeded, questions_of
from nightcap_core.script.kit.asking import Answer, Race
from nightcap_core.script.kit.script import ranks
from nightcap_core.script.run.match import Match
from nightcap_core.script.run.runner import Runner, win_shares
from nightcap_core.script.run.worlds import Tape, Worlds

_RUN, _WORLD_STEP = 8, 4
"""The start of a script, and for each player a step in the making of its world."""
_MOVE, _CHOICES_A_UNIT, _MODEL = 10, 8, 30
"""A decider's move, which costs more the more choices it has, and asking the game's model."""
_FAIR_TRIES = 30


class Spent(Exception):
    """The work has run out."""


class Trial(ABC):
    """For one choice. Every option meets the same worlds, the same luck and the same whims."""

    most_options: int

    def __init__(
        self, game: AnyGame, state: Any, players: Sequence[Player], prompt: Prompt, seat: int
    ) -> None:
        self.game, self.state, self.players = game, state, tuple(players)
        self.prompt, self.seat = prompt, seat
        # Not the night's seed or its step, of which the seat knew nothing.
        self.luck = Luck(f"coach/{seat}/{prompt.turn}")
        self._level = [Player(one.name, game.autopilot) for one in players]
        """A model that knew a seat to be weak would find that nothing it does matters."""
        self.work = self.limit = self._worlds_made = 0

    def charge(self, work: int) -> None:
        self.work += work
        if self.work > self.limit:
            raise Spent

    def chances(self, commands: Sequence[Any]) -> list[float]:
        """Each one's chance to win, in the next world."""
        self._worlds_made += 1
        luck = Luck(f"{self.luck.seed}/{self._worlds_made}")
        world, whims = self._world(luck), Whims()
        whims.luck = luck
        return [self._chance(world, command, whims) for command in commands]

    @abstractmethod
    def _world(self, luck: Luck) -> Any: ...

    @abstractmethod
    def _chance(self, world: Any, command: Any, whims: Whims) -> float: ...

    def _standing(self, state: Any, at_horizon: bool = True) -> float | None:
        winners = self.game.outcome(state)
        if not at_horizon and winners is None:
            return None
        if (chances := self.game.chances(state, self._level)) is None:
            return None if winners is None else win_share(self.seat, winners)
        self.charge(_MODEL + len(chances))
        return chances[self.seat]


class DeciderTrial(Trial):
    """The autopilot plays every seat on: to the end, or where the game has a model of the chances,
    until the seat's own run of moves is over."""

    most_options = 10

    def _world(self, luck: Luck) -> Any:
        self.charge(_MOVE)
        return self.game.resample(self.state, self.seat, luck)

    def _chance(self, world: Any, command: Any, whims: Whims) -> float:
        game, prompt, seat = self.game, self.prompt, self.seat
        answer, minigame = game.homies[game.autopilot].answer, game.minigame(world)
        while True:
            self.charge(_MOVE + len(prompt.choices or ()) // _CHOICES_A_UNIT)
            actor = Actor("homie", seat, prompt.key, self.players)
            world = decided(game, world, actor, command, whims.luck)
            prompts = () if game.outcome(world) is not None else game.prompts(world)
            asked = any(self.seat in one.seats for one in prompts)
            chance = self._standing(world, not asked or game.minigame(world) != minigame)
            if chance is not None:
                return chance
            if not prompts:
                raise Untimely("stalled", "The game has no winners, and no prompt is open.")
            seat = (prompt := prompts[0]).seats[0]
            table = table_for(answer, game, world, seat)
            given = answer(table, to_seat(prompt, seat), whims.at(seat, prompt.turn))
            command = codec_of(game).command(given)


class ScriptTrial(Trial):
    """`normal` Homies play the script to its end, without search. After a card, the game that dealt
    it says what that result is worth."""

    most_options = 24

    def __init__(self, match: Match, *choice: Any) -> None:
        super().__init__(*choice)
        self._match, self._setting = match, match.setting
        memory, self._questions = match.memory(self.seat), questions_of(match.setting.script)
        self._worlds = Worlds(self._setting, self.seat, memory, self.luck, fair_tries=_FAIR_TRIES)
        sides = self._setting.sides
        self._side = next(at for at, seats in enumerate(sides) if self.seat in seats)
        self._world_step = _WORLD_STEP + sum(map(len, sides))
        self._dealer: Any = None
        self._worths: dict[tuple[float, ...], float] = {}

    def _world(self, luck: Luck) -> Tape:
        worlds, before = self._worlds, self._worlds.work
        try:
            return worlds.find(before + (self.limit - self.work) // self._world_step + 1)
        finally:
            self.charge((worlds.work - before) * self._world_step)

    def _chance(self, world: Tape, command: Any, whims: Whims) -> float:
        run, steps = world.run(self._setting), [*world.steps]
        try:
            self.charge(_RUN + sum(map(len, steps)) // 2)
            own = {self.seat: command.option}
            # The seat did get its chance in this race, so nobody was quicker.
            pressed = type(run.asks) is Race and command != (self.prompt.choices or ())[-1]
            answers = own if pressed else self._answers(run, whims) | own
            while True:
                run.answer(answers)
                steps.append(answers)
                self.charge(len(answers) + 1)
                if run.scores is not None:
                    return self._worth(world, steps, run)
                answers = self._answers(run, whims)
        finally:
            run.close()

    def _answers(self, run: Runner, whims: Whims) -> dict[int, Answer]:
        level, race, step = LEVELS["normal"], type(run.asks) is Race, run.table.step
        try:
            asked = {int(who): self._questions.asked(one) for who, one in run.asks.items()}
            return {n: answer_to(asked[n], level, whims.at(n, step), race, None) for n in asked}
        except AboutNeeded:
            return self._answers(run, whims)

    def _worth(self, world: Tape, steps: Sequence[dict[int, Answer]], run: Runner) -> float:
        game, scores = self.game, tuple(run.scores or ())
        if not isinstance(game, DealsScripts):
            return win_shares(scores)[self._side]
        order = tuple(ranks(scores)) if scores[1:] else scores
        if order not in self._worths:
            self.charge(_MOVE + len(self.players))
            self._dealer = self._dealer or game.resample(self.state, self.seat, self.luck)
            match = replace(self._match, secret=world.secret, draws=world.draws, open_answers=())
            actor = Actor("homie", players=self.players)
            after = game.after_match(self._dealer, match.played(steps, run), actor, self.luck)
            self._worths[order] = self._standing(after) or 0.0
        return self._worths[order]


def match_of(game: AnyGame, state: Any) -> Match | None:
    """The script that is being played, as the whole game or as one of its cards."""
    if isinstance(game, ScriptGame):
        return cast(ScriptState, state).match
    match = game.latest_match(state) if isinstance(game, DealsScripts) else None
    return match if match and match.scores is None else None


def trial_of(
    game: AnyGame, state: Any, players: Sequence[Player], prompt: Prompt, seat: int
) -> Trial:
    match, choice = match_of(game, state), (game, state, players, prompt, seat)
    if match is None or (isinstance(game, DealsScripts) and game.chances(state, players) is None):
        return DeciderTrial(*choice)
    return ScriptTrial(match, *choice)
