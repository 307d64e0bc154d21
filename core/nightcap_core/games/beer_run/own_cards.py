"""Reading a host's pack or questions, and which rules can play them."""

from collections.abc import Sequence

from msgspec.structs import replace

from nightcap_core.packs.preview import Hints, Preview
from nightcap_core.packs.reading import preview_pack

from .model.cards import MinigameCard
from .model.packs import QUESTION_GAMES, Pack
from .model.rulebook import Rulebook
from .rules.questions import sheds_frame


def preview(rules: Rulebook, cards: Sequence[MinigameCard], text: str, hints: Hints) -> Preview:
    if len(games := [card.id for card in cards if card.id in QUESTION_GAMES]) == 1:
        hints = replace(hints, game=hints.game or games[0])
    read = preview_pack(text, Pack, hints, {"whole": rules.whole_questions})
    asked = []
    for shown, own in zip(read.questions, read.pack.question if read.pack else (), strict=True):
        frame = "" if sheds_frame(rules, own) else rules.minigames[own.game].frame
        asked.append(replace(shown, text=(frame or "{}").format(own.text)))
    return replace(read, questions=tuple(asked))


def why_not(rules: Rulebook, pack: Pack) -> str | None:
    if pack.question and not rules.deals_questions:
        return "takes no pack's questions"
    whole = [one.game for one in pack.question if one.whole and rules.minigames[one.game].frame]
    if whole and not rules.whole_questions:
        return f"takes no whole sentences for {rules.cards[whole[0]].title}. Open a new night"
    return None
