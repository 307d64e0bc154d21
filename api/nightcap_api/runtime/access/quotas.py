"""How many bytes each guest, evening and address have made the store keep."""

from typing import NamedTuple

from nightcap_api.runtime.access.limits import Rates

_SHARE_WHEN_OVERDRAWN = 1 / 8


class Payer(NamedTuple):
    """Bytes are counted once they are stored, so a quota can be overdrawn."""

    rates: Rates
    guest: str | None
    address: str
    evening: str

    def pay(self, size: int) -> None:
        self.rates.bytes.charge(self.address, size)
        self.rates.evening_bytes.charge(self.evening, size)
        if self.guest is not None:
            self.rates.guest_bytes.charge(self.guest, size)

    def require_room_for_a_night(self) -> None:
        if self.guest is not None:
            self.rates.guest_bytes.require(self.guest)
        self.rates.bytes.require(self.address)

    def require_room_to_go_on(self) -> None:
        """For a next game, or options. An evening that has stored little is never refused."""
        overdrawn = self.rates.bytes.wait(self.address) or (
            self.guest is not None and self.rates.guest_bytes.wait(self.guest)
        )
        self.rates.evening_bytes.require(self.evening, _SHARE_WHEN_OVERDRAWN if overdrawn else 1)
