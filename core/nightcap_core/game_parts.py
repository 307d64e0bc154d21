"""The optional parts of a game, by what they are for. Every member has a default.

`Game` inherits them all, so a game overrides only the members that it needs.
"""

import reprlib
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

from nightcap_core.choices import Judged, Thought, Wording
from nightcap_core.exhibits import Exhibit
from nightcap_core.learning.encoding import Encoding
from nightcap_core.learning.masked_policy import PolicyAnswer, require_fit
from nightcap_core.learning.policy import Policy, unusable
from nightcap_core.luck import Luck
from nightcap_core.messages import Options, Player, Prompt, SeatPrompt, Viewer
from nightcap_core.moves import in_words
from nightcap_core.packs.preview import Hints, Preview
from nightcap_core.refusal import Illegal
from nightcap_core.reviewer import Reviewer
from nightcap_core.terminal import Terminal
from nightcap_core.text import quoted

State = TypeVar("State")
Command = TypeVar("Command", bound=Struct)
Table = TypeVar("Table", bound=Struct)


class Homie(Struct, frozen=True):
    """A computer player: `answer(table, prompt, whims)` gives a command."""

    answer: Callable[[Any, SeatPrompt, bytes], Any]
    character: str = ""
    names: tuple[str, ...] = ("Homie",)
    refused: Callable[[str, str], None] | None = None
    """If set, a refused answer is no error: this hears its key and why, and the autopilot plays."""
    file: str | None = None
    """Of someone's own policy or agent: its kind and a digest, by which a ladder knows it."""
    weigh: Callable[[Any, SeatPrompt, bytes], Thought | None] | None = None
    """What goes into that answer, for replays. Without it, they show how often it gives each."""


Homies: TypeAlias = Mapping[str, Homie]
LEARNED = "learned"
"""The level that plays by a game's own trained policies."""


class Named:
    """Which rules these are."""

    id: str
    version: int
    title: str
    rulebook: Any = None
    """This version's numbers and components, as one frozen value."""

    @property
    def rules(self) -> str:
        return f"{self.id}/{self.version}"


class Presentation(Generic[State, Command, Table]):
    """How the game is listed, drawn and looked back on."""

    pitch: str = ""
    """A sentence for a list of games."""
    order: int = 100
    """Lists show games from the lowest."""
    screens: Traversable | None = None
    """A folder whose `index.js` draws the game in the browser."""
    dealt: str = "Every card and every roll follows from it."
    """What verifying a night shows of its seed."""
    move_words: Mapping[type[Command], str] | None = {}
    """What everyone is told of a command, as in `{Bid: "bids {count} of {face}"}`. Of any other
    answer they learn only that it was given. None is for a game that tells its own story."""
    event_words: Mapping[type[Struct], str] = {}
    """What a replay tells everyone of an event, as in `{Lost: "{seat} loses a die."}`."""
    instant_homies: bool = False
    """The game's screens set the pace, so its Homies need not take a moment as people do."""
    opening_seconds: tuple[int, int] = 0, 0
    """How long its screens take to say how to win: the first time in an evening, and again."""

    @cached_property
    def source_file(self) -> str | None:
        """Where it is written. Without `screens`, its listing and its picture lie beside that."""
        return file_of(type(self))

    @cached_property
    def reference(self) -> Mapping[str, Any]:
        """What a client needs to draw the game without knowing it: card texts, dice, a board."""
        return {}

    @cached_property
    def terminal(self) -> Terminal[Table]:
        return Terminal()

    @cached_property
    def reviewer(self) -> Reviewer[State] | None:
        return None

    def lesson(self, card: str, line_up: str) -> Struct | None:
        """The sentence and the example that open the game, or one of its cards."""
        return None

    def choice_words(
        self, table: Table, prompt: SeatPrompt, commands: Sequence[Any], names: Sequence[str]
    ) -> Wording | None:
        """For the coach, and for what a Homie weighed. None if the prompt is no choice of play."""
        words = self.move_words or {}
        labels = [
            in_words(words[type(one)], one, names)
            if type(one) in words
            else self.terminal.describe(one)
            for one in commands
        ]
        return Wording("", tuple([one[:1].upper() + one[1:] for one in labels]))

    def minigame(self, state: State) -> str:
        """The id of the minigame that is being played, if any. Datasets have a column for it."""
        return ""


