"""An evening's awards. Each goes to people, on evidence, and by a clear margin or not at all."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import hypot
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from nightcap_core.exhibits import Feat
from nightcap_replays.recap.stories import Findings

Kind: TypeAlias = Literal[
    "comeback", "streak", "sharpest", "luckiest", "unluckiest", "liar", "artist", "favourite"
]

COMEBACK_CHANCE, COMEBACK_SHARE_OF_START, LEAST_FALL = 0.15, 0.4, 0.05
LEAST_STREAK = 3
LEAST_WINS, LEAST_LEAD_IN_WINS, STANDARD_ERRORS = 0.25, 0.1, 2
LEAST_FANS, LEAST_LEAD_IN_FANS = 3, 2
MOST_PARTNERS = 4

_FEATS: dict[Feat, tuple[Kind, str, str]] = {
    "fooled": ("liar", "Best liar", "Fooled someone {} times"),
    "recognised": ("artist", "Best artist", "Was understood {} times"),
    "voted": ("favourite", "The table's favourite", "Got {} votes"),
}


class Award(Struct, frozen=True):
    kind: Kind
    title: str
    who: tuple[int, ...]
    """Indexes into the standings. Only partners share an award."""
    evidence: str


class Played(NamedTuple):
    """One game, as the awards judge it."""

    title: str
    people: Mapping[int, int]
    """By seat, the index into the standings."""
    winners: Sequence[int]
    """Empty unless they beat somebody."""
    findings: Findings


def awards_of(games: Sequence[Played], *, complete: bool) -> list[Award]:
    """Until the findings are `complete`, any game may still hold a better claim."""
    if not complete:
        return [*_streak(games)]
    return [*_by_fans(games), *_by_splits(games), *_streak(games), *_comeback(games)]


def _comeback(games: Sequence[Played]) -> Iterator[Award]:
    """Measured against the chance at the start, which in a crowd is slim for everyone."""
    claims = [
        (low, game)
        for game in games
        for low in game.findings.lows
        if low.seat in game.people and low.seat in game.winners
        if low.chance <= min(COMEBACK_CHANCE, COMEBACK_SHARE_OF_START * low.start)
        if low.start - low.chance >= LEAST_FALL
    ]
    if not claims:
        return
    low, game = min(claims, key=lambda claim: claim[0].chance / claim[0].start)
    who = [game.people[one.seat] for one, of in claims if of is game and one.chance == low.chance]
    chance = f"a {low.chance:.0%} chance" if low.chance >= 0.01 else "a chance of under 1%"
    chance = chance.replace("a 8%", "an 8%").replace("a 11%", "an 11%")
    when = f" in round {low.round}" if low.round else ""
    if len(who) <= MOST_PARTNERS:
        evidence = f"Won {game.title} from {chance}{when}."
        yield Award("comeback", "Comeback of the evening", tuple(sorted(who)), evidence)


def _streak(games: Sequence[Played]) -> Iterator[Award]:
    """A game that nobody won leaves a streak standing, and so does one that was sat out."""
    running, longest = Counter[int](), Counter[int]()
    for game in games:
        for seat, person in game.people.items() if game.winners else ():
            running[person] = running[person] + 1 if seat in game.winners else 0
        longest |= running
    most = max(longest.values(), default=0)
    who = tuple(sorted(person for person in longest if longest[person] == most))
    if most >= LEAST_STREAK and (len(who) == 1 or _partners(games, who)):
        yield Award("streak", "On a streak", who, f"Won {most} games in a row.")


def _partners(games: Sequence[Played], who: Sequence[int]) -> bool:
    """Whether they never won but together."""
    won = [{game.people.get(seat) for seat in game.winners} for game in games]
    return len(who) <= MOST_PARTNERS and all(one >= {*who} or one.isdisjoint(who) for one in won)


def _by_splits(games: Sequence[Played]) -> Iterator[Award]:
    """A chance is a share of a win, so over several games luck and choice add up to wins."""
    luck, choice, errors = (defaultdict[int, float](float) for _ in range(3))
    counts = Counter[int]()
    for game in games:
        for seat, person in game.people.items() if game.findings.splits else ():
            split = game.findings.splits[seat]
            luck[person] += split.luck
            # What the autopilot gained for someone is not to their credit.
            own = seat not in game.findings.logged.played_for
            choice[person] += split.choice if own else min(split.choice, 0)
            errors[person] = hypot(errors[person], split.error)
            counts[person] += 1
    bad_luck = {person: -wins for person, wins in luck.items()}
    claims: list[tuple[Kind, Mapping[int, float], str]] = [
        ("unluckiest", bad_luck, "luck cost them {} wins"),
        ("luckiest", luck, "luck was worth {} wins to them"),
        ("sharpest", choice, "the play was worth {} wins to them, luck aside"),
    ]
    for kind, wins, what in claims:
        if who := _clearly_first(wins, errors):
            count = counts[who[0]]
            over = "one game" if count == 1 else f"{count} games"
            evidence = f"In {over}, {what.format(round(wins[who[0]], 1))}."
            yield Award(kind, kind.capitalize(), who, evidence)


def _clearly_first(wins: Mapping[int, float], errors: Mapping[int, float]) -> tuple[int, ...]:
    """Ahead of nothing and of everyone else, by more than the error. Partners have one figure."""
    best = max(wins.values(), default=0)
    who = tuple(sorted(person for person in wins if wins[person] == best))
    if best < LEAST_WINS or len(who) > MOST_PARTNERS:
        return ()
    error = errors[who[0]]
    rivals = [(0.0, 0.0), *[(wins[one], errors[one]) for one in wins if one not in who]]
    clear = all(
        best - theirs >= max(LEAST_LEAD_IN_WINS, STANDARD_ERRORS * hypot(error, their_error))
        for theirs, their_error in rivals
    )
    return who if clear else ()


def _by_fans(games: Sequence[Played]) -> Iterator[Award]:
    """Only people count as fans, since a Homie votes without reading."""
    fans = {feat: Counter[int]() for feat in _FEATS}
    for game in games:
        for exhibit in game.findings.logged.exhibits:
            for seat in game.people.keys() & exhibit.seats:
                fans[exhibit.feat][game.people[seat]] += len(game.people.keys() & exhibit.fans)
    for feat, (kind, title, did) in _FEATS.items():
        (person, most), (_, second), *_ = [*fans[feat].most_common(2), (0, 0), (0, 0)]
        if most >= LEAST_FANS and most - second >= LEAST_LEAD_IN_FANS:
            others = f"The next best had {second}." if second else "Nobody else had one."
            yield Award(kind, title, (person,), f"{did.format(most)}. {others}")
