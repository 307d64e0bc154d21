"""How many bytes each guest and each address have made the store keep."""

from typing import NamedTuple

from nightcap_api.runtime.access.limits import Buckets, Rates


class Payer(NamedTuple):
    """Bytes are counted once they are stored, so a quota can be overdrawn."""

    rates: Rates
    guest: str | None
    address: str

    def pay(self, size: int) -> None:
        for quota, key in self._quotas():
            quota.charge(key, size)

    def require_quota(self, *, to_go_on: bool = False) -> None:
        """An evening that is under way may overdraw a quota by as much again."""
        for quota, key in self._quotas():
            quota.require(key, 2 if to_go_on else 1)

    def _quotas(self) -> list[tuple[Buckets, str]]:
        own = [(self.rates.guest_bytes, self.guest)] if self.guest else []
        return [*own, (self.rates.bytes, self.address)]
