"""A host's own table cards, drunk cards and questions."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from nightcap_core import Message
from nightcap_core.packs.headings import is_sentence
from nightcap_core.packs.reading import check_texts
from nightcap_core.packs.sheets import MAX_QUESTIONS

from .cards import PILES, SUPPLIES, MinigameCard, Pile, Supply
from .components import DrunkCard

MAX_CARDS = 100

Title = Annotated[str, Meta(max_length=60)]
QuestionGame = Literal["guess-who", "back-to-back", "drunkagories", "the-truth-lies"]
QUESTION_GAMES: tuple[QuestionGame, ...] = get_args(QuestionGame)


class PackCard(Message, frozen=True, omit_defaults=True):
    title: Title
    piles: Annotated[tuple[Pile, ...], Meta(min_length=1, max_length=len(PILES))]
    rules: Annotated[
        tuple[Annotated[str, Meta(max_length=300)], ...], Meta(min_length=1, max_length=8)
    ]
    supplies: Annotated[tuple[Supply, ...], Meta(max_length=len(SUPPLIES))] = ()
    complex: bool = False
    water: bool = False


class Question(Message, frozen=True, omit_defaults=True):
    """Unless it is `whole`, its text fills the gap in its game's own sentence."""

    game: QuestionGame
    text: Annotated[str, Meta(max_length=150)]
    whole: bool = False

    @property
    def is_whole(self) -> bool:
        """Also if it is written as a sentence, which "Christmas in L.A." is not."""
        text = self.text
        return self.whole or (is_sentence(text) and not (text[0].islower() or text[-2:].isupper()))


class Pack(Message, frozen=True):
    name: Title = "House pack"
    card: Annotated[tuple[PackCard, ...], Meta(max_length=MAX_CARDS)] = ()
    drunk: Annotated[tuple[DrunkCard, ...], Meta(max_length=MAX_CARDS)] = ()
    question: Annotated[tuple[Question, ...], Meta(max_length=MAX_QUESTIONS)] = ()

    def __post_init__(self) -> None:
        check_texts("The name", self.name)
        for number, card in enumerate(self.card, 1):
            check_texts(f"[[card]] number {number}", card.title, *card.rules)
        for number, drunk in enumerate(self.drunk, 1):
            check_texts(f"[[drunk]] number {number}", drunk.title, drunk.text)
            if sum(map(bool, (drunk.dare, drunk.gamble, drunk.rival))) > 1:
                raise ValueError(f"[[drunk]] number {number} takes one of dare, gamble and rival")
        for number, question in enumerate(self.question, 1):
            check_texts(f"[[question]] number {number}", question.text)

    @property
    def cards(self) -> list[MinigameCard]:
        return [
            MinigameCard(
                f"pack-{number}",
                card.title,
                card.rules,
                card.piles,
                supplies=card.supplies,
                complex=card.complex,
                water=card.water,
            )
            for number, card in enumerate(self.card, 1)
        ]
