"""The three versions of Beer Run, as deciders."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from nightcap_core import (
    Actor,
    Begin,
    Game,
    Latecomer,
    Luck,
    Malformed,
    NewOptions,
    Player,
    Prompt,
    SeatPrompt,
    Viewer,
    Wording,
)
from nightcap_core.exhibits import Exhibit
from nightcap_core.game import Homies
from nightcap_core.packs.preview import Hints, Preview
from nightcap_core.playouts import DealsScripts, Lineup, PlaysCards
from nightcap_core.playouts.seating import Sitter
from nightcap_core.script.game.lesson import Lesson
from nightcap_core.script.kit.script import Sides
from nightcap_core.script.run.match import Match
from nightcap_core.text import quoted

from . import lessons, one_card, own_cards, what_ifs
from .choice_words import choice_words
from .features.full import CrawlEncoding, FullEncoding
from .features.mini import MiniEncoding, PartyEncoding
from .homies import practice
from .homies.learned import learned_homie
from .homies.levels import homies_for
from .learning import ForLearners
from .model import commands as c
from .model import events as e
from .model import packs
from .model.components import FEWEST_PEOPLE, TEAMS
from .model.evolve import evolve
from .model.hiding import hiding, matches, without_hidden
from .model.options import (
    AnyOptions,
    CrawlOptions,
    FullOptions,
    MiniOptions,
    PartyOptions,
    PartyPackOptions,
)
from .model.rulebook import Rulebook
from .model.state import Closing, Contest, Run, Team
from .resampling import resample, with_fresh_deck
from .review import odds
from .review.chances import chances
from .rulebooks.v1 import V1
from .rulebooks.v2 import V2
from .rulebooks.v3 import V3
from .rules import answers, board, corrections, flow, lobby, piles, questions, scoring
from .rules.prompts import prompt_of, prompts
from .rules.referee import Referee
from .rules.view import BeerRunTable, view
from .terminal import BeerRunTerminal


class _Version(
    ForLearners, Game[Any, Run, c.Command, e.Event, BeerRunTable], DealsScripts, PlaysCards
):
    version = 1
    rulebook: Rulebook = V1
    order = 2
    move_words, instant_homies, opening_seconds = None, True, (20, 0)
    hiding_commands = (c.Hide,)
    screens = files(__package__) / "screens"
    min_seats = TEAMS
    table_type = BeerRunTable
    command_types = get_args(c.Command)
    event_types = get_args(e.Event)
    autopilot = "normal"
    lasting_options: tuple[str, ...] = ("drinks", "sips", "remote")

    @cached_property
    def homies(self) -> Homies:
        scripted = homies_for(self.rulebook)
        character = practice.character(self.rulebook, self.options_type)
        return {**scripted, "learned": learned_homie(self.rulebook, scripted["hard"], character)}

    @cached_property
    def terminal(self) -> BeerRunTerminal:
        return BeerRunTerminal(self.rulebook)

    def setup(self, options: AnyOptions, seats: Sequence[Player]) -> Run:
        team = Team(coins=self.rulebook.start_coins if isinstance(options, FullOptions) else 0)
        teams = len(seats) if isinstance(options, PartyOptions) else TEAMS
        homies = frozenset(number for number, seat in enumerate(seats) if seat.homie)
        crawl = isinstance(options, FullOptions) and options.board == "crawl"
        rules = self.rulebook.on_the_crawl() if crawl else self.rulebook
        return Run(rules, options, len(seats), (team,) * teams, homies)

    def prompts(self, state: Run) -> Sequence[Prompt]:
        return prompts(state)

    def decide(
        self,
        state: Run,
        actor: Actor,
        command: c.Command | Begin | Latecomer | NewOptions[Any],
        luck: Luck,
    ) -> Sequence[e.Event]:
        if isinstance(command, Latecomer):
            return [e.Joined(state.seats)]
        referee = Referee(state, actor, luck)
        if isinstance(command, Begin):
            _unpack(referee)
        elif isinstance(command, NewOptions):
            corrections.change_options(referee, command.options)
        elif actor.prompt is None:
            corrections.unprompted(referee, command)
        else:
            answers.answer(referee, prompt_of(state, actor), command)
        flow.play_on(referee)
        referee.events.state = referee.run
        return referee.events

    def evolve(self, state: Run, event: e.Event) -> Run:
        return evolve(state, event)

    def view(self, state: Run, viewer: Viewer) -> BeerRunTable:
        return view(state, viewer)

    def lesson(self, card: str, line_up: str) -> Lesson | None:
        return lessons.lesson(self.rulebook, card, line_up)

    def minigame(self, state: Run) -> str:
        task = state.task
        return task.drawn.card if isinstance(task, Contest) and task.drawn else ""

    def choice_words(
        self, table: BeerRunTable, prompt: SeatPrompt, commands: Sequence[Any], names: Sequence[str]
    ) -> Wording | None:
        return choice_words(self.rulebook, table, prompt, commands, names)

    def match_in(self, state: Run) -> tuple[Match, int] | None:
        task = state.task
        if type(task) is not Contest or (match := task.match) is None:
            return None
        # A question game is called off if a Homie answers in it.
        plain = not (match.steps or match.open_answers or match.questions or match.draws)
        return (match, state.asked) if plain else None

    def latest_match(self, state: Run) -> Match | None:
        task = state.task
        if type(task) is Contest and task.match:
            return task.match
        return state.last.contest.match if state.last else None

    def after_match(self, state: Run, match: Match, actor: Actor, luck: Luck) -> Run:
        tasks = *state.tasks[:-1], replace(state.tasks[-1], match=match)
        played = replace(state, tasks=tasks, asked=state.asked + len(match.steps))
        flow.play_on(referee := Referee(played, actor, luck))
        return referee.run

    def card_tables(self, card: str) -> Mapping[str | None, Sides | None]:
        return one_card.tables(self, card)

    def card_lineup(self, card: str, pile: str | None, sitters: Sequence[Sitter]) -> Lineup:
        return one_card.CardLineup(self, card, pile, sitters)

    def card_alone(self, state: Run) -> tuple[str, e.Sides, Sequence[int]] | None:
        return one_card.result(state)

    def sides(self, state: Run) -> Sequence[Sequence[int]]:
        return [state.members(team) for team in range(len(state.teams))]

    def outcome(self, state: Run) -> tuple[int, ...] | None:
        if state.winners is None:
            return None
        return tuple(sorted(seat for team in state.winners for seat in state.members(team)))

    def places(self, state: Run) -> Sequence[int]:
        # Any bonus beers are in the score by now.
        by_team = enumerate(scoring.places(state, scoring.Bonuses()))
        by_seat = {seat: place for team, place in by_team for seat in state.members(team)}
        return [by_seat[seat] for seat in sorted(by_seat)]

    def warnings(self, options: AnyOptions, seats: Sequence[Player]) -> Sequence[str]:
        found = list(lobby.warnings(self.rulebook, options, seats))
        if any(seat.homie == "learned" for seat in seats):
            found += practice.warnings(self.rulebook, options)
        return found

    def shown_options(self, options: Any) -> Any:
        return replace(options, heard=()) if options.heard else options

    def remembered(self, state: Run) -> Mapping[str, Any]:
        return {"heard": questions.heard(state)} if state.heard else {}

    def why_too_late(self, state: Run) -> str | None:
        return "It is closing time." if isinstance(state.task, Closing) else None

    def open_secret(self, state: Run, seat: int) -> object:
        # A correction or last orders can interrupt a phone minigame, which then goes on.
        for task in *state.shelved, *state.tasks:
            if isinstance(task, Contest) and task.match and seat in task.match.scene.points:
                return task.match.secret
        return None

    def resample(self, state: Run, seat: int, luck: Luck) -> Run:
        return resample(state, seat, luck)

    def chances(self, state: Run, players: Sequence[Player]) -> Sequence[float]:
        return chances(state, players)

    @cached_property
    def chances_version(self) -> int:
        return odds.checksum()

    def fresh_luck(self, state: Run, luck: Luck) -> Run:
        return with_fresh_deck(state, luck)

    def round_of(self, state: Run) -> int:
        return max(state.round, 1)

    def exhibits(self, state: Run, earlier: Iterable[Run]) -> Sequence[Exhibit]:
        latest = {match.secret: match for run in (*earlier, state) for match in matches(run)}
        typed = [without_hidden(one, state.hidden) for one in latest.values() if one.typed()]
        return [exhibit for match in typed for exhibit in match.exhibits()]

    def in_hindsight(self, state: Run, later: Run) -> Run:
        return hiding(state, later.hidden) if later.hidden != state.hidden else state

    def question_ids(self, state: Run, prompts: Sequence[Prompt]) -> Sequence[str]:
        return what_ifs.question_ids(state, prompts)

    def meaning_of(self, state: Run, prompt: Prompt, choice: c.Command) -> str | None:
        return what_ifs.meaning_of(state, prompt, choice)

    def changes_nothing(self, state: Run, command: c.Command) -> bool:
        return corrections.changes_nothing(state, command)


def _unpack(referee: Referee) -> None:
    cards = piles.box(referee.run.rules, referee.run.options).values()
    referee.emit(e.CardsUnpacked({card.id: card.piles for card in cards}))
    if isinstance(referee.run.options, FullOptions):
        board.set_up(referee)


class _TakesPacks(_Version):
    lasting_options = (*_Version.lasting_options, "pack")

    def shown_options(self, options: Any) -> Any:
        options = super().shown_options(options)
        return replace(options, pack=packs.Pack(options.pack.name)) if options.pack else options

    def read_pack(self, text: str) -> Struct:
        return self.preview_pack(text, Hints()).settled()

    def preview_pack(self, text: str, hints: Hints) -> Preview:
        return own_cards.preview(self.rulebook, self.reference["cards"], text, hints)


class _OfTeams(_TakesPacks):
    max_seats = 2 * TEAMS
    homies_fill_in = True
    lasting_options = (*_TakesPacks.lasting_options, "removed", "supplies", "complex")

    @property
    def _people_from(self) -> dict[str, int]:
        """For the `reference`: from so many people on, Homies sit out the cards for people."""
        return {"people_from": FEWEST_PEOPLE} if self.rulebook.among_people else {}

    def rotates(self, seats: int) -> bool:
        # With some teams in pairs and some alone, it would part the pairs.
        return seats % TEAMS == 0

    def check_options(self, options: Any) -> None:
        for card in options.removed:
            if card not in self.rulebook.cards:
                raise Malformed(
                    "bad_options", f"Bad options: There is no card {quoted(card)} to remove."
                )
        if options.pack and (why := own_cards.why_not(self.rulebook, options.pack)):
            raise Malformed("bad_options", f"Bad options: {self.rules} {why}.")
        if getattr(options, "board", None) == "crawl" and not self.rulebook.crawl:
            raise Malformed("bad_options", f"Bad options: {self.rules} has only the board `loop`.")


class BeerRun(_OfTeams):
    id = "beer-run"
    title = "Beer Run"
    pitch = "A board, minigames and beers, for four teams."
    options_type = FullOptions
    _night_encoding: type[FullEncoding] = FullEncoding

    @cached_property
    def reference(self) -> Mapping[str, Any]:
        parts = "board items drunk_cards start_coins beer_price space_coins win_coins"
        shown = {part: getattr(self.rulebook, part) for part in parts.split()}
        added = {part: getattr(self.rulebook, part) for part in ("crawl", "whole_rounds")}
        shown |= {part: value for part, value in added.items() if value}
        return {"cards": list(self.rulebook.cards.values()), **shown, **self._people_from}


class BeerRunMini(_OfTeams):
    id = "beer-run-mini"
    title = "Beer Run Mini"
    pitch = "Only the minigames, for four teams."
    options_type = MiniOptions
    _night_encoding = MiniEncoding

    @cached_property
    def reference(self) -> Mapping[str, Any]:
        cards = [card for card in self.rulebook.cards.values() if card.piles]
        return {"cards": cards, **self._people_from}


class BeerRunParty(_Version):
    id = "beer-run-party"
    title = "Beer Run for a large party"
    pitch = "Ten games for a crowd of 4 to 99."
    max_seats = 99
    options_type = PartyOptions
    _night_encoding = PartyEncoding

    @cached_property
    def reference(self) -> Mapping[str, Any]:
        return {"cards": [self.rulebook.cards[card] for card in self.rulebook.party]}


class BeerRun2(BeerRun):
    version, rulebook, keeps_seats = 2, V2, False
    _night_encoding = CrawlEncoding


class BeerRunMini2(BeerRunMini):
    version, rulebook, keeps_seats = 2, V2, False


class BeerRunParty2(BeerRunParty):
    version, rulebook = 2, V2


class BeerRun3(BeerRun2):
    version, rulebook = 3, V3
    options_type, private_options = CrawlOptions, ("pack.question",)


class BeerRunMini3(BeerRunMini2):
    version, rulebook = 3, V3
    private_options = ("pack.question",)


class BeerRunParty3(_TakesPacks, BeerRunParty2):
    version, rulebook = 3, V3
    options_type, private_options = PartyPackOptions, ("pack.question",)
