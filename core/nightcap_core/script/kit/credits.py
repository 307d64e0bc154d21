"""What the players made of each other's answers. It is no rule, and no seat remembers it."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from nightcap_core.exhibits import Exhibit, Feat

from ..drawings import Drawing
from ..sentences import HIDDEN, Sentence, Typed
from .asking import UNSET, Vote
from .hidden import Secret


class Credit(Struct, frozen=True):
    authors: tuple[int, ...]
    answer: Typed | Drawing
    feat: Feat
    fans: tuple[int, ...]
    voters: tuple[int, ...]
    about: Sentence | None
    beside: Drawing | None = None
    """The drawing that a text was written for."""

    def exhibit(self, hidden: Collection[str]) -> Exhibit:
        answer = self.answer
        counted = Exhibit(self.authors, self.feat, self.fans, self.voters)
        text = answer.shown() if isinstance(answer, Typed) else ""
        drawing = answer if isinstance(answer, Drawing) else self.beside
        if not answer or text == HIDDEN or (drawing and drawing.id in hidden):
            return counted
        shown = replace(counted, text=text, about=self.about.line if self.about else ())
        return replace(shown, drawing=drawing.id, strokes=(*drawing,)) if drawing else shown


def of_a_vote(
    vote: Vote, given: Mapping[Any, Any], question: Sentence, beside: Drawing | None
) -> Iterator[Credit]:
    """One for each of the players' own entries that was typed or drawn."""
    votes = {int(who): one.value if type(one) is Secret else one for who, one in given.items()}
    entries: dict[Typed | Drawing, list[int]] = {}
    for who, entry in vote.own.items():
        if isinstance(entry, Typed | Drawing):
            entries.setdefault(entry, []).append(int(who))
    for entry, authors in entries.items():
        voters = tuple([who for who in votes if votes[who] is not None and who not in authors])
        fans = tuple([who for who in voters if votes[who] == entry])
        feat: Feat = "voted" if vote.right is UNSET or vote.right == entry else "fooled"
        yield Credit(tuple(authors), entry, feat, fans, voters, question, beside)
