"""Playing on from a night's positions: a script by its runner, and a decider move by move."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from nightcap_core.game import AnyGame, win_share
from nightcap_core.learning.encoding import Encoding
from nightcap_core.luck import Luck
from nightcap_core.messages import Actor, to_seat
from nightcap_core.night.homies import table_for
from nightcap_core.playouts.seating import decided
from nightcap_core.records.codec import codec_of
from nightcap_core.refusal import Refusal
from nightcap_core.reviews.chances.by_playouts import Playing, Playout, Position
from nightcap_core.reviews.chances.changes import Change, Floats, WatchedLuck, otherwise
from nightcap_core.reviews.chances.standings import score_features
from nightcap_core.reviews.chances.tapes import Tape, levels_of, work_of
from nightcap_core.script.run.runner import Runner, win_shares

_START = 4
"""Starting a run costs about as much as so many answers."""
_FEWEST_MOVES_AHEAD, _TIMES_AS_LONG = 1000, 4
"""A playout that goes on for much longer than the night did counts as a draw."""


class ScriptPlaying(Playing):
    """Its work is counted in answers."""

    work = 170_000

    def __init__(self, changes: Sequence[Change]) -> None:
        steps = {len(one.after.match.steps): one for one in reversed(changes)}
        self.changes = [steps[step] for step in sorted(steps)]
        self._tape = Tape(changes[-1].after.match)
        self.sides = self._tape.setting.sides
        self._levels = levels_of(changes[-1].players)
        self.usual_work = self.play(Position(0, True), "", whole=True).work

    def lucky(self, change: int) -> bool:
        return change in self._tape.lucky

    def forced(self, change: int) -> bool:
        return change in self._tape.forced

    def play(self, position: Position, seed: str, whole: bool) -> Playout:
        step, tape = position.change, self._tape
        run = tape.run(step, step - position.fresh, seed)
        work, standings = _START + tape.work * step // max(len(tape), 1), []
        players = run.table.players
        last = [(one.points, one.out_at) for one in players]
        for answers in tape.play_on(run, self._levels, seed):
            work += work_of(answers)
            now = [(one.points, one.out_at) for one in players]
            if now != last and run.asks:
                standings.append(_standing(run))
                last = now
                if not whole:
                    break
        run.close()
        return Playout(
            whole, standings, None if run.scores is None else win_shares(run.scores), work
        )

    def features(self, standings: Sequence[Any]) -> Floats:
        points, out, steps, gone = (np.array(one, float) for one in zip(*standings, strict=True))
        gone = np.where(gone < 0, steps / steps.max(), gone)
        focus = [np.mean([self._levels[seat].focus for seat in side]) for side in self.sides]
        return score_features(
            points, out, gone, [np.array(focus), np.array([*map(len, self.sides)])]
        )

    def possible(self, standings: Sequence[Any]) -> Floats:
        return np.where([one[1] for one in standings], 1e-6, 1.0)


def _standing(run: Runner) -> tuple[list[int], list[bool], int, float]:
    table = run.table
    points = [sum([one.points for one in side]) for side in table.sides]
    out = [all(one.out_at is not None for one in side) for side in table.sides]
    return points, out, table.step, (table.round[0] - 1) / table.round[1] if table.round else -1


class DeciderPlaying(Playing):
    """Its work is counted in moves. Standings are what the game's encoding observes, if any."""

    work = 9_000

    def __init__(self, game: AnyGame, changes: Sequence[Change]) -> None:
        self._game, self.changes = game, changes
        self.sides = [(seat,) for seat in range(len(changes[-1].players))]
        self._most = max(_FEWEST_MOVES_AHEAD, _TIMES_AS_LONG * len(changes))
        self._encoding: Encoding[Any] | None = None
        # An encoding may be for other options, or another number of seats.
        with suppress(Refusal, IndexError, ValueError):
            encoding = game.encoding()
            if len({self._observed(encoding, one.after).shape for one in changes}) == 1:
                self._encoding = encoding
        self.usual_work = 1 + self.play(Position(0, True), "", whole=True).work // 2

    def lucky(self, change: int) -> bool:
        drawn = [otherwise(self._game, self.changes[change], seed) for seed in "ab"]
        everyone = range(len(self.sides))
        views = [self._game.view(state, tuple(everyone)) for state, _ in drawn]
        return drawn[0][1] or views[0] != views[1]

    def play(self, position: Position, seed: str, whole: bool) -> Playout:
        game, change, luck = self._game, self.changes[position.change], WatchedLuck(seed)
        state = otherwise(game, change, f"{seed}/now")[0] if position.fresh else change.after
        state = game.fresh_luck(state, Luck(f"{seed}/held"))
        standings, moves, lap = list[Any](), 0, 0
        while (winners := game.outcome(state)) is None:
            # A standing is taken after each deal or roll, and else after two turns each.
            if luck.was_read or lap == 2 * len(self.sides):
                standings.append(self._observed(self._encoding, state))
                luck, lap = WatchedLuck(seed), 0
                if not whole:
                    return Playout(whole, standings, None, moves)
            if moves == self._most or (after := self._moved(state, change, luck)) is None:
                break
            state, moves, lap = after, moves + 1, lap + 1
        shares = [win_share(seat, winners) for (seat,) in self.sides]
        return Playout(whole, standings, shares if winners else self._level(), moves + 1)

    def _level(self) -> list[float]:
        return [1 / len(self.sides)] * len(self.sides)

    def _moved(self, state: Any, change: Change, luck: Luck) -> Any:
        """None if no Homie can go on, as where only a host can."""
        game, players = self._game, change.players
        for prompt in game.prompts(state)[:1]:
            seat = prompt.seats[0]
            level = players[seat].homie if seat < len(players) else None
            answer = game.homies.get(level or "", game.homies[game.autopilot]).answer
            table, whims = table_for(answer, game, state, seat), luck.whims(seat, prompt.turn)
            with suppress(Refusal):
                command = codec_of(game).command(answer(table, to_seat(prompt, seat), whims))
                return decided(
                    game, state, Actor("homie", seat, prompt.key, players), command, luck
                )
        return None

    def _observed(self, encoding: Encoding[Any] | None, state: Any) -> Floats:
        if encoding is None:
            return np.zeros((len(self.sides), 0))
        view = self._game.view
        seen = [encoding.observe(encoding.seen(view, state, n), n, None) for (n,) in self.sides]
        return np.array(seen, float)

    def features(self, standings: Sequence[Any]) -> Floats:
        # To have none of something is often far worse than to have little.
        return np.concatenate([seen := np.array(standings), seen == 0], axis=-1)
