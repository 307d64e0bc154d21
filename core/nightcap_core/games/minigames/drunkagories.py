"""Drunkagories."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, TypeAlias

from msgspec.structs import replace

import nightcap_core as nc
from nightcap_core.script.pictures import Spot, mark, move, picture
from nightcap_core.script.sentences import Sentence

from .house import Points, circles
from .questions import Comparing, deck, quoted, worded

Entries: TypeAlias = Sequence[nc.Secret[nc.Typed]]
"""One circle's answers, in the order of its ballots."""
Texts: TypeAlias = Mapping[nc.Who, nc.Secret[nc.Typed]]

STANDS, VOTED_OUT, REPEAT, NO_ANSWER = "Nobody else's", "Voted out", "A repeat", "No answer"
TRAPPED, CATCH = "Trapped", 2
FEW = 4
"""So few players seldom name the same thing by chance."""
_BROAD = deck("drunkagories-crowd")


class Drunkagories(Comparing, frozen=True):
    """Name a member of a category that nobody else names, and that the others let stand."""

    id, title, seats, crowd_from = "drunkagories", "Drunkagories", range(3, 100), 9
    teams, content = {"alone": seats, "pairs": (6, 8)}, deck("drunkagories")
    opening = (
        "Score by naming something in the category that nobody else names, unless it is voted out: "
        "most points wins."
    )
    frame = "Name {} that nobody else will."
    sample_questions = ("a thing that a snowman wears",)
    example_says = ("They all count",)
    sample_answers = "A scarf", "A top hat", "A scarf", "Mittens", "Buttons", "A scarf"
    rules: ClassVar[Sequence[str]] = (
        "Everyone names something from the same category, in secret. Repeats score nothing.",
        "Then you may vote against one answer that does not belong. "
        "A majority of the others throws it out.",
        "An answer that stands scores 3. Where pairs play, a player alone scores double.",
        "Most points after three categories wins. "
        "A tie goes to the rarer answers, then the longer.",
    )
    crowd_rules = (
        "Name something from the category that nobody else in the room will. "
        "Repeats score nothing.",
        "Then check a few other answers, and vote against one if it does not belong.",
        "An answer scores 3, unless most of those who checked it vote against it.",
        "Most points after two categories wins. A tie goes to the rarer answers, then the longer.",
    )
    most_options, most_turns = 8, 6
    rounds: int = 3
    crowd_rounds: int = 2
    alone: int = 3
    letters_counted: int = 15

    def content_for(self, crowd: bool) -> Sequence[str]:
        return _BROAD if crowd else self.content

    def questions_needed(self, players: int, crowd: bool) -> int:
        return self.crowd_rounds if crowd else self.rounds

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, next_category = Points(table, evened=True), self.asker(table)
        flair = dict.fromkeys(table.players, 0)
        # In the tie-break, one more copy of an answer outweighs any length.
        copy = self.rounds * self.letters_counted + 1
        for _ in table.rounds(self.questions_needed(len(table.players), table.crowd)):
            category = next_category()
            table.say("{said}", said=worded("The category: {}.", category))
            question = worded(self.frame, category)
            entries = await table.collect(table.players, "{question}", question=question)
            traps = await self.traps(table, category)
            table.announce("{question}", question=_doubt(category))
            mixed = [table.mix([entries[player] for player in one]) for one in circles(table)]
            texts = {player: one.value for player, one in entries.items()}
            gists = self.spelling.gists(texts)
            named = Counter(gists.values())
            verdicts = {
                player: NO_ANSWER if not gist else STANDS if named[gist] == 1 else REPEAT
                for player, gist in gists.items()
            }
            struck = await _struck(table, category, mixed, verdicts)
            verdicts |= dict.fromkeys(struck, VOTED_OUT)
            catches = self._spring(traps, texts)
            caught = [one for some in catches.values() for one in some if verdicts[one] == STANDS]
            verdicts |= dict.fromkeys(caught, TRAPPED)
            gains = {player: self.alone for player, one in verdicts.items() if one == STANDS}
            for player, gist in gists.items():
                copies = named[gist] if gist and player not in struck else len(gists) + 1
                length = min(len(gist), self.letters_counted) * (player in gains)
                flair[player] += points.weights[player] * (length - copy * copies)
            points.add(gains)
            table.announce(None)
            if table.heard:
                self._tell(table, points, question, texts, gists, verdicts)
            if traps:
                _pay_trappers(table, points, question, traps, catches)
        return points.finish(flair, "the rarer answers, then the longer")

    async def traps(self, table: nc.Play, category: str) -> Texts:
        """By player, what they expect a rival to have named."""
        return {}

    def _spring(self, traps: Texts, texts: Mapping[nc.Who, nc.Typed]) -> dict[nc.Who, list[nc.Who]]:
        """By trapper, the rivals whom they have caught."""
        catches = {}
        for player, trap in traps.items():
            gists = self.spelling.gists({**texts, player: trap.reveal()})
            catches[player] = [p for p in player.rivals if gists[p] and gists[p] == gists[player]]
        return catches

    def _tell(
        self,
        table: nc.Play,
        points: Points,
        question: Sentence,
        texts: Mapping[nc.Who, nc.Typed],
        gists: Mapping[nc.Who, str],
        verdicts: Mapping[nc.Who, str],
    ) -> None:
        spots: dict[str, Spot] = {}
        moves = []
        for player, verdict in verdicts.items():
            gain = self.alone * points.weights[player] * (verdict == STANDS)
            result = nc.sentence(verdict + (": {gain:+}" if gain else ": 0"), gain=gain)
            player.tell("{result}", result=result)
            # A crowd's answers are read out to nobody.
            key = verdict if table.crowd else gists[player]
            text = quoted(texts[player])
            spots.setdefault(key, Spot(verdict if table.crowd else text.text, None, mark(gain > 0)))
            moves.append(move(player, list(spots).index(key), verdict * (not table.crowd)))
            if not table.crowd:
                table.say(
                    "{player} wrote {text}. {result}.", player=player, text=text, result=result
                )
        if table.crowd:
            counts = Counter(verdicts.values())
            table.say(
                "{scorers} of {players} scored, and {struck} got voted out.",
                scorers=counts[STANDS],
                players=len(verdicts),
                struck=counts[VOTED_OUT],
            )
        if table.watched:
            points.reveal(replace(picture("answers", spots.values(), moves), title=question.line))