def file_of(kind: type) -> str | None:
    return getattr(sys.modules.get(kind.__module__), "__file__", None)


class Lobby(Named, Generic[Options]):
    """The options that a host sets."""

    private_options: tuple[str, ...] = ()
    """Null in the log that a server gives to all but the host. Only `Words` may depend on them.
    A name such as `pack.question` is a list within an option, and is empty there."""

    def check_options(self, options: Options) -> None:
        """Refuses options that have the right type, and that this version cannot play."""

    def warnings(self, options: Options, seats: Sequence[Player]) -> Sequence[str]:
        """What the table should know before the start."""
        return ()

    def shown_options(self, options: Options) -> Options:
        """The options as views carry them, without anything bulky."""
        return options

    def read_pack(self, text: str) -> Struct:
        """What a host adds to the game, from the text of their file, as the option `pack`."""
        raise Illegal("bad_pack", f"{self.title} takes no card packs.")

    def preview_pack(self, text: str, hints: Hints) -> Preview:
        """The same, with each question as players get it, and each problem by its line."""
        return Preview(self.read_pack(text))


class Admission(Generic[State, Command]):
    """Who and what gets into a night."""

    homies_fill_in: bool = False
    """Homies take the seats that are missing at the start, and give way to latecomers."""
    people_only: bool = False
    """Homies sit out, so a night with anyone in it starts only with `min_seats` people."""
    keeps_seats: bool = True
    """If Homies fill in: a latecomer gets a seat that a guest has left only at a full table."""

    def why_too_late(self, state: State) -> str | None:
        """Why nobody may join now. Like all admission, verifying does not check it."""
        return None

    def changes_nothing(self, state: State, command: Command) -> bool:
        """Whether an unprompted command only says what is so already, and needs no record."""
        return False


class Evening(Generic[State]):
    """What a night hands on to the games that follow it."""

    own_lasting_options: tuple[str, ...] = ()
    """They hold whenever the evening comes back to this game, and no other game gets them."""
    lasting_options: tuple[str, ...] = ()
    """The options that hold for the evening: each later game gets those that it takes."""

    def places(self, state: State) -> Sequence[int]:
        """By seat, from 1, once there are winners. Without them, only the winners are placed."""
        return ()

    def sides(self, state: State) -> Sequence[Sequence[int]]:
        """The seats that win or lose together, for ratings. Without any, each plays for itself."""
        return ()

    def rotates(self, seats: int) -> bool:
        """Whether a rematch moves every seat up by one."""
        return True

    def remembered(self, state: State) -> Mapping[str, Any]:
        """Options for the evening's later games, each of which gets those that it takes."""
        return {}

    def exhibits(self, state: State, earlier: Iterable[State]) -> Sequence[Exhibit]:
        """The answers that the table voted on. `earlier` are the states before, at some cost."""
        return ()


class Hindsight(Generic[State]):
    """What a review may ask. With none of it, the chances come from Homies who play on."""

    def chances(self, state: State, players: Sequence[Player]) -> Sequence[float] | None:
        """By seat, the chance to win, if the game has a model of that. At the end, its share."""
        return None

    @cached_property
    def chances_version(self) -> int:
        """Of that model, such as its checksum. A review that was stored under another is redone."""
        return 0

    def fresh_luck(self, state: State, luck: Luck) -> State:
        """`state` with all that it holds of the future, such as a deck's order, drawn afresh."""
        return state

    def rerolled(self, command: Any, luck: Luck) -> Any:
        """A command that reports real dice, as it would be with other ones."""
        return command

    def coach(self, table: Any, prompt: SeatPrompt, command: Any) -> Judged | None:
        """The game's own judgement of an answer to a prompt without `choices`, from that view."""
        return None

    def round_of(self, state: State) -> int:
        """The round that is being played, from 1, or else 0. By default, the state's `round`."""
        number = getattr(state, "round", 0)
        return number if type(number) is int else 0


