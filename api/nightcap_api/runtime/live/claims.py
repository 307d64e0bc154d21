"""Open claims to seats. They are in no log, and whoever made one that is lost asks again."""

from cachetools import TTLCache
from msgspec import Struct

from nightcap_core.night.state import NightState
from nightcap_core.night.views import Claim

_NIGHTS_KEPT, _KEPT_SECONDS = 10_000, 300


class Claimed(Struct, frozen=True, tag=True):
    """Its maker holds a pass that works once one of its two hashes is filed."""

    night: str
    id: str
    ticket: int
    host: str
    by_host: str
    by_holder: str
    allowed: bool | None = None
    """Until someone has answered, None."""


class Claims:
    def __init__(self) -> None:
        self._open = TTLCache[str, dict[int, Claimed]](_NIGHTS_KEPT, _KEPT_SECONDS)

    def note(self, claim: Claimed) -> None:
        """A seat has one claim at most: the newest."""
        claims = self._open.get(claim.night, {})
        if claim.allowed is None or (
            claim.ticket in claims and claims[claim.ticket].id == claim.id
        ):
            self._open[claim.night] = claims | {claim.ticket: claim}

    def of(self, night: str, state: NightState) -> dict[int, Claimed]:
        """By seat, those that still stand."""
        claims = self._open.get(night, {}).values() if state.phase != "over" else ()
        seats = {state.seat_with(one.ticket): one for one in claims if one.allowed is not False}
        return {n: one for n, one in seats.items() if n is not None and one.host == state.host}

    def shown(self, night: str, state: NightState) -> tuple[Claim, ...]:
        return tuple(
            [Claim(one.id, n, bool(one.allowed)) for n, one in self.of(night, state).items()]
        )