class Drunkagories2(Drunkagories, frozen=True):
    __doc__ = Drunkagories.__doc__
    version, most_turns = 2, 36
    rules = (
        Drunkagories.rules[0],
        "With three or four players, each also sets a trap: what they think a rival has named. "
        f"A trapped answer scores nothing, and the trapper gets {CATCH}.",
        *Drunkagories.rules[1:-1],
        "Most points wins. A tie goes to the rarer answers, then the longer.",
    )
    crowd_rules = (*Drunkagories.crowd_rules[:-1], rules[-1])
    rounds: Annotated[int, nc.house_rule("Categories", 1, 12)] = 5

    def questions_needed(self, players: int, crowd: bool) -> int:
        return self.rounds

    def for_example(self) -> Drunkagories:
        """Without the traps of a small table, which would take the example over."""
        return Drunkagories()

    async def traps(self, table: nc.Play, category: str) -> Texts:
        if len(table.players) > FEW:
            return {}
        frame = "Set a trap: name {} that a rival wrote."
        question = worded(frame, category, "set a trap: guess a rival's answer")
        return await table.collect(table.players, "{question}", question=question)


def _pay_trappers(
    table: nc.Play,
    points: Points,
    question: Sentence,
    traps: Texts,
    catches: Mapping[nc.Who, Sequence[nc.Who]],
) -> None:
    points.add({player: CATCH * len(caught) for player, caught in catches.items()})
    texts = {player: quoted(trap.value) for player, trap in traps.items()}
    for player, caught in catches.items():
        if caught:
            line = "{player} trapped {caught} with {text}."
            table.say(line, player=player, caught=caught, text=texts[player])
    if table.watched:
        spots = [Spot(text.text, None, mark(bool(catches[p]))) for p, text in texts.items()]
        moves = [
            move(player, at, f"Trapped {len(caught) or 'nobody'}")
            for at, (player, caught) in enumerate(catches.items())
        ]
        points.reveal(
            replace(picture("answers", spots, moves), title=("The traps: ", *question.line))
        )


def _doubt(category: str) -> Sentence:
    return worded("Is one of these not {}?", category, "vote out one that does not fit")


async def _struck(
    table: nc.Play, category: str, mixed: Sequence[Entries], verdicts: Mapping[nc.Who, str]
) -> list[nc.Who]:
    """The authors whom most of the other voters in their circle object to."""
    ballots = {
        own.by: [one.value for one in circle if one is not own and verdicts[one.by] == STANDS]
        for circle in mixed
        for own in circle
    }
    if table.watched and not table.crowd:
        standing = [one.value for one in mixed[0] if verdicts[one.by] == STANDS]
        table.picture = picture("answers", [Spot(quoted(text).text) for text in standing])
    secret_votes: dict[nc.Who, nc.Secret[Any]] = await table.together(
        voter.pick(
            "{question}",
            [False, *texts],
            label=lambda text: quoted(text) if text else "They all count",
            secret=True,
            default=None,
            question=_doubt(category),
        )
        for voter, texts in ballots.items()
        if texts
    )
    for entry in sorted([one for circle in mixed for one in circle], key=lambda one: one.by):
        entry.reveal()
    # No screen shows who voted how, but nothing depends on that any more.
    votes = {voter: secret_votes[voter].reveal() for voter in sorted(secret_votes)}
    against = Counter(votes.values())
    return [
        own.by
        for circle in mixed
        for own in circle
        if 2 * against[own.value]
        > sum([votes.get(one.by) is not None for one in circle if one is not own])
    ]
