"""`Idempotency-Key`: a write and its receipt are stored together, so a retry finds it."""

import re
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Self, TypeVar

import msgspec

from nightcap_api.runtime.access.guests import Guest, hashed
from nightcap_api.runtime.store import AsyncStore
from nightcap_core import Illegal, Malformed, Refusal
from nightcap_replays import Conflict
from nightcap_replays.store.rows import Receipt

T = TypeVar("T")

_KEY = re.compile(r"[ -~]{1,255}")
_SECRET_LENGTH, _SECRET_VARIETY = 22, 8


class IdempotencyKey(NamedTuple):
    key_hash: str
    request_hash: str

    @classmethod
    def of(cls, key: str | None, guest: Guest | None, route: str, body: object) -> Self | None:
        """`route` is what follows /v1/nights/ in the path that would take `body`."""
        if key is None:
            return None
        if not _KEY.fullmatch(key):
            raise Malformed(
                "bad_idempotency_key", "An Idempotency-Key is 1 to 255 printable ASCII characters."
            )
        # Whoever repeats a key without a token gets a token, so such a key is a secret.
        if guest is None and (len(key) < _SECRET_LENGTH or len(set(key)) < _SECRET_VARIETY):
            raise Malformed(
                "weak_idempotency_key",
                f"Without a token, an Idempotency-Key needs {_SECRET_LENGTH} random characters "
                "or more. A random UUID will do.",
            )
        request = msgspec.json.encode(body, order="sorted").decode()
        path = f"/v1/nights/{route}".rstrip("/")
        # Salted with the key, since the request can hold a seed.
        return cls(hashed(guest.id if guest else "", key), hashed(key, path, request))

    def receipt(self, guest: str, night: str, ticket: int | None = None) -> Receipt:
        return Receipt(self.key_hash, self.request_hash, guest, night, ticket)


async def once(
    store: AsyncStore,
    retry: IdempotencyKey | None,
    first: Callable[[], Awaitable[T]],
    again: Callable[[Receipt], Awaitable[T]],
) -> T:
    if retry is None:
        return await first()
    receipt = await _receipt(store, retry)
    if receipt is None:
        try:
            return await first()
        except (Conflict, Refusal):
            # A twin of this request may have been the one that came first.
            receipt = await _receipt(store, retry)
            if receipt is None:
                raise
    return await again(receipt)


async def _receipt(store: AsyncStore, retry: IdempotencyKey) -> Receipt | None:
    receipt = await store.read(lambda store: store.receipt(retry.key_hash))
    if receipt is not None and receipt.request != retry.request_hash:
        raise Illegal(
            "idempotency_key_reused", "That Idempotency-Key was used for a different request."
        )
    return receipt
