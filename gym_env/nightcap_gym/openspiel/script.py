"""A script as a tree. It is run from the top after each step and each draw."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Self

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from nightcap_core import Luck
from nightcap_core.lazy import lazy
from nightcap_core.script.features.position import Position
from nightcap_core.script.game.encoding import ScriptEncoding
from nightcap_core.script.game.terminal import spoken
from nightcap_core.script.kit.asking import Answer, Race
from nightcap_core.script.kit.hidden import Dealer
from nightcap_core.script.kit.script import Ask
from nightcap_core.script.run.runner import Runner, Setting, win_shares
from nightcap_core.script.run.views import Scene
from nightcap_core.script.run.worlds import Tape, Worlds
from nightcap_gym.openspiel.adapter import CHANCE, TERMINAL, Node

MOST_OUTCOMES = 2**16
TURNS_IN_A_TENSOR = 32
_MOST_WORLDS = 200


class _Wanted(Exception):
    """A draw that chance has yet to make. Holds the list's size and the count; none: a question."""


class _Chance(Dealer):
    """It has no luck of its own, but for the draws that can fall only one way."""

    def __init__(self, past: Tape) -> None:
        super().__init__("", past.draws, past.questions)
        self._given, self.taken = len(past.draws), list[Sequence[int]]()

    def places(self, size: int, count: int) -> Sequence[int]:
        if len(self.taken) >= self._given and count and size > 1:
            raise _Wanted(size, count)
        self.taken.append(super().places(size, count))
        return self.taken[-1]

    def next_question(self) -> Any:
        if self.asked == len(self.questions):
            raise _Wanted
        return super().next_question()


class Stop(Struct, frozen=True, dict=True):
    """Where the script waits for answers, or has ended. What the seats see is made on demand."""

    setting: Setting
    past: Tape
    answers: Mapping[int, Mapping[int, Answer]]
    """By seat in the order asked, the answer that each of its actions gives."""
    race: bool = False
    shares: tuple[float, ...] = ()

    @lazy
    def scene(self) -> Scene:
        return self._scene(remembering=[seat for side in self.setting.sides for seat in side])

    @lazy
    def in_words(self) -> Scene:
        return self._scene(watched=True)

    def ask(self, seat: int) -> Ask:
        return self.scene.asks[seat].ask

    def _scene(self, **how: Any) -> Scene:
        dealer = Dealer("", self.past.draws, self.past.questions)
        return Scene(self.setting, _run(self.setting, dealer, self.past, **how))


