"""Write a false answer, then find the true one."""

from importlib.resources import files
from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr

import nightcap_core as nc

from ..bluffing import Ballot
from .blanks import BLANK, MAX_TALE, with_blank

Answer = Annotated[str, Meta(min_length=1, max_length=100)]


class Tale(nc.Message, frozen=True):
    """`also` are other ways to type the answer."""

    text: Annotated[
        str, Meta(min_length=1, max_length=MAX_TALE, description="Type ___ for the blank.")
    ]
    answer: Answer
    also: Annotated[tuple[Answer, ...], Meta(max_length=20)] = ()
    decoys: Annotated[tuple[Answer, ...], Meta(max_length=20)] = ()

    def __post_init__(self) -> None:
        force_setattr(self, "text", with_blank(self.text, self.answer))
        if not all(map(nc.gist, (self.answer, *self.also, *self.decoys))):
            raise ValueError("Each of its answers needs a letter or a digit")


TALES = nc.Content(Tale, files(__package__) / "questions.toml")


class TallTales(nc.Script, frozen=True):
    """Fill the blank in a strange but true story with a lie. Then find the truth among the lies."""

    id, title, seats, order = "tall-tales", "Tall Tales", range(3, 11), 4
    content, most_options = TALES, 11
    opening = (
        "Write a believable lie, then pick the truth: fooling others and finding it both score, "
        "and most points wins."
    )
    sample_questions = (
        Tale("A group of ferrets is called a ____.", "business", decoys=("wriggle",)),
    )
    sample_answers = "tangle", "mischief", "sock"
    rules = (
        "Everyone fills the blank with a lie that the others might believe.",
        "Then pick the truth from among all the answers, for 2 points.",
        "You get 1 point for each player who picks your lie, and 2 if you typed the truth.",
    )
    rounds: Annotated[int, nc.house_rule("Tales", 1, 15)] = 6
    found: int = 2
    fooled: int = 1
    fewest_options: int = 4

    async def play(self, table: nc.Play) -> None:
        for _ in table.rounds(self.rounds):
            tale: Tale = table.question()
            lies = await table.collect(table.players, "{tale}", tale=tale.text)
            ballot = Ballot(tale.answer, tale.also)
            for lie in table.mix(lies.values()):
                ballot.add(lie.value)
            for decoy in tale.decoys:
                if len(ballot.options) < self.fewest_options:
                    ballot.add(decoy)
            votes = await ballot.vote(table, lies, "{tale}", tale=tale.text)
            table.say("The truth: {tale}", tale=ballot.truth.join(tale.text.split(BLANK)))
            ballot.pay(table, lies, votes, found=self.found, fooled=self.fooled)

    def questions_needed(self, players: int, crowd: bool) -> int:
        return self.rounds

    def decoys(self, asked: nc.Ask) -> tuple[str, ...]:
        tale = TALES.find(asked.about["tale"])
        return tale.decoys if tale else ()