class WhatIfs(Generic[State, Command]):
    """What helps a fork to repeat its parent's answers. Every game has forks without it."""

    why_no_forks: str | None = None

    def question_ids(self, state: State, prompts: Sequence[Prompt]) -> Sequence[str]:
        """For each, a short name that it keeps when the night has gone otherwise before it."""
        return [prompt.key for prompt in prompts]

    def meaning_of(self, state: State, prompt: Prompt, choice: Command) -> str | None:
        """What a choice stands for, if the same command can stand for another thing elsewhere."""
        return None

    def made_legal(self, state: State, seat: int, command: Command) -> Command:
        """The nearest to an answer from the parent that the seat can give now."""
        return command


class Secrecy(Named, ABC, Generic[State, Table]):
    """What is known of the game's secrets, beyond `view`."""

    open_hands: bool = False
    """What is dealt to each seat lies face up. Otherwise the conformance suite calls it a leak."""
    hiding_commands: tuple[type, ...] = ()
    """With these the host takes something off the screens. A night takes them after its end too."""

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> Table: ...

    def open_secret(self, state: State, seat: int) -> object:
        """None if the seat knows no more than everyone, and else a name for its secret.

        Whoever is given another's seat sees and plays it only once this has changed.
        """
        return None if self.view(state, (seat,)) == self.view(state, ()) else "secret"

    def in_hindsight(self, state: State, later: State) -> State:
        """`state` as a replay shows it, without what the host had hidden by `later`."""
        return state

    def cards_up(self, state: State) -> State:
        """`state` for a replay of a night that is over, with what even its owner cannot see."""
        return state

    def resample(self, state: State, seat: int, luck: Luck) -> State:
        """A state that `seat` cannot tell from this one, with every secret drawn from `luck`."""
        raise Illegal("no_resampling", f"{self.title} cannot be resampled.")


class Learning(Named, ABC, Generic[Table]):
    """The game for environments, training and trained policies."""

    autopilot: str

    @cached_property
    @abstractmethod
    def homies(self) -> Homies: ...

    def encoding(self, **variant: Any) -> Encoding[Table]:
        """The game for learners. `variant` chooses among encodings, if it has several."""
        raise Illegal("no_encoding", f"{self.title} has no encoding, so no learner can play it.")

    def policy_homie(self, policy: Policy) -> Homie:
        """A Homie that plays by a trained policy. Refuses one that does not fit this game."""
        about = policy.about
        if not self.takes_policy(about.rules, about.variant):
            raise unusable(f"it was trained for {quoted(about.rules)}, not for '{self.rules}'")
        encoding, stand_in = self.policy_encoding(policy), self.homies[yardstick(self)]
        require_fit(policy, encoding)
        return Homie(PolicyAnswer(policy, encoding, stand_in.answer), "A trained policy.")

    def policy_encoding(self, policy: Policy) -> Encoding[Table]:
        """The features that a policy was trained on, which may be an earlier release's."""
        return encoding_of(self, policy.about.variant)

    def learned_policy(self, variant: Mapping[str, Any]) -> Policy | None:
        """The one by which `learned` plays that variant of the encoding, if it has one."""
        return None

    def takes_policy(self, rules: str, variant: Mapping[str, Any]) -> bool:
        """Whether a policy that was trained on that encoding of those rules can play this game."""
        return rules == self.rules


def yardstick(game: Learning[Any]) -> str:
    """The level that a policy learns from, is measured against, and falls back on."""
    return "hard" if "hard" in game.homies else game.autopilot


def encoding_of(game: Learning[Any], variant: Mapping[str, Any]) -> Encoding[Any]:
    try:
        return game.encoding(**variant)
    except TypeError as error:
        if not variant:
            raise
        detail = f"{game.title} has no variant {reprlib.repr(variant)}."
        raise Illegal("bad_encoding", detail) from error
