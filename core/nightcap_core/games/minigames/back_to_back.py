"""Back-to-Back."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, TypeAlias

import nightcap_core as nc
from nightcap_core.script.kit.script import Teams
from nightcap_core.script.pictures import Move, move, picture
from nightcap_core.script.sentences import Sentence

from .house import Points
from .questions import QuestionGame, deck, worded

Answer: TypeAlias = tuple[nc.Who | None, bool]
"""Who is named, and whether for sure."""

SILENT: Answer = (None, False)
SPLIT = "They won't agree"


class BackToBack(QuestionGame, frozen=True):
    """Partners answer "which of you" apart, and bet on agreeing."""

    id, title, seats = "back-to-back", "Back-to-Back", range(4, 9)
    teams: ClassVar[Sequence[Teams] | Mapping[Teams, Sequence[int]]] = ("pairs", "two-teams")
    content = deck("back-to-back")
    opening = (
        "Answer “which of you?” without talking, scoring when you both name the same person: the "
        "pair with most points wins."
    )
    frame = "Which of you {}?"
    example_says = ("agree on",)
    sample_questions = ("would win a staring contest with a goat",)
    rules: ClassVar[Sequence[str]] = (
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
            player: _options(side[:2], may_bet=place < 2)
            for side in table.sides
            for place, player in enumerate(side)
        }
        for _ in table.rounds(self.rounds):
            question = _question(topic := next_topic())
            table.say("{question}", question=question)
            table.announce("{question}", question=question)
            answers = await table.together(
                player.pick(
                    "{question}",
                    own,
                    label=_label,
                    columns=2,
                    default=SILENT,
                    question=_question(topic, player in player.side[:2]),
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


class BackToBack2(BackToBack, frozen=True):
    """Two of you answer "which of you" apart, and bet on agreeing."""

    version, seats, most_turns = 2, range(3, 9), 24
    teams = {"pairs": (4, 6, 8), "alone": seats, "two-teams": range(4, 9)}
    opening = (
        "Two players answer “which of you?” and score if they agree; the rest score by predicting "
        "it: most points wins."
    )
    rules = (
        'Two of you get a "which of you" question. Answer without talking.',
        'If you both name the same person, that scores 2. "For sure" adds 1, or loses 1 if not.',
        "Without fixed pairs, everyone has as many turns. "
        "The others guess whom the two will name, or that they won't agree, for 2.",
        "In larger teams the others guess too, and win or lose 1 if their pair agrees.",
        "Most points wins.",
    )
    rounds: Annotated[int, nc.house_rule("Questions", 3, 20)] = 9

    def questions_needed(self, players: int, crowd: bool) -> int:
        return max(self.rounds, self._laps(players) * players)

    def _laps(self, players: int) -> int:
        """Whole ones, as near to `rounds` questions as can be."""
        return max(1, (2 * self.rounds + players) // (2 * players))

    async def play(self, table: nc.Play) -> Sequence[int]:
        if min(map(len, table.sides)) > 1:
            return await super().play(table)
        points, ring = Points(table, evened=True), table.players
        count = len(ring)
        # Everyone is in two pairs of each lap, with other partners in the next.
        steps = [1 + lap % (count - 1) for lap in range(self._laps(count))]
        pairs = [(one, ring[(at + step) % count]) for step in steps for at, one in enumerate(ring)]
        for pair in table.rounds(pairs):
            await _take_a_turn(table, points, pair, table.question())
        return points.finish()


async def _take_a_turn(table: nc.Play, points: Points, pair: Sequence[nc.Who], topic: str) -> None:
    """One pair answers, and everyone else bets on them."""
    question = nc.sentence("{pair}: {question}", pair=pair, question=_question(topic))
    table.say("{question}", question=question)
    table.announce("{question}", question=question)
    answers: dict[nc.Who, Any] = await table.together(
        p.pick("{q}", _options(pair), label=_label, columns=2, default=SILENT, q=question)
        if p in pair
        else p.pick("{q} Whom will both name?", [*pair, SPLIT], default=None, q=question)
        for p in table.players
    )
    named = _agreed(pair, answers)
    gains = {p: 2 + answers[p][1] if named else -answers[p][1] for p in pair}
    guesses = {p: one for p, one in answers.items() if p not in pair and one is not None}
    right = [p for p, guess in guesses.items() if guess == (named or SPLIT)]
    points.add(gains | dict.fromkeys(right, 2))
    table.say(
        "{pair} {agree:disagree|agree on {named}}. Foreseen by {right}.",
        pair=pair,
        agree=bool(named),
        named=named,
        right=right,
    )
    if table.watched:
        moves = [
            move(p, note=SPLIT, good=p in right) if one == SPLIT else move(p, one, good=p in right)
            for p, one in guesses.items()
        ]
        moves += [
            move(p, answers[p][0], "For sure" * answers[p][1], good=bool(named)) for p in pair
        ]
        points.reveal(picture("faces", moves=moves))


def _question(topic: str, of_you: bool = True) -> Sentence:
    return worded(BackToBack.frame if of_you else "Which of them {}?", topic)


def _options(pair: Sequence[nc.Who], may_bet: bool = True) -> list[Answer]:
    return [(one, sure) for sure in (False, True)[: 1 + may_bet] for one in pair]


def _label(answer: Answer) -> object:
    return nc.sentence("{who}{sure:|, for sure}", who=answer[0], sure=answer[1])


def _agreed(pair: Sequence[nc.Who], answers: Mapping[nc.Who, Answer]) -> nc.Who | None:
    one, other = [answers[player][0] for player in pair]
    return one if one == other else None


def _score(
    table: nc.Play,
    side: Sequence[nc.Who],
    answers: Mapping[nc.Who, Answer],
    gains: dict[nc.Who, int],
) -> list[Move]:
    """Puts one side's gains into `gains`, and gives its moves for the picture."""
    pair, bench = side[:2], side[2:]
    named, bets = _agreed(pair, answers), sum([answers[player][1] for player in pair])
    agree = named is not None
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
        if (guess := answers[player][0]) is None:
            continue
        # A guess counts only if every other side has one to match it.
        counts = agree and place < min(map(len, table.sides))
        gain = gains[player] = counts * (1 if guess == named else -1)
        table.say("{player} says {guess}: {gain:+}.", player=player, guess=guess, gain=gain)
        moves.append(move(player, guess, good=guess == named if agree else None))
    return moves