class ScriptNode(Node, frozen=True):
    setting: Setting
    encoding: ScriptEncoding
    past: Tape
    stops: tuple[Stop, ...] = ()
    picks: tuple[tuple[int, ...], ...] = ()
    """For each stop, the actions so far."""
    wanted: tuple[int, ...] | None = None
    """At a chance node, what `_Wanted` holds."""
    drawn: tuple[int, ...] = ()

    @property
    def player(self) -> int:
        if self.wanted is not None:
            return CHANCE
        asked = [*self.stops[-1].answers]
        return asked[len(self.picks[-1])] if asked else TERMINAL

    def actions(self) -> Sequence[int]:
        if self.wanted:
            return [place for place in range(self.wanted[0]) if place not in self.drawn]
        if self.wanted is not None:
            return [n for n, one in enumerate(self._content) if one not in self.past.questions]
        return [*self.stops[-1].answers.get(self.player, ())]

    def after(self, action: int) -> Self:
        past = self.past
        if self.wanted:
            (size, count), drawn = self.wanted, (*self.drawn, action)
            # The last one left is no choice, so chance is not asked for it.
            if len(drawn) < min(count, size - 1):
                return replace(self, drawn=drawn)
            places = (*drawn, *{*range(size)} - {*drawn})[:count]
            return self.run(past._replace(draws=(*past.draws, places)))
        if self.wanted is not None:
            return self.run(past._replace(questions=(*past.questions, self._content[action])))
        picks, asked = (*self.picks[-1], action), self.stops[-1].answers
        node = replace(self, picks=(*self.picks[:-1], picks))
        if len(picks) < len(asked):
            return node
        step = {seat: asked[seat][pick] for seat, pick in zip(asked, picks, strict=True)}
        return node.run(past._replace(steps=(*past.steps, step)))

    def run(self, past: Tape) -> Self:
        """The node at which the script next needs an answer or a draw, or ends."""
        dealer, run, wanted = _Chance(past), None, None
        try:
            run = _run(self.setting, dealer, past)
        except _Wanted as need:
            wanted = need.args
        past = past._replace(draws=tuple(dealer.taken))
        node = replace(self, past=past, wanted=wanted, drawn=())
        if run is not None:
            stop = _stop(self.setting, past, run)
            return replace(node, stops=(*self.stops, stop), picks=(*self.picks, ()))
        if wanted and wanted[0] > MOST_OUTCOMES:
            raise ValueError(
                f"It draws from {wanted[0]:,} things, and {MOST_OUTCOMES:,} is the most."
            )
        if not node.actions():
            raise ValueError("It takes more questions than its `content` has.")
        return node

    def label(self, action: int) -> str:
        if self.wanted is not None:
            return f"draw {action} of {self.wanted[0]}" if self.wanted else f"question {action}"
        stop, names = self.stops[-1], [f"Player {seat}" for seat in range(self._players)]
        options = stop.in_words.asks[self.player].ask.options
        labels = {
            one: spoken(options[answer], names) if isinstance(answer, int) else str(answer or "")
            for one, answer in stop.answers[self.player].items()
        }
        # OpenSpiel finds an action by its label, and a hand can hold two of a kind.
        own = labels.pop(action)
        return f"{own} (action {action})" if own in labels.values() else own

    def win_shares(self) -> Sequence[float]:
        return self.stops[-1].shares

    def seen(self, seat: int) -> str:
        if (at := self.position(seat)) is None:
            return f"Seat {seat}"
        parts = "round", "players", "asked", "answers", "known"
        seen = {part: getattr(at, part) for part in parts}
        if at.ask:
            seen |= {part: getattr(at.ask, part) for part in ("values", "barred", "facts")}
        return f"Seat {seat}\n{msgspec.json.encode(seen, enc_hook=int).decode()}"

    def recalled(self, seat: int) -> str:
        """The seat's memory, which is also all that `redrawn` goes by."""
        memory = self.stops[-1].scene.memory(seat) if self.stops else None
        lines = [" ".join([f"{check:08x}", *map(repr, shown)]) for check, *shown in memory or ()]
        pick = self._pick(-1, seat) if self.stops else None
        return "\n".join([f"Seat {seat}", *lines, *[f"Picked {pick}"] * (pick is not None)])

    def observation(self, seat: int) -> NDArray[np.float32]:
        return self.encoding.observer.observe(self.position(seat))

    def position(self, seat: int) -> Position | None:
        """What the seat knew at the last stop."""
        return self._position(self.stops[-1], seat) if self.stops else None

    def memory(self, seat: int) -> NDArray[np.float32]:
        """The observation now; then the observation and the pick of the seat's latest turns."""
        now, most = self.observation(seat), min(self.setting.script.most_turns, TURNS_IN_A_TENSOR)
        turns = np.zeros((most, len(now) + len(self.encoding.actions)), np.float32)
        picked = [(stop, self._pick(number, seat)) for number, stop in enumerate(self.stops)]
        own = [(stop, pick) for stop, pick in picked if pick is not None][-most:]
        for row, (stop, pick) in zip(turns, own, strict=False):
            row[: len(now)] = self.encoding.observer.observe(self._position(stop, seat))
            row[len(now) + pick] = 1
        return np.concatenate([now, turns.ravel()])

    def redrawn(self, seat: int, rng: Random) -> Sequence[int]:
        memory, luck = self.stops[-1].scene.memory(seat) or (), Luck(rng.randbytes(16).hex())
        worlds = Worlds(self.setting, seat, memory, luck, self._content, len(self.past.questions))
        for _ in range(_MOST_WORLDS):
            worlds.work = 0
            if (history := self._history(worlds.find(), seat, rng)) is not None:
                return history
        raise ValueError(f"No world with these players' decoys fits what seat {seat} has seen.")

    def _history(self, world: Tape, seat: int, rng: Random) -> list[int] | None:
        """None if it needs a text that its player has no action for."""
        node, history, guessed = root(self.setting, self.encoding), [], False
        while (len(node.stops), node.player) != (len(self.stops), self.player):
            if node.player == TERMINAL or len(node.stops) > len(self.stops):
                return None
            if node.wanted is not None:
                action = node._luck_of(world)
            elif len(node.stops) == len(self.stops):
                own = self._pick(-1, seat) if node.player == seat else None
                action = rng.choice(node.actions()) if own is None else own
            elif (action := node._answer_of(world)) is None:
                action, guessed = rng.choice(node.actions()), True
            if action is None or action not in node.actions():
                return None
            history.append(action)
            node = node.after(action)
        return None if guessed and node.recalled(seat) != self.recalled(seat) else history

    def _luck_of(self, world: Tape) -> int | None:
        if not self.wanted:
            later = world.questions[len(self.past.questions) :]
            return self._content.index(later[0]) if later else None
        places = [*world.draws[len(self.past.draws) :], ()][0][len(self.drawn) :]
        return places[0] if places else None

    def _answer_of(self, world: Tape) -> int | None:
        stop = self.stops[-1]
        answers, given = (
            stop.answers[self.player],
            world.steps[len(self.stops) - 1].get(self.player),
        )
        if stop.race and given is None:
            return max(answers)
        return next((action for action, answer in answers.items() if answer == given), None)

    def _pick(self, number: int, seat: int) -> int | None:
        return dict(zip(self.stops[number].answers, self.picks[number], strict=False)).get(seat)

    def _position(self, stop: Stop, seat: int) -> Position:
        sides, crowd = self.setting.sides, self.setting.crowd
        return self.encoding.observer.position(stop.scene.view((seat,), {}), sides, seat, crowd)

    @property
    def _content(self) -> Sequence[Any]:
        return self.setting.script.content_for(self.setting.crowd)

    @property
    def _players(self) -> int:
        return sum(map(len, self.setting.sides))


