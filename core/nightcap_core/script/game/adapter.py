"""The one adapter that makes a `Game` of a script."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from nightcap_core.choices import Wording
from nightcap_core.exhibits import Exhibit
from nightcap_core.game import LEARNED, Game, too_few_people
from nightcap_core.luck import Luck
from nightcap_core.messages import (
    Actor,
    Begin,
    Evolved,
    Latecomer,
    NewOptions,
    Player,
    Prompt,
    SeatPrompt,
    Viewer,
)
from nightcap_core.packs.preview import Hints, Preview
from nightcap_core.packs.reading import preview_pack
from nightcap_core.refusal import Illegal, Untimely
from nightcap_core.strict_json import convert

from ..homies.levels import searches
from ..kit.content import checksum, fresh_first, kind_of
from ..kit.script import sides_of
from ..run import meanings
from ..run.match import Match, race_order, scored_sides
from ..run.runner import Setting
from ..run.views import SceneView
from . import answers
from . import messages as m
from .homies import WithHomies
from .lesson import Lesson, lesson_of
from .options import (
    MAX_HEARD,
    has_content,
    house_rules,
    pack_type,
    question_counter,
    questions_of,
    table_sizes,
    teams_of,
)
from .settings import setting_for
from .terminal import ScriptTerminal
from .thoughts import ask_in, words_of
from .timing import TYPING_GRACE, lead_in, seconds_for

_NO_SCENE = SceneView((), 0, (), (), ())


class ScriptState(Struct, frozen=True):
    options: Any
    players: int
    match: Match | None = None
    looking_back: bool = False
    """It is a step of a night that is over."""
    people: tuple[int, ...] = ()
    """In a game for people, their seats at the start. Among too few, as in the gym, Homies play."""
    scorings: int = 0
    """How often the scores were set with play still to come. A script without rounds has these."""

    @property
    def playing(self) -> Sequence[int]:
        return self.people or range(self.players)

    @property
    def sitting_out(self) -> tuple[int, ...]:
        seats = range(self.players) if self.people else ()
        return tuple([seat for seat in seats if seat not in self.people])


class ScriptGame(WithHomies, Game[Any, ScriptState, Any, Any, m.ScriptTable]):
    """Get one from `game_of`."""

    table_type = m.ScriptTable
    command_types = get_args(m.Command)
    event_types = get_args(m.Event)
    autopilot = "normal"
    move_words = None
    hiding_commands = m.Hide, m.HideDrawing
    opening_seconds = 10, 4

    def setup(self, options: Any, seats: Sequence[Player]) -> ScriptState:
        people = [number for number, one in enumerate(seats) if self.people_only and not one.homie]
        return ScriptState(
            options, len(seats), people=tuple(people) * (len(people) >= self.min_seats)
        )

    def prompts(self, state: ScriptState) -> Sequence[Prompt]:
        if (match := state.match) is None:
            return ()
        seats = match.awaited
        if match.scene.race:
            order = race_order(match.secret, len(match.steps), list(match.scene.asks))
            seats = [seat for seat in order if seat in seats]
        # Whoever has answered has seen enough, and should not have to wait for Homies.
        wait = 0 if match.open_answers else lead_in(match.scene)
        return [answers.prompt_for(match, seat, state.options.timer, wait) for seat in seats]

    def decide(self, state: ScriptState, actor: Actor, command: Any, luck: Luck) -> Sequence[Any]:
        if isinstance(command, Latecomer):
            raise Untimely("under_way", f"{self.title} is under way. Join the next game.")
        if isinstance(command, NewOptions):
            raise Untimely("under_way", "The house rules cannot change during the game.")
        if isinstance(command, Begin):
            event: m.Event = self._began(state, luck)
        elif isinstance(command, m.Hide | m.HideDrawing) and actor.prompt is None:
            event = answers.hidden(_match(state), actor, command)
        else:
            event = answers.answered(_match(state), actor, command, bool(state.people))
        after = self.evolve(state, event)
        events, scene = Evolved([event]), _match(after).scene
        if state.match is None or scene.points != state.match.scene.points:
            events.append(m.Scored(tuple([scene.points.get(n, 0) for n in range(state.players)])))
            after = self.evolve(after, events[-1])
        if scene.round and (state.match is None or scene.round != state.match.scene.round):
            events[0] = replace(event, round=scene.round[0])
        if state.match is None or scene.questions_asked != state.match.scene.questions_asked:
            events[0] = replace(events[0], asked=scene.questions_asked)
        if scene.scores is not None and self.outcome(state) is None:
            events.append(m.Finished(tuple(self.places(after))))
        events.state = after
        return events

    def evolve(self, state: ScriptState, event: Any) -> ScriptState:
        match event:
            case m.Answered(seat, answer):
                return replace(state, match=_match(state).answered(seat, answer))
            case m.Scored() if _match(state).scene.scores is None:
                return replace(state, scorings=state.scorings + 1)
            case m.AnswerHidden(text) | m.DrawingHidden(text):
                return _hiding(state, (*_match(state).hidden, text))
            case m.Began(secret, sides, questions):
                setting = self.setting(sides, self._numbers(state.options))
                dealt = [
                    convert(one, kind_of(self.script.content), "question") for one in questions
                ]
                match = Match(setting, secret, questions=tuple(dealt), remembers=searches(setting))
                return replace(state, match=match)
        return state

    def view(self, state: ScriptState, viewer: Viewer) -> m.ScriptTable:
        if (match := state.match) is None:
            return m.ScriptTable((), False, 0, _NO_SCENE)
        scene, setting = match.scene, match.setting
        kinds = {one.asking.kind for one in scene.asks.values()}
        # A memory would hold typed answers that the host has hidden.
        remembers = match.remembers and len(viewer) == 1 and not scene.typed
        memory: Any = scene.memory(viewer[0]) if remembers else None
        # Not during play, where one device may hold every seat.
        over = state.looking_back or scene.scores is not None
        cards_up = over and len(viewer) == state.players and not setting.script.own_scene
        timed = next((seat for seat in (*viewer, *scene.asks) if seat in scene.asks), None)
        return m.ScriptTable(
            setting.sides,
            setting.crowd,
            len(match.steps),
            match.view(viewer, cards_up),
            tuple(self.places(state)),
            TYPING_GRACE * bool(kinds - {"pick"}),
            self._numbers(state.options),
            memory,
            None if timed is None else seconds_for(scene, timed, state.options.timer),
            lead_in(scene),
            scene.wrote,
            "sketch" in kinds,
            state.sitting_out,
        )

    def outcome(self, state: ScriptState) -> tuple[int, ...] | None:
        if state.match is None or state.match.scene.scores is None:
            return None
        return tuple([seat for seat, place in enumerate(self.places(state)) if place == 1])

    def places(self, state: ScriptState) -> Sequence[int]:
        if state.match is None or (scores := state.match.scene.scores) is None:
            return ()
        ranked = scored_sides(state.match.setting, scores)
        place = {n: 1 + sum(one > own for one in scores) for side, own in ranked for n in side}
        return [place.get(seat, len(scores) + 1) for seat in range(state.players)]

    def round_of(self, state: ScriptState) -> int:
        counted = state.match and state.match.scene.round
        return counted[0] if counted else state.scorings

    def sides(self, state: ScriptState) -> Sequence[Sequence[int]]:
        return _match(state).setting.sides

    def setting(self, sides: Any, numbers: Mapping[str, Any] | None = None) -> Setting:
        return setting_for(replace(self.rulebook, **numbers or {}), sides)

    def lesson(self, card: str, line_up: str) -> Lesson | None:
        return None if card else lesson_of(self.rulebook, line_up)

    def choice_words(
        self,
        table: m.ScriptTable,
        prompt: SeatPrompt,
        commands: Sequence[Any],
        names: Sequence[str],
    ) -> Wording | None:
        return words_of(ask_in(table.scene, prompt.seat), commands, names)

    def minigame(self, state: ScriptState) -> str:
        return self.id

    @cached_property
    def terminal(self) -> ScriptTerminal:
        return ScriptTerminal(self.title, self.script.scored_in)

    @cached_property
    def reference(self) -> Mapping[str, Any]:
        script = self.script
        shown = "rules", "crowd_rules", "crowd_from", "scored_in", "people_only"
        sizes = {teams: table_sizes(script, teams) for teams in script.teams}
        own = {"question_counter": question_counter(script)} if has_content(script) else {}
        return {
            "script": True,
            "teams": sizes,
            **own,
            **{name: getattr(script, name) for name in shown},
        }

    def rotates(self, seats: int) -> bool:
        # It would part the teams.
        return not {*self.script.teams} - {"alone", "one-against-all"}

    def warnings(self, options: Any, seats: Sequence[Player]) -> Sequence[str]:
        players = max(len(self.setup(options, seats).playing), self.min_seats)
        # A lobby without Homies says by itself how many are missing.
        why = too_few_people(self, seats) if any(one.homie for one in seats) else None
        found = [why or self._why_not(options, players)]
        if any(one.homie == LEARNED for one in seats):
            found.append(self.why_only_hard(self._numbers(options)))
        own, heard = questions_of(self.script, options), {*getattr(options, "heard", ())}
        if asked := sum(checksum(one) in heard for one in own):
            found.append(
                f"Tonight has had {asked} of the host's {len(own)} questions. "
                "The game's own come before those."
            )
        return [one for one in found if one]

    def shown_options(self, options: Any) -> Any:
        if not has_content(self.script):
            return options
        return replace(options, heard=(), pack=options.pack and replace(options.pack, question=()))

    def read_pack(self, text: str) -> Struct:
        if not has_content(self.script):
            return super().read_pack(text)
        return self.preview_pack(text, Hints()).settled()

    def preview_pack(self, text: str, hints: Hints) -> Preview:
        if not has_content(self.script):
            return super().preview_pack(text, hints)
        return preview_pack(text, pack_type(self.script), replace(hints, game=self.id))

    def remembered(self, state: ScriptState) -> Mapping[str, Any]:
        if state.match is None or not state.match.questions:
            return {}
        asked = state.match.questions[: state.match.scene.questions_asked]
        return {"heard": [*state.options.heard, *map(checksum, asked)][-MAX_HEARD:]}

    def exhibits(self, state: ScriptState, earlier: Iterable[ScriptState]) -> Sequence[Exhibit]:
        return state.match.exhibits() if state.match else ()

    def open_secret(self, state: ScriptState, seat: int) -> object:
        return state.match.secret_since(seat) if state.match and seat in state.playing else None

    def in_hindsight(self, state: ScriptState, later: ScriptState) -> ScriptState:
        if state.match and later.match and later.match.hidden != state.match.hidden:
            return _hiding(state, later.match.hidden)
        return state

    def cards_up(self, state: ScriptState) -> ScriptState:
        return replace(state, looking_back=True)

    def question_ids(self, state: ScriptState, prompts: Sequence[Prompt]) -> Sequence[str]:
        return [meanings.question_id(_match(state), prompt.seats[0]) for prompt in prompts]

    def meaning_of(self, state: ScriptState, prompt: Prompt, choice: Any) -> str:
        return meanings.meaning(_match(state), prompt.seats[0], choice.option)

    def changes_nothing(self, state: ScriptState, command: Any) -> bool:
        if isinstance(command, m.HideDrawing):
            return command.drawing in _match(state).hidden
        return isinstance(command, m.Hide) and _match(state).hides(command.text)

    def resample(self, state: ScriptState, seat: int, luck: Luck) -> ScriptState:
        match = _match(state)
        if seat not in state.playing:
            raise Untimely("sitting_out", f"{self.title} has no worlds for a seat that sits out.")
        content = [one for pile in self._piles(state.options, match.setting) for one in pile]
        return replace(state, match=match.resampled(seat, luck, content))

    def _numbers(self, options: Any) -> dict[str, Any]:
        chosen = [(one, getattr(options, one.name)) for one in house_rules(self.script)]
        return {one.name: value for one, value in chosen if value != one.default}

    def _why_not(self, options: Any, players: int) -> str | None:
        teams = teams_of(self.script, options, players)
        if players in (sizes := table_sizes(self.script, teams)):
            return None
        listed = ", ".join(map(str, sizes[:-1])) + " or " * (len(sizes) > 1) + str(sizes[-1])
        if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
            listed = f"{sizes[0]} to {sizes[-1]}"
        line_up = f" as “{teams.replace('-', ' ')}”" * (len(self.script.teams) > 1)
        return f"{self.title}{line_up} takes {listed} players, and not {players}."

    def setting_at(self, options: Any, players: int) -> Setting:
        if why := self._why_not(options, players):
            raise Illegal("bad_table", why)
        sides = sides_of(teams_of(self.script, options, players), players)
        return self.setting(sides, self._numbers(options))

    def beginning(self, setting: Setting, options: Any, luck: Luck) -> tuple[str, tuple[Any, ...]]:
        """A night's secret and its questions: a pack's fresh ones, the script's, and the heard."""
        secret, script = luck.block("script", 16).hex(), setting.script
        if not (has_content(self.script) or script.content_for(setting.crowd)):
            return secret, ()
        piles, heard = self._piles(options, setting), getattr(options, "heard", ())
        needed = script.questions_needed(sum(map(len, setting.sides)), setting.crowd)
        return secret, tuple(fresh_first(piles, heard, luck, "questions", needed, in_order=True))

    def _began(self, state: ScriptState, luck: Luck) -> m.Began:
        setting = self.setting_at(state.options, len(state.playing))
        secret, questions = self.beginning(setting, state.options, luck)
        sides = tuple([tuple([state.playing[at] for at in side]) for side in setting.sides])
        return m.Began(secret, sides, tuple(msgspec.json.decode(msgspec.json.encode(questions))))

    def _piles(self, options: Any, setting: Setting) -> list[Sequence[Any]]:
        return [questions_of(self.script, options), setting.script.content_for(setting.crowd)]


def _match(state: ScriptState) -> Match:
    if state.match is None:
        raise Untimely("not_started", "The game has not started.")
    return state.match


def _hiding(state: ScriptState, texts: Sequence[str]) -> ScriptState:
    return replace(state, match=_match(state).hiding(texts))
