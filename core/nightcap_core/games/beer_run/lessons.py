"""What opens a card: its script's sentence and example, and a sentence for playing in the room."""

from msgspec.structs import replace

from nightcap_core.script.game.lesson import Lesson, lesson_of

from .model.rulebook import Rulebook
from .rulebooks.reading import read


def lesson(rules: Rulebook, card: str, line_up: str) -> Lesson | None:
    if card not in rules.cards:
        return None
    script, words = rules.minigames.get(card), read("words", "openings")
    if script and line_up in ("alone", "duel") and "alone" not in script.teams:
        # A card for teams comes to this only where Homies sit out.
        script = rules.among_people.get(card, script)
    sentences = words["table"] | (words["crowd"] if line_up == "crowd" else {})
    on_phones = lesson_of(script, line_up) if script else Lesson()
    return replace(on_phones, at_the_table=sentences.get(card, ""))
