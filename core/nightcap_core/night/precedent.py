"""What a fork knows of its parent's later moves, and which of them is next."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from msgspec import Struct

from nightcap_core.lazy import lazy
from nightcap_core.messages import Player, Prompt
from nightcap_core.records.commands import Fork, ParentMove

NO_QUESTION = ""
"""Stands for the open questions while there are none."""


class ParentMoves(Struct, frozen=True, dict=True):
    """In the parent's order, and indexed once for all the states of a fork."""

    listed: tuple[ParentMove, ...] = ()

    @lazy
    def by_question(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for at, move in enumerate(self.listed):
            for question in move.during if move.question is None else [move.question]:
                found[question].append(at)
        return dict(found)

    @lazy
    def lasting(self) -> list[int]:
        return [at for at, move in enumerate(self.listed) if move.lasts_from is not None]

    @lazy
    def hiding(self) -> list[ParentMove]:
        return [move for move in self.listed if move.hides]

    @lazy
    def words(self) -> dict[str, Any]:
        return {key: events for move in self.listed for key, events in move.words.items()}


class Turns(NamedTuple):
    """Where a fork stands among its parent's moves."""

    prompts: Sequence[Prompt]
    """The open ones in the parent's order, less those that must wait for an earlier move."""
    answers: dict[str, ParentMove]
    """By key, what was answered to the same question."""
    cue: int | None
    """The unprompted move that comes before any answer."""


class Precedent(Struct, frozen=True):
    players: tuple[Player, ...]
    """Who the game takes to be in the seats. It deals otherwise to people than to Homies."""
    moves: ParentMoves
    cued: int = -1
    """No unprompted move up to this one is still to come."""

    @classmethod
    def of(cls, fork: Fork) -> Self:
        answers = [ParentMove(key, key, command) for key, command in fork.script.items()]
        return cls(fork.players, ParentMoves(tuple(answers)))

    def turns(self, prompts: Sequence[Prompt], questions: Sequence[str], round_now: int) -> Turns:
        listed, unknown = self.moves.listed, len(self.moves.listed)
        places = {
            prompt.key: place
            for prompt, question in zip(prompts, questions, strict=True)
            if (place := self._place(prompt.key, question)) is not None
        }
        first, unprompted = min(places.values(), default=unknown), self._unprompted(questions)

        def must_wait(prompt: Prompt) -> bool:
            if (place := places.get(prompt.key)) is None:
                return False
            in_order = prompt.race or listed[place].command is None
            return place > unprompted or (in_order and place > first)

        free = [prompt for prompt in prompts if not must_wait(prompt)]
        return Turns(
            sorted(free, key=lambda prompt: places.get(prompt.key, unknown)),
            {key: listed[at] for key, at in places.items() if listed[at].command is not None},
            self._cue(unprompted if unprompted < first else None, round_now),
        )

    def _place(self, key: str, question: str) -> int | None:
        """A correction can bring a question back. While all goes as it did, its key tells which."""
        listed = self.moves.listed
        asked = [at for at in self.moves.by_question.get(question, ()) if listed[at].prompt]
        same = [at for at in asked if listed[at].prompt == key]
        answered = [at for at in asked if listed[at].command is not None]
        to_come = [at for at in answered if at > self.cued]
        return next(iter(same or to_come or answered[-1:] or asked[-1:]), None)

    def _unprompted(self, questions: Sequence[str]) -> int:
        """The first that is still to come, of those that were made during these questions."""
        listed, known = self.moves.listed, self.moves.by_question
        places = [at for question in questions or [NO_QUESTION] for at in known.get(question, ())]
        to_come = [at for at in places if at > self.cued and listed[at].prompt is None]
        return min(to_come, default=len(listed))

    def _cue(self, due: int | None, round_now: int) -> int | None:
        """A latecomer arrives even if the question at which they came never comes up."""
        missed = next((at for at in self.moves.lasting if at > self.cued), None)
        if missed is None:
            return due
        if due is not None:
            return min(missed, due)
        return missed if (self.moves.listed[missed].lasts_from or 0) < round_now else None
