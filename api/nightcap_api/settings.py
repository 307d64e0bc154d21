"""The server's limits and waits. docs/clients/limits.md gives the reasons."""

from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field

from nightcap_replays.agents.roster import Roster

MAX_BODY_BYTES = 256 * 1024
MAX_UPLOAD_BYTES = 8 * 2**20
MAX_HEAD_BYTES = 32 * 1024
MAX_PAGE = 100
GROUP_PAGE = 10
RECORD_NIGHTS = 1000
HISTORY_LINKS = 1000


class Rate(NamedTuple):
    burst: int
    per_second: float


class Limits(Struct, frozen=True):
    """What one guest and one address may use. A party of 99 shares an address."""

    guest_requests: Rate = Rate(600, 50)
    requests: Rate = Rate(4000, 400)
    nights: Rate = Rate(300, 1 / 12)
    wrong_codes: Rate = Rate(300, 1 / 2)
    passes: Rate = Rate(120, 1 / 10)
    group_changes: Rate = Rate(120, 1 / 10)
    reactions: Rate = Rate(5, 1)
    spectators_reactions: Rate = Rate(200, 10)
    reactions_a_night: Rate = Rate(500, 40)
    guest_bytes: Rate = Rate(32_000_000, 200)
    evening_bytes: Rate = Rate(24_000_000, 200)
    bytes: Rate = Rate(500_000_000, 2000)
    streams: int = 400


class Storage(Struct, frozen=True):
    """How long nights are kept, how much room they may take, and where they are backed up."""

    keep_days: float | None = None
    """For finished nights. Without it, they are kept for good."""
    lobby_days: float = 7
    """For lobbies that never started."""
    min_free: int = 100 * 2**20
    """With fewer bytes free on an SQLite file's disk, new nights are refused."""
    max_size: int | None = None
    backups: Path | None = None
    backup_hours: float = 24
    keep_backups: int = 7


class Settings(Struct, frozen=True):
    db: str
    limits: Limits | None = Limits()
    roster: Roster = field(default_factory=Roster)
    """The operator's own Homies."""
    public_url: str | None = None
    storage: Storage = Storage()
    all_streams: int = 20_000
    grace_seconds: float = 10
    ping_seconds: float = 15
    patience_seconds: float = 30
    """For a request to arrive, and for a client to read."""
    store_seconds: float = 8
    """For the database to answer. It is longer than a wait for a lock."""
    game_seconds: float = 5
    """For a game's own code to answer."""
    homie_pace: float = 1
    """Times the moment that Homies take where people are at screens. With 0, they take none."""
    away_seconds: float = 60
    """Without a sign of life for so long, a guest counts as gone."""
    reach_seconds: float = 10
    """The same for a guest at a screen, whose device keeps in touch by itself: out of reach."""
    call_seconds: float = 8
    """For a guest who is out of reach to come back, once the table waits only for them."""
    recap_seconds: float = 45
    """After the next game is picked at a screen, until the last one is reviewed for the finale."""
    idle_seconds: float = 30
    idle_nights: int = 2000
    abandoned_check_seconds: float = 10 * 60
    pass_seconds: float = 15 * 60
