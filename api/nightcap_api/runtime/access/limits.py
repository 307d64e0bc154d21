"""Who has used how much: token buckets, and counts of open streams."""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from cachetools import TTLCache

from nightcap_api.runtime.errors import Busy, TooMany
from nightcap_api.settings import Rate, Settings
from nightcap_replays.store.rows import EVENING_HOURS

_CODES_KEPT = 50_000


class Buckets:
    def __init__(self, rate: Rate | None, code: str, what: str) -> None:
        self._rate, self._code, self._what = rate, code, what
        self._full_at: dict[str, float] = {}

    def take(self, key: str, count: int = 1) -> None:
        self.require(key, count=count)
        self.charge(key, count)

    def wait(self, key: str, share: float = 1, count: int = 0) -> int:
        """The seconds until `count` more would fit into that share of the burst."""
        if self._rate is None:
            return 0
        owed = max(self._full_at.get(key, 0) - time.monotonic(), 0)
        wait = owed + (count - share * self._rate.burst) / self._rate.per_second
        return math.ceil(wait) if wait > 1e-6 else 0

    def require(self, key: str, share: float = 1, count: int = 0) -> None:
        if seconds := self.wait(key, share, count):
            raise TooMany(self._code, f"Too many {self._what}. Wait {seconds:,} s.", seconds)

    def charge(self, key: str, count: int) -> None:
        if self._rate is not None:
            since = max(self._full_at.get(key, 0), time.monotonic())
            self._full_at[key] = since + count / self._rate.per_second

    def forget_full(self) -> None:
        now = time.monotonic()
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}


class Rates:
    def __init__(self, settings: Settings) -> None:
        self._limits, self._all_streams = settings.limits, settings.all_streams
        self._all: list[Buckets] = []
        self.guest_requests = self._new("guest_requests", "requests", "requests from you")
        self.requests = self._new("requests", "requests", "requests from your address")
        self.nights = self._new("nights", "nights", "new nights from your address")
        self.wrong_codes = self._new("wrong_codes", "guesses", "wrong codes from your address")
        self.passes = self._new("passes", "requests", "passes")
        self.group_changes = self._new("group_changes", "requests", "changes to groups")
        self.reactions = self._new("reactions", "reactions", "reactions from you")
        self.spectators = self._new("spectators_reactions", "reactions", "reactions from here")
        self.guest_bytes = self._new("guest_bytes", "bytes", "bytes have been stored for you")
        self.evening_bytes = self._new("evening_bytes", "bytes", "bytes have been stored tonight")
        self.bytes = self._new("bytes", "bytes", "bytes have been stored for your address")
        self._codes_in_use = TTLCache[tuple[str, str], None](_CODES_KEPT, 3600 * EVENING_HOURS)
        self.reactions_a_night = self._new("reactions_a_night", "reactions", "reactions at once")
        self.open_streams = 0
        self._streams: Counter[str] = Counter()

    def _new(self, limit: str, code: str, what: str) -> Buckets:
        self._all.append(Buckets(getattr(self._limits, limit, None), f"too_many_{code}", what))
        return self._all[-1]

    @contextmanager
    def stream(self, address: str) -> Iterator[None]:
        if self._limits and self._streams[address] >= self._limits.streams:
            detail = f"One address may hold {self._limits.streams} streams. Close one first."
            raise TooMany("too_many_streams", detail, 5)
        if self.open_streams >= self._all_streams:
            raise Busy("server_full", "The server has no room for another stream.", 5)
        self._streams[address] += 1
        self.open_streams += 1
        try:
            yield
        finally:
            self.open_streams -= 1
            self._streams[address] -= 1
            if not self._streams[address]:
                del self._streams[address]

    def uses_code(self, address: str, code: str) -> None:
        self._codes_in_use[address, code] = None

    @contextmanager
    def guess(self, address: str, code: str) -> Iterator[None]:
        """Charges for a code that turns out wrong. Paying first keeps parallel guesses counted.

        The code of a room that someone at this address is in is no guess.
        """
        if (address, code) in self._codes_in_use:
            yield
            return
        self.wrong_codes.take(address)
        yield
        self.wrong_codes.charge(address, -1)

    def sweep(self) -> None:
        for buckets in self._all:
            buckets.forget_full()


@lru_cache(4096)
def address_of(host: str) -> str:
    """One household has a whole IPv6 /64, so that counts as one address."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host[:64]
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
