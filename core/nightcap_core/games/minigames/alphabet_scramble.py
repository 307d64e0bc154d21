"""Alphabet Scramble."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Self

from msgspec.structs import astuple, replace

import nightcap_core as nc
from nightcap_core.script.pictures import move, picture
from nightcap_core.script.text.english import EnglishForms
from nightcap_core.script.text.spelling import Spelling
from nightcap_core.script.text.word_list import WordList

from .house import Minigame, Points
from .questions import quoted

HOMIE_LENGTHS = {4: 3, 5: 4, 6: 2, 7: 1}
"""Weights. A Homie that always found the longest word could not be beaten."""


class _NeverDealt(WordList, frozen=True):
    def whole(self) -> tuple[str, ...]:
        return ("mocktail",)


class AlphabetScramble(Minigame, frozen=True):
    """Make a long word from eight letters, and one that nobody else finds."""

    id, title, seats, crowd_from = "alphabet-scramble", "Alphabet Scramble", range(2, 100), 9
    teams = {"alone": seats, "pairs": (4, 6, 8), "two-teams": (4, 6, 8)}
    opening = (
        "Spell a long word from eight letters: each letter scores, a unique word earns two more, "
        "and most points wins."
    )
    sample_answers = "coat", "atomic", "coat", "milk", "talk"
    rules = (
        "Everyone gets the same eight letters. "
        "Type an English word of three or more, using each letter once at most.",
        "A word scores its length, and 2 more if nobody else typed it.",
        "Names and words that are not in our list score nothing.",
        "Most points after three rounds wins. Partners add theirs up.",
    )
    crowd_rules = (
        rules[0],
        "A word scores its length, and 2 more if nobody else in the room typed it.",
        rules[2],
        "Most points after three rounds wins.",
    )
    most_turns = 3
    rounds: int = 3
    unique: int = 2
    spelling: Spelling = EnglishForms()
    words: WordList = WordList("english.txt", longest=8, also="english-british.txt")

    async def play(self, table: nc.Play) -> Sequence[int]:
        points = Points(table)
        tiles = table.keep("letters", ascii_uppercase, most=self.words.longest, tile="{value}")
        table.announce("Make a long word that nobody else finds.")
        for _ in table.rounds(self.rounds):
            # Its letters give it away to anyone who has the word list.
            whole = table.draw(self.words.whole()).reveal()
            letters = "".join(table.shuffled(whole))
            tiles.value = list(letters.upper())
            texts = await table.together(
                player.write(
                    "Make an English word from {letters: }, using each letter once at most.",
                    facts={"letters": letters},
                    letters=tiles.value,
                )
                for player in table.players
            )
            tries = {player: self.spelling.letters(text) for player, text in texts.items()}
            found = Counter(map(self.spelling.respelled, tries.values()))
            gains, moves = {}, []
            for player, word in tries.items():
                gain, verdict = self._judged(word, letters, found)
                gains[player] = gain
                if not table.heard:
                    continue
                result = nc.sentence(verdict + ": {gain:+}", length=len(word), gain=gain)
                player.tell("{result}", result=result)
                if not table.crowd:
                    table.say(
                        "{player} plays {text}. {result}.",
                        player=player,
                        text=quoted(texts[player]),
                        result=result,
                    )
                if table.watched:
                    shown = word.upper() if gain and not texts[player].hidden else ""
                    moves.append(move(player, note=verdict * (not gain), cards=shown))
            best = max(gains, key=gains.__getitem__)
            if table.crowd and gains[best]:
                table.say(
                    "Nobody beat {best}, with {word}: {gain:+}.",
                    best=best,
                    word=texts[best].upper(),
                    gain=gains[best],
                )
            table.say("All eight letters make {whole}.", whole=whole.upper())
            points.add(gains)
            if table.watched:
                points.reveal(picture("cards", moves=moves))
        return points.finish()

    def for_example(self) -> Self:
        return replace(self, words=_NeverDealt(*astuple(self.words)))

    def _judged(self, word: str, letters: str, found: Counter[str]) -> tuple[int, str]:
        """What it scores, and a template that says why."""
        if not word:
            return 0, "No answer"
        if any(word.count(letter) > letters.count(letter) for letter in word):
            return 0, "Not in the letters"
        if not self.words.is_word(word):
            return 0, "Not in the word list"
        if found[self.spelling.respelled(word)] == 1:
            return len(word) + self.unique, "{length} letters, and unique"
        return len(word), "{length} letters"

    def strategy(self, asked: nc.Ask, whims: bytes) -> str:
        letters = asked.facts["letters"]
        wanted = list(HOMIE_LENGTHS)[nc.weighted(list(HOMIE_LENGTHS.values()), whims)]
        lengths = (*range(wanted, 2, -1), self.words.longest)
        found = next(filter(None, (self.words.made_from(letters, length) for length in lengths)))
        return found[int.from_bytes(whims[4:6], "little") % len(found)]