def root(setting: Setting, encoding: ScriptEncoding) -> ScriptNode:
    start = Tape("", (), (), ())
    return ScriptNode(setting, encoding, start).run(start)


def _run(setting: Setting, dealer: Dealer, past: Tape, **how: Any) -> Runner:
    run = Runner(setting, dealer, **how)
    for step in past.steps:
        run.answer(step)
    return run


def _stop(setting: Setting, past: Tape, run: Runner) -> Stop:
    """Where a text is wanted, the actions are the script's decoys, or else to sit out.

    Nobody draws.
    """
    script, answers = setting.script, dict[int, Mapping[int, Answer]]()
    for who, asking in run.asks.items():
        if asking.kind == "sketch":
            answers[int(who)] = {0: ()}
        elif asking.typed:
            decoys = script.decoys(Scene(setting, run).asks[who].ask)[: script.most_options]
            answers[int(who)] = dict(enumerate(decoys or [""]))
        elif asking.legal and len(asking.options) <= script.most_options:
            answers[int(who)] = {option: option for option in asking.legal}
        else:
            raise ValueError(f"A question needs 1 to {script.most_options} options.")
    if run.scores is None:
        return Stop(setting, past, answers, type(run.asks) is Race)
    shares = zip(win_shares(run.scores), setting.sides, strict=True)
    return Stop(setting, past, {}, shares=tuple([share for share, side in shares for _ in side]))
