"""A quiz with right answers, for two people or a whole pub."""

from importlib.resources import files
from typing import Annotated

from msgspec import Meta

import nightcap_core as nc

PRIZE = 100
_KNOWN = (3, 2)
"""The odds that a Homie who pays attention knows one of the built-in answers."""

Answer = Annotated[str, Meta(min_length=1, max_length=100)]


class Question(nc.Message, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=300)]
    answer: Answer
    wrong: Annotated[tuple[Answer, ...], Meta(min_length=1, max_length=5)]

    def __post_init__(self) -> None:
        if len({self.answer, *self.wrong}) <= len(self.wrong):
            raise ValueError("Its answer and its wrong answers must all differ")


QUESTIONS = nc.Content(Question, files(__package__) / "questions.toml")


class PubQuiz(nc.Script, frozen=True):
    """Ten questions on everything under the sun, alone or in teams."""

    id, title, seats, order = "pub-quiz", "Pub Quiz", range(2, 100), 5
    teams = ("alone", "pairs", "two-teams", "three-teams", "four-teams")
    content, crowd_from, timer, most_options = QUESTIONS, 9, 20, 6
    opening = (
        "Pick the right answer before the time runs out: each one scores, and the most points wins."
    )
    sample_questions = (Question("What colour is an orange?", "Orange", ("Blue", "Pink")),)
    rules = (
        f"Pick the right answer before the time runs out, for {PRIZE} points.",
        "In a team everyone answers, and wins an equal part of those points. So talk it over.",
        "The last question counts double.",
    )
    rounds: Annotated[int, nc.house_rule("Questions", 1, 50)] = 10

    async def play(self, table: nc.Play) -> None:
        for number in table.rounds(self.rounds):
            question: Question = table.question()
            last = number == self.rounds
            options = table.shuffled([question.answer, *question.wrong])
            picks = await table.vote(
                table.players,
                "{text}{last:| (double points)}",
                options,
                right=question.answer,
                default=None,
                text=question.text,
                last=last,
            )
            right = [player for player, pick in picks.items() if pick == question.answer]
            for player in right:
                # Rounded so that a whole team's parts make the whole prize.
                side = player.side
                place = [one for one in side if one in right].index(player)
                part = PRIZE * (place + 1) // len(side) - PRIZE * place // len(side)
                player.score(part * (1 + last))
            table.say(
                "The answer is {answer}. {right} of {players} knew it.",
                answer=question.answer,
                right=len(right),
                players=len(picks),
            )

    def questions_needed(self, players: int, crowd: bool) -> int:
        return self.rounds

    def strategy(self, asked: nc.Ask, whims: bytes) -> int | None:
        known = QUESTIONS.find(asked.about["text"])
        if known is None or known.answer not in asked.values or nc.weighted(_KNOWN, whims):
            return None
        return asked.values.index(known.answer)
