"""An evening's recap, from its nights' summaries and from what has been found in them so far."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from nightcap_core import Exhibit
from nightcap_core.registry import newest_games
from nightcap_replays.evening import Standing, standings_and_seats
from nightcap_replays.recap.awards import Award, Played, awards_of
from nightcap_replays.recap.stories import Findings, Story
from nightcap_replays.store.rows import EVENING_MS, Summary

MOST_ANSWERS, MOST_DRAWINGS = 6, 4


class Sitter(Struct, frozen=True):
    name: str
    homie: str | None
    face: str | None
    colour: int


class RecapGame(Struct, frozen=True):
    """One that was ended early has no winners and no story."""

    night: str
    title: str
    seats: tuple[Sitter, ...]
    winners: tuple[int, ...]
    places: tuple[int, ...]
    story: Story | None
    hosting: bool
    """Whether the caller was its host, and so can hide its answers."""


class Favourite(Struct, frozen=True):
    game: int
    """An index into the recap's games, whose seats the exhibit names."""
    exhibit: Exhibit


class Recap(Struct, frozen=True):
    """`pending` games are still being looked into: ask again for their stories and the awards."""

    began_at: int
    standings: list[Standing]
    games: list[RecapGame]
    awards: list[Award]
    answers: list[Favourite]
    drawings: list[Favourite]
    pending: int


def was_played(night: Summary) -> bool:
    return night.phase == "over" and not night.unplayed


def recap_of(nights: Sequence[Summary], found: Mapping[str, Findings], guest: str | None) -> Recap:
    """`nights` were all played, and `found` is by night."""
    standings, people = standings_and_seats(nights)
    games, played = [], []
    for night, seated in zip(nights, people, strict=True):
        game, findings = newest_games().get(night.game), found.get(night.night, Findings())
        title, winners = game.title if game else night.game, night.winners or ()
        seats = tuple([_sitter(night, seat) for seat in range(len(night.seats))])
        hosting = guest == findings.logged.host and not night.imported
        games.append(
            RecapGame(night.night, title, seats, winners, night.places, findings.story, hosting)
        )
        played.append(Played(title, seated, winners if len(winners) < len(seats) else (), findings))
    pending = sum(night.night not in found for night in nights)
    best = _favourites(nights, played)
    return Recap(
        _began_at(nights[0]),
        standings,
        games,
        awards_of(played, complete=not pending),
        [one for one in best if one.exhibit.text][:MOST_ANSWERS],
        [one for one in best if not one.exhibit.text][:MOST_DRAWINGS],
        pending,
    )


def _began_at(night: Summary) -> int:
    """Its lobby may have stood open since an earlier evening."""
    return night.opened_at if night.played_at - night.opened_at <= EVENING_MS else night.played_at


def _sitter(night: Summary, seat: int) -> Sitter:
    player = night.seats[seat]
    return Sitter(
        f"Homie for {player.name}" if seat in night.vacated else player.name,
        player.homie,
        *night.face_and_colour(seat),
    )


def _favourites(nights: Sequence[Summary], played: Sequence[Played]) -> list[Favourite]:
    """People's, best first. An answer takes two people, or else the only one who was asked."""
    ranked = []
    for at, (night, game) in enumerate(zip(nights, played, strict=True)):
        people = {seat for seat, holder in enumerate(night.holders) if holder}
        for one in game.findings.logged.exhibits:
            fans, voters = len(people & {*one.fans}), len(people & {*one.voters})
            needed = 2 if one.text and voters > 1 else 1
            if (one.text or one.strokes) and people >= {*one.seats} and fans >= needed:
                ranked.append((fans, fans / voters, Favourite(at, one)))
    return [one for *_, one in sorted(ranked, key=lambda one: one[:2], reverse=True)]
