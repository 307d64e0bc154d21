"""Guess Who."""

from collections.abc import Mapping, Sequence
from typing import Annotated, TypeAlias

import nightcap_core as nc
from nightcap_core.script.pictures import Spot, move, picture

from .house import Points
from .questions import Comparing, deck, quoted

FEW = 5
"""With more players, matching the answers to one question takes long enough."""

Guesses: TypeAlias = Mapping[nc.Who, nc.Who]
"""For one answer: by player, whom they named."""


class GuessWho(Comparing, frozen=True):
    """Answer a question unseen, then match the other answers to their authors."""

    id, title, seats = "guess-who", "Guess Who", range(3, 9)
    teams, content = {"alone": seats, "pairs": (4, 6, 8)}, deck("guess-who")
    opening = (
        "Answer in secret, then score by guessing who wrote each answer, and by fooling others: "
        "most points wins."
    )
    sample_questions = ("What would you name a pet volcano?",)
    sample_answers = "Ashley", "Sir Smokes", "Lava Lou", "Puff"
    rules = (
        "Everyone answers the same question unseen.",
        "Then match the other answers to their authors.",
        "Score 2 for each author you spot, and 1 for each player you fool. "
        "Where pairs play, a player alone scores double.",
        "Most points wins, after two questions, or after one if more than five play.",
    )
    most_options, most_turns = 7, 8
    rounds: int = 2
    right: int = 2
    fooled: int = 1

    def questions_needed(self, players: int, crowd: bool) -> int:
        return self.rounds if players <= FEW else 1

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, next_question = Points(table, evened=True), self.asker(table)
        for _ in table.rounds(self.questions_needed(len(table.players), table.crowd)):
            question = next_question()
            table.say("{question}", question=question)
            table.announce(None)
            written = await table.collect(table.players, "{question}", question=question)
            entries = table.mix(written.values())
            for entry in entries:
                table.say("Someone wrote {text}.", text=quoted(entry.value))
            table.announce("Who wrote what? {question}", question=question)
            if table.watched:
                table.picture = picture("answers", [Spot(quoted(e.value).text) for e in entries])
            guesses = await _guesses(table, entries)
            gains = dict.fromkeys(table.players, 0)
            gists = self.spelling.gists({entry.by: entry.value for entry in entries})
            moves = []
            for at, entry in enumerate(entries):
                author, named = entry.by, guesses[entry.by]
                # Nobody can tell two equal answers apart, so either author is right.
                spotters = [p for p in named if gists[named[p]] == gists[author]]
                fooled = self.fooled * (len(named) - len(spotters))
                gains[author] += fooled
                for player in spotters:
                    gains[player] += self.right
                moves += [move(player, at, good=player in spotters) for player in named]
                dupes = [player for player in named if player not in spotters]
                author.credit(entry.value, "fooled", dupes, of=named, about=question)
                self._tell(table, points, entry, fooled, spotters)
            points.add(gains)
            if table.watched:
                spots = [Spot(quoted(one.value).text, by=(one.by.seat,)) for one in entries]
                table.reveal(picture("ballot", spots, moves))
        return points.finish()

    def _tell(
        self,
        table: nc.Play,
        points: Points,
        entry: nc.Secret[nc.Typed],
        gain: int,
        spotters: Sequence[nc.Who],
    ) -> None:
        worths = sorted({self.right * points.weights[player] for player in spotters})
        table.say(
            "{author} wrote {text} ({gain:+}). Spotted by {spotters}{spotted:| ({worths: or })}.",
            author=entry.by,
            text=quoted(entry.value),
            gain=gain * points.weights[entry.by],
            spotters=spotters,
            spotted=bool(spotters),
            worths=[nc.sentence("{worth:+}", worth=worth) for worth in worths],
        )


class GuessWho2(GuessWho, frozen=True):
    __doc__ = GuessWho.__doc__
    version, most_turns = 2, 70
    rules = (*GuessWho.rules[:-1], "Most points wins.")
    rounds: Annotated[int, nc.house_rule("Questions", 1, 10)] = 5

    def questions_needed(self, players: int, crowd: bool) -> int:
        return self.rounds


async def _guesses(table: nc.Play, entries: Sequence[nc.Secret[nc.Typed]]) -> dict[nc.Who, Guesses]:
    """By true author. The last name left needs no question."""
    players = table.players
    unnamed = {player: [p for p in players if p != player] for player in players}
    others = {player: [one for one in entries if one.by != player] for player in players}
    guesses: dict[nc.Who, dict[nc.Who, nc.Who]] = {author: {} for author in players}
    picks: dict[nc.Who, list[nc.Secret[nc.Who]]] = {player: [] for player in players}
    for number in range(len(players) - 2):
        texts = {player: quoted(others[player][number].value) for player in players}
        step = await table.together(
            p.pick("Who wrote {text}?", left, secret=True, default=None, text=texts[p])
            for p, left in unnamed.items()
        )
        for player, pick in step.items():
            unnamed[player] = [one for one in unnamed[player] if one != pick.value]
            picks[player].append(pick)
    table.unmix(entries)
    for player in players:
        last = unnamed[player][0] if len(unnamed[player]) == 1 else None
        named = [*[pick.reveal() for pick in picks[player]], last]
        for entry, name in zip(others[player], named, strict=True):
            if name is not None:
                guesses[entry.by][player] = name
    return {**guesses}
