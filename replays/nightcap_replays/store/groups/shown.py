"""A group as anyone with its code may know it. Times are Unix milliseconds."""

from msgspec import Struct


class Member(Struct, frozen=True):
    """`face` and `colour` are those of their last game."""

    id: str
    name: str
    face: str | None
    colour: int


class RatedMember(Member, frozen=True):
    """Over all seasons. `titles` counts the evenings of which they were the champion.

    A rating is `provisional` while it rests on few games.
    """

    rating: int
    provisional: bool
    games: int
    wins: int
    evenings: int
    titles: int
    played_at: int


class MemberStanding(Member, frozen=True):
    place: int
    points: int
    wins: int
    games: int


class Season(Struct, frozen=True):
    """`champions` lead its table. The current season has no `ended_at`."""

    number: int
    name: str
    started_at: int
    ended_at: int | None
    games: int
    champions: list[Member]


class SeasonTable(Season, frozen=True):
    standings: list[MemberStanding]


class GroupGame(Struct, frozen=True):
    """A night that counted. It has no `winners` if no member won it."""

    night: str
    game: str
    ended_at: int
    players: int
    winners: list[Member]


class GroupEvening(Struct, frozen=True):
    """`night` is its last game that counted. `games` are oldest first."""

    id: str
    night: str
    began_at: int
    champions: list[Member]
    standings: list[MemberStanding]
    games: list[GroupGame]


class GroupEvenings(Struct, frozen=True):
    """Newest first. Pass `next` as `cursor` for the following page."""

    evenings: list[GroupEvening]
    next: str | None


class LastChampion(Struct, frozen=True):
    """Several members if they were level. It names no night, or one link would lead to them all."""

    members: list[Member]
    points: int
    began_at: int


class HeadToHead(Member, frozen=True):
    """Against this member: in how many games one was placed ahead of them, behind, or level."""

    ahead: int
    behind: int
    level: int


class GameRating(Struct, frozen=True):
    game: str
    rating: int
    provisional: bool
    games: int
    wins: int


class MemberGame(Struct, frozen=True):
    """`place` is among the `players` people. `rating` is the one after this game."""

    night: str
    game: str
    ended_at: int
    season: int
    seat: int
    players: int
    place: int
    won: bool
    points: int
    rating: int
    rating_change: int


class MemberGames(Struct, frozen=True):
    """Newest first. Pass `next` as `cursor` for the following page."""

    games: list[MemberGame]
    next: str | None


class MemberPage(Struct, frozen=True):
    """`other_names` also count as this member's at a table."""

    member: RatedMember
    other_names: list[str]
    by_game: list[GameRating]
    rivals: list[HeadToHead]
    history: MemberGames


class GroupPack(Struct, frozen=True):
    """With `shared`, whoever hosts one of the group's rooms may play it."""

    id: str
    name: str
    game: str
    questions: int
    shared: bool
    saved_at: int
