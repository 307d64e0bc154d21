"""The bodies of the requests and answers about groups."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from nightcap_api.messages import Label
from nightcap_core import Message
from nightcap_core.night.state import Phase
from nightcap_replays.log.erasure import Erased
from nightcap_replays.store.groups.shown import (
    GroupEvenings,
    GroupPack,
    LastChampion,
    Member,
    RatedMember,
    Season,
    SeasonTable,
)


class MakeGroup(Message, frozen=True):
    """`night` is any of the evening that the caller hosts."""

    night: Label
    name: str


class ChangeGroup(Message, frozen=True):
    """What is left out stays. With `hosts_only`, the code alone brings no room into the group."""

    name: str | None = None
    hosts_only: bool | None = None


class ConfirmByName(Message, frozen=True):
    """The present name of what is to go for good."""

    name: str


class OpenGroupRoom(Message, frozen=True):
    """A room that is on already is given instead, unless `new` is true."""

    game: Label
    options: dict[str, Any] = field(default_factory=dict)
    new: bool = False


class AttachEvening(Message, frozen=True):
    """`night` is any of the evening that the caller hosts."""

    night: Label


class StartSeason(Message, frozen=True):
    name: str | None = None


class RenameMember(Message, frozen=True):
    """With `keep_old_name`, whoever sits down under that one is still this member."""

    name: str
    keep_old_name: bool = True


class MergeMember(Message, frozen=True):
    """`into` is the id of the member who stays."""

    into: Label


class UseKey(Message, frozen=True):
    key: Label


class RenewKey(Message, frozen=True):
    """Other devices stop being the group's hosts, unless `keep_hosts` is true."""

    keep_hosts: bool = False


class SavePack(Message, frozen=True):
    """Give `game` and `pack`, or a `night` that the caller hosts, for the pack that it has.

    It replaces the pack of that game and name. `source` is the text that it was read from.
    """

    name: str
    game: Label | None = None
    pack: dict[str, Any] | None = None
    night: Label | None = None
    source: Annotated[str, Meta(max_length=100_000)] = ""
    shared: bool = False


class SharePack(Message, frozen=True):
    shared: bool


class UsePack(Message, frozen=True):
    """`options` are set together with it, such as the number of questions."""

    pack: Label
    options: dict[str, Any] = field(default_factory=dict)


class Done(Struct, frozen=True):
    pass


class MemberErased(Erased, frozen=True):
    """`notes` has, in sentences for the host, all that the other fields say but for `nights`."""

    notes: list[str] = field(default_factory=list)


class GroupCode(Struct, frozen=True):
    code: str
    name: str


class GroupKey(GroupCode, frozen=True):
    """The server keeps only a hash of `key`, so this is the one time that it is shown."""

    key: str


class GroupHosted(GroupCode, frozen=True):
    token: str


class HostedGroups(Struct, frozen=True):
    groups: list[GroupCode]


class Tonight(Struct, frozen=True):
    """Behind a locked door, `night` and `code` are null for all who have no seat there."""

    night: str | None
    code: str | None
    game: str
    phase: Phase
    people: int
    locked: bool


class GroupPage(GroupCode, frozen=True):
    """`members` are best rated first, and `seasons` newest first."""

    created_at: int
    hosting: bool
    hosts_only: bool
    tonight: Tonight | None
    members: list[RatedMember]
    season: SeasonTable
    seasons: list[Season]
    evenings: GroupEvenings
    packs: list[GroupPack]


class WholePack(GroupPack, frozen=True):
    """`pack` is ready to be a night's option of that name."""

    pack: Any
    source: str


class RoomGroup(Struct, frozen=True):
    """`code` is null, and `members` empty, for whoever has no seat here and could take none.

    `hosting` is about the group. `packs` are those that the caller may put into this lobby.
    `last_champion` is that of the group's evening before this one. A finished night tells it only
    with the code.
    """

    name: str
    code: str | None
    evening: str
    hosting: bool
    members: list[Member]
    last_champion: LastChampion | None
    packs: list[GroupPack]


class GroupOfNight(Struct, frozen=True):
    group: RoomGroup | None
