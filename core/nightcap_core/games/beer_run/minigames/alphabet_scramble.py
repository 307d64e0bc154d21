"""Everyone makes a word from the same eight letters."""

from collections import Counter

from .kit import typed, word_list
from .kit.points import Points
from .kit.script import Ask, Minigame, Play, Scores, Step, ask, in_secret, weighted

ROUNDS = 3
UNIQUE = 2
HOMIE_LENGTHS = {4: 3, 5: 4, 6: 2, 7: 1}
"""Weights. A Homie that always found the longest word could not be beaten."""


def script(play: Play) -> Step[Scores]:
    points = Points(play)
    for _ in range(ROUNDS):
        hidden = word_list.longest()[play.below(len(word_list.longest()))]
        letters = "".join(play.sample(hidden))
        play.shown = list(letters.upper())
        question = (
            f"Make an English word from {' '.join(play.shown)}, using each letter once at most."
        )
        texts = yield from in_secret({p: ask(question, letters=letters) for p in play.players})
        tries = {player: typed.letters(text) for player, text in texts.items()}
        found = Counter(tries.values())
        gains = {}
        for player, word in tries.items():
            if not Counter(word) <= Counter(letters):
                gain, verdict = 0, "Not in the letters"
            elif not word_list.is_word(word):
                gain, verdict = 0, "Not in the word list"
            elif found[word] == 1:
                gain, verdict = len(word) + UNIQUE, f"{len(word)} letters, and unique"
            else:
                gain, verdict = len(word), f"{len(word)} letters"
            gains[player], play.hands[player] = gain, [f"{verdict}: {gain:+}"]
            play.report(player, f" plays {typed.quote(texts[player])}. {verdict}: {gain:+}.")
        best = max(gains, key=gains.__getitem__)
        if play.crowd and gains[best]:
            play.say("Nobody beat ", best, f", with {tries[best].upper()}: {gains[best]:+}.")
        play.say(f"All eight letters make {hidden.upper()}.")
        points.add(gains)
    return points.finish()


def strategy(asked: Ask, whims: bytes) -> str:
    letters = asked.facts["letters"]
    wanted = list(HOMIE_LENGTHS)[weighted(list(HOMIE_LENGTHS.values()), whims)]
    lengths = (*range(wanted, 2, -1), word_list.LONGEST)
    found = next(filter(None, (word_list.made_from(letters, length) for length in lengths)))
    return found[int.from_bytes(whims[4:6], "little") % len(found)]


MINIGAME = Minigame(script, strategy)
