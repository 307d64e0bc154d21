"""The lone player tells two truths and a lie, and the three get two votes to find the lie."""

from collections.abc import Sequence

from .kit import typed
from .kit.pictures import Spot, mark, move, picture
from .kit.script import Minigame, Play, Scores, Step, ask, in_secret, turn

PROMPTS = (
    "Write something true about yourself that sounds made up.",
    "Write a second true thing about yourself.",
    "Now write a lie about yourself.",
)
LIE = 2


class TheTruthLies(Minigame, frozen=True):
    def script(self, play: Play) -> Step[Scores]:
        (teller,), three = play.sides
        claims = []
        play.picture = picture("cards", moves=[move(teller, note="Writes", cards="???")])
        for prompt in PROMPTS:
            claims.append(typed.quote((yield from turn(teller, ask(prompt)))))
        order = play.sample(range(len(claims)))
        for claim in order:
            play.say(teller, f" claims {claims[claim]}.")
        play.picture = picture("answers", [Spot(claims[claim]) for claim in order])
        hunches = yield from _vote(play, "First vote: which is the lie?", order, claims)
        cleared = min((claim for claim in order if claim != LIE), key=hunches.count)
        play.say(f"One truth is given away: {claims[cleared]}.")
        spots = [Spot(claims[claim], None, "bad" if claim == cleared else None) for claim in order]
        doubts = [move(p, order.index(hunch)) for p, hunch in zip(three, hunches, strict=True)]
        play.reveal(picture("answers", spots, doubts))
        order.remove(cleared)
        votes = yield from _vote(play, "Final vote: which is the lie?", order, claims)
        found = votes.count(LIE)
        spots = [Spot(claims[claim], None, mark(claim == LIE)) for claim in order]
        doubts = [move(p, order.index(v), good=v == LIE) for p, v in zip(three, votes, strict=True)]
        liar = move(teller, order.index(LIE), "The lie", good=2 * found < len(three))
        play.reveal(picture("answers", spots, [*doubts, liar]))
        play.say(
            f"The lie was {claims[LIE]}. {found} found it, and ",
            teller,
            f" fooled {len(three) - found}.",
        )
        return [len(three) - found, found]


def _vote(
    play: Play, question: str, order: Sequence[int], claims: Sequence[str]
) -> Step[list[int]]:
    picks = yield from in_secret(
        {p: ask(question, [claims[claim] for claim in order]) for p in play.sides[1]}
    )
    for player, pick in picks.items():
        play.say(player, f" doubts {claims[order[pick]]}.")
    return [order[pick] for pick in picks.values()]
