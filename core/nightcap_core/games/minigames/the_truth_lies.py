"""The Truth Lies."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec.structs import replace

import nightcap_core as nc
from nightcap_core.script.pictures import Spot, mark, move, picture
from nightcap_core.script.sentences import Sentence

from .house import Points
from .questions import QuestionGame, deck, quoted, worded

PROMPTS = (
    ("Write something true about {}.", "a truth"),
    ("Write a second true thing about {}.", "another truth"),
    ("Now write a lie about {}.", "now a lie"),
)
"""The frame for a fragment, and the note after a whole sentence."""
WHICH = "Which is {teller}'s lie?"
_TWO_TRUTHS = "Two truths, and this lie"
PLACES = range(len(PROMPTS))


class TheTruthLies(QuestionGame, frozen=True):
    """One player tells two truths and a lie, and the others get two votes to find the lie."""

    id, title, seats = "the-truth-lies", "The Truth Lies", range(2, 9)
    teams, content = ("one-against-all",), deck("the-truth-lies")
    opening = (
        "One player writes two truths and a lie, and wins unless most of the others vote for the "
        "lie."
    )
    frame = PROMPTS[0][0]
    sample_questions = ("you and llamas",)
    sample_answers = "One spat at me", "I have fed one", "I rode one to school"
    example_says = ("the voters win",)
    rules = (
        "The lone player writes two truths and a lie. The others vote on which is the lie.",
        "One truth is given away: the one with the fewest votes, "
        "unless the writer has a partner to choose.",
        "Then they vote again, and win if most of them find the lie.",
    )
    scored_in, most_options, most_turns = None, 3, 3

    def questions_needed(self, players: int, crowd: bool) -> int:
        return 1

    async def play(self, table: nc.Play) -> Sequence[int]:
        (teller, *partners), voters = table.sides
        cleared, exposed = (
            table.keep("cleared", PLACES, tile=""),
            table.keep("lie", PLACES, tile=""),
        )
        topic = self.asker(table)()
        table.say(
            "{teller} is given the topic “{topic}”.", teller=teller, topic=worded("{}", topic)
        )
        about = worded("{}", topic)
        table.announce("{teller} writes two truths and a lie: {about}", teller=teller, about=about)
        if table.watched:
            table.picture = picture("cards", moves=[move(teller, note="Writes", cards="???")])
        written = [await teller.write("{ask}", secret=True, ask=ask) for ask in _asks(topic)]
        table.announce(WHICH, teller=teller)
        mixed = table.mix(written)
        claims, lie = {at: quoted(mixed[at].value) for at in PLACES}, mixed.index(written[-1])
        for claim in claims.values():
            table.say("{teller} claims {claim}.", teller=teller, claim=claim)
        if table.watched:
            table.picture = picture("answers", [Spot(claim.text) for claim in claims.values()])
        hunches = await _vote(table, "First vote: which is the lie?", claims)
        truths = {at: claim for at, claim in claims.items() if at != lie}
        given = min(truths, key=list(hunches.values()).count)
        for partner in partners:
            given = await partner.pick("Both are true. Which do you give away?", truths)
        cleared.value = given
        table.say("One truth is given away: {truth}.", truth=claims[given])
        if table.watched:
            spots = [Spot(claims[at].text, None, "bad" if at == given else None) for at in PLACES]
            moves = [move(p, at) for p, at in hunches.items()]
            table.reveal(picture("answers", spots, moves))
        del claims[given]
        votes = await _vote(table, "Final vote: which is the lie?", claims)
        written[-1].reveal()
        exposed.value, found = lie, list(votes.values()).count(lie)
        fooled = [voter for voter, at in votes.items() if at != lie]
        teller.credit(written[-1].value, "fooled", fooled, of=votes, about=_TWO_TRUTHS)
        found_out = 2 * found > len(voters)
        if table.watched:
            left = list(claims)
            spots = [Spot(claim.text, None, mark(at == lie)) for at, claim in claims.items()]
            moves = [move(p, left.index(at), good=at == lie) for p, at in votes.items()]
            moves.append(move(teller, left.index(lie), "The lie", good=not found_out))
            table.reveal(picture("answers", spots, moves))
        table.say(
            "The lie was {lie}. {found} found it, and {teller} fooled {fooled}, so "
            + ("the voters win." if found_out else "{teller} wins."),
            lie=claims[lie],
            found=found,
            teller=teller,
            fooled=len(voters) - found,
        )
        # It takes most of the voters to win.
        return [len(voters) - found + (2 * found == len(voters)), found]


class TheTruthLies2(QuestionGame, frozen=True):
    """Everyone writes two truths and a lie. Then find each other's lies."""

    id, title, seats, version = TheTruthLies.id, TheTruthLies.title, range(3, 9), 2
    content, most_options, most_turns = TheTruthLies.content, 3, 50
    opening = (
        "Write two truths and a lie, then score by finding others' lies and fooling them: most "
        "points wins."
    )
    frame, sample_questions = TheTruthLies.frame, TheTruthLies.sample_questions
    sample_answers = (
        *("One spat at me", "I drew one once", "I own llama socks", "I have met three"),
        *("I have fed one", "They scare me", "I can hum like one", "One ate my hat"),
        *("I rode one to school", "I was born near one", "I knit their wool", "I own two"),
    )
    rules = (
        "Everyone writes two truths and a lie on the same topic.",
        "Then each player's three are shown in turn, and the others pick the lie.",
        "Score 2 for finding a lie, and 1 for each player you fool. Most points wins.",
    )
    rounds: Annotated[int, nc.house_rule("Turns for each", 1, 5)] = 2
    found: int = 2
    fooled: int = 1

    def questions_needed(self, players: int, crowd: bool) -> int:
        return self.rounds

    async def play(self, table: nc.Play) -> Sequence[int]:
        points, players = Points(table, evened=True), table.players
        written: list[dict[nc.Who, nc.Secret[nc.Typed]]] = []
        for teller in table.rounds(players * self.rounds):
            if teller == players[0]:
                asks = _asks(table.question())
                written = [await table.collect(players, "{ask}", ask=ask) for ask in asks]
            await self._try(table, points, teller, [by_player[teller] for by_player in written])
        return points.finish()

    async def _try(
        self, table: nc.Play, points: Points, teller: nc.Who, own: Sequence[nc.Secret[nc.Typed]]
    ) -> None:
        """One player's turn. Their lie is the last of `own`."""
        mixed = table.mix(own)
        claims = {at: quoted(mixed[at].value) for at in PLACES}
        if not all(one.value for one in mixed):
            table.say("{teller} has not written all three, and misses the turn.", teller=teller)
            if table.watched:
                missed = picture("faces", moves=[move(teller, note="Did not write all three")])
                table.reveal(replace(missed, title=nc.sentence(WHICH, teller=teller).line))
            return
        for claim in claims.values():
            table.say("{teller} claims {claim}.", teller=teller, claim=claim)
        if table.watched:
            table.picture = picture("ballot", [Spot(claim.text) for claim in claims.values()])
        voters = [player for player in table.players if player != teller]
        given = await table.vote(voters, WHICH, claims, default=None, teller=teller)
        votes = {voter: at for voter, at in given.items() if at is not None}
        # The same words as a truth and as the lie cannot be told apart, so either is right.
        lie = own[-1].reveal()
        lies = [at for at in PLACES if mixed[at].value == lie]
        finders = [voter for voter, at in votes.items() if at in lies]
        fooled = [voter for voter in votes if voter not in finders]
        teller.credit(lie, "fooled", fooled, of=votes, about=_TWO_TRUTHS)
        points.add({teller: self.fooled * len(fooled), **dict.fromkeys(finders, self.found)})
        table.say(
            "The lie was {lie}. {teller} fooled {fooled}.",
            lie=quoted(lie),
            teller=teller,
            fooled=fooled,
        )
        if table.watched:
            spots = [Spot(claims[at].text, None, mark(at in lies)) for at in PLACES]
            moves = [move(p, votes[p], good=p in finders) for p in (*fooled, *finders)]
            moves.append(move(teller, lies[0], f"The lie fooled {len(fooled)}"))
            points.reveal(picture("answers", spots, moves))


def _asks(topic: str) -> list[Sentence]:
    return [worded(frame, topic, note) for frame, note in PROMPTS]


async def _vote(table: nc.Play, question: str, claims: Mapping[int, Sentence]) -> dict[nc.Who, int]:
    votes = await table.together(voter.pick(question, dict(claims)) for voter in table.sides[1])
    for voter, at in votes.items():
        table.say("{voter} doubts {claim}.", voter=voter, claim=claims[at])
    return votes
