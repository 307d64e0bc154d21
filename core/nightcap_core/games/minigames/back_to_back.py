"""Back-to-Back."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import nightcap_core as nc
from nightcap_core.script.pictures import Move, move, picture

from .house import Points
from .questions import QuestionGame, deck

Answer: TypeAlias = tuple[nc.Who, bool]
"""Who is named, and whether for sure."""


class BackToBack(QuestionGame, frozen=True):
    """Partners answer "which of you" apart, and bet on agreeing."""

    id, title, seats = "back-to-back", "Back-to-Back", range(4, 9)
    teams, content = ("pairs", "two-teams"), deck("back-to-back")
    rules = (
        'You get five "which of you" questions. Answer without talking to your partner.',
        "If you both name the same person, your pair scores 2. "
        'Each "for sure" adds 1, or loses 1 if you disagree.',
        "Any further teammates guess too. "
        "If their pair agrees, they win or lose 1, as long as all sides have as many.",
        "Most points wins.",
    )
    most_options, most_turns = 4, 5
    rounds: int = 5

    def questions_needed(self, players: int, crowd: bool) -> int:
        return self.rounds

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, next_topic = Points(table), self.asker(table)
        options = {
            player: [(one, sure) for sure in (False, True)[: 1 + (place < 2)] for one in side[:2]]
            for side in table.sides
            for place, player in enumerate(side)
        }
        for _ in table.rounds(self.rounds):
            topic = next_topic()
            table.say("Which of you {topic}?", topic=topic)
            if table.watched:
                table.picture = picture("faces", moves=map(move, table.players))
            answers = await table.together(
                player.pick(
                    "Which of you {topic}?"
                    if player in player.side[:2]
                    else "Which of them {topic}?",
                    own,
                    label=_label,
                    columns=2,
                    topic=topic,
                )
                for player, own in options.items()
            )
            gains: dict[nc.Who, int] = {}
            moves = [one for side in table.sides for one in _score(table, side, answers, gains)]
            points.add(gains)
            if table.watched:
                points.reveal(picture("faces", moves=moves))
        return points.finish()

    def strategy(self, asked: nc.Ask, whims: bytes) -> None:
        """A Homie knows nobody, so a search would find nothing."""


def _label(answer: Answer) -> object:
    return nc.sentence("{who}{sure:|, for sure}", who=answer[0], sure=answer[1])


def _score(
    table: nc.Play,
    side: Sequence[nc.Who],
    answers: Mapping[nc.Who, Answer],
    gains: dict[nc.Who, int],
) -> list[Move]:
    """Puts one side's gains into `gains`, and gives its moves for the picture."""
    pair, bench = side[:2], side[2:]
    (named, sure), (other, other_sure) = answers[pair[0]], answers[pair[1]]
    agree, bets = named == other, sure + other_sure
    gain = gains[pair[0]] = 2 + bets if agree else -bets
    table.say(
        "{pair} {agree:disagree|agree on {named}}, with {bets} of them sure: {gain:+}.",
        pair=pair,
        agree=agree,
        named=named,
        bets=bets,
        gain=gain,
    )
    moves = [
        move(player, answers[player][0], "For sure" * answers[player][1], good=agree, gain=gain)
        for player in pair
        if table.watched
    ]
    for place, player in enumerate(bench, len(pair)):
        guess = answers[player][0]
        # A guess counts only if every other side has one to match it.
        counts = agree and place < min(map(len, table.sides))
        gain = gains[player] = counts * (1 if guess == named else -1)
        table.say("{player} says {guess}: {gain:+}.", player=player, guess=guess, gain=gain)
        moves.append(move(player, guess, good=guess == named if agree else None))
    return moves
