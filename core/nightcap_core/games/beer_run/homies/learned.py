"""`learned`: a trained policy for each minigame that has one, and `hard` for all else."""

from collections.abc import Sequence
from functools import cache, partial
from importlib.resources import files
from itertools import starmap
from typing import Any, cast

from nightcap_core import Homie, SeatPrompt, Thought
from nightcap_core.game import AnyGame
from nightcap_core.learning.masked_policy import Answer, PolicyAnswer
from nightcap_core.learning.policy import Policy
from nightcap_core.night.homies import Batched, Question

from ..model.options import PartyOptions
from ..model.state import Run
from ..released_features.cards import reads_alike
from ..rulebooks.v2 import V2
from ..rules.view import Glance, glance

POLICIES = files(__package__) / "policies"


def file_name(card: str, crowd: bool) -> str:
    return f"{'party-' * crowd}{card}.safetensors"


@cache
def untrained(game: AnyGame) -> tuple[str, ...]:
    """The titles of the cards whose policies were trained on other scripts than this game's."""
    crowd, rules = issubclass(game.options_type, PartyOptions), game.rulebook
    return tuple(
        rules.cards[card].title
        for card in rules.minigames
        if not reads_alike(V2, rules, card, crowd) and (POLICIES / file_name(card, crowd)).is_file()
    )


@cache
def _player(game: AnyGame, card: str, crowd: bool) -> PolicyAnswer | None:
    """A policy is read when its card first comes up, so that a server starts no slower."""
    if not (file := POLICIES / file_name(card, crowd)).is_file():
        return None
    policy = Policy.from_bytes(file.read_bytes())
    fits = game.takes_policy(policy.about.rules, policy.about.variant)
    return cast(PolicyAnswer, game.policy_homie(policy).answer) if fits else None


def _glance(game: AnyGame, run: Run, seat: int) -> Glance:
    """Only a policy reads a whole scene."""
    card = game.minigame(run)
    return glance(run, seat, whole=bool(card and _player(game, card, run.crowd)))


def _answers(game: AnyGame, hard: Answer, questions: Sequence[Question]) -> list[Any]:
    """Each card's policy is asked once, for all the seats that wait for it."""
    by_card: dict[tuple[str, bool] | None, list[int]] = {}
    for number, (table, prompt, _) in enumerate(questions):
        minigame = table.minigame if prompt.kind == "pick" else None
        by_card.setdefault(minigame and (minigame.card.id, not minigame.pile), []).append(number)
    given: dict[int, Any] = {}
    for card, numbers in by_card.items():
        own, player = [questions[number] for number in numbers], card and _player(game, *card)
        given.update(
            zip(numbers, player.answers(own) if player else starmap(hard, own), strict=True)
        )
    return [given[number] for number in range(len(questions))]


def _weigh(
    game: AnyGame, hard: Homie, table: Glance, prompt: SeatPrompt, whims: bytes
) -> Thought | None:
    """A policy's odds show in its answers."""
    minigame = table.minigame if prompt.kind == "pick" else None
    if hard.weigh is None or (minigame and _player(game, minigame.card.id, not minigame.pile)):
        return None
    return hard.weigh(table, prompt, whims)


def learned_homie(game: AnyGame, hard: Homie) -> Homie:
    return Homie(
        Batched(partial(_answers, game, hard.answer), partial(_glance, game)),
        "Self-taught: has practised the minigames, and plays the score as well as the cards.",
        ("Galaxy", "Mosaic", "Helles", "Nelson", "Gose", "Azacca", "Kolsch"),
        weigh=partial(_weigh, game, hard),
    )
