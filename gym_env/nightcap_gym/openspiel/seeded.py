"""Any game with an encoding as a tree. Chance draws a seed, and a real night does the rest."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from nightcap_core import Encoding, Night, SeatPrompt
from nightcap_core.game import win_share
from nightcap_core.messages import to_seat
from nightcap_gym.openspiel.adapter import CHANCE, TERMINAL, Node

SEED_BYTES = 4


class SeededNode(Node, frozen=True):
    encoding: Encoding[Any]
    night: Night
    """A lobby until the seed is whole."""
    seed: bytes = b""
    prompt: SeatPrompt | None = None
    legal: Sequence[int] = range(256)
    digests: tuple[tuple[str, str], ...] = ()
    """By seat, of what it has before it, and of all that it has seen and done."""

    @property
    def player(self) -> int:
        return self.prompt.seat if self.prompt else TERMINAL if self.night.over else CHANCE

    def actions(self) -> Sequence[int]:
        return self.legal

    def after(self, action: int) -> Self:
        if self.prompt:
            node = self._answered(self.prompt, action)
        elif len(seed := self.seed + bytes([action])) < SEED_BYTES:
            return replace(self, seed=seed)
        else:
            game, opening = self.night.state.game, self.night.records[0].command
            night = Night.open(game, "0", opening.places, seed=seed.hex(), options=opening.options)
            node = replace(self, digests=(("", ""),) * len(opening.places))
            node = node._at(night.submit("0", {"type": "start"}))
        # As in the environments, a prompt with fewer than two legal actions is no move.
        while node.prompt and len(node.legal) < 2:
            node = node._answered(node.prompt, *node.legal)
        return node

    def label(self, action: int) -> str:
        return self.encoding.actions[action] if self.prompt else f"seed byte {action:02x}"

    def win_shares(self) -> Sequence[float]:
        seats = range(len(self.digests))
        return [win_share(seat, self.night.view().winners or seats) for seat in seats]

    def seen(self, seat: int) -> str:
        return f"Seat {seat}\n{self._table(seat) if self.digests else ''}"

    def recalled(self, seat: int) -> str:
        return f"Seat {seat} {self.digests[seat][1] if self.digests else ''}"

    def observation(self, seat: int) -> NDArray[np.float32]:
        if not self.digests:
            return np.zeros(len(self.encoding.features), np.float32)
        prompt = self.prompt if seat == self.player else None
        return self.encoding.observe(self._table(seat), seat, prompt)

    def _table(self, seat: int) -> Any:
        return self.night.state.game.view(self.night.state.table, (seat,))

    def _answered(self, prompt: SeatPrompt, action: int | None = None) -> Self:
        command = {"type": "autopilot"}
        if action is not None:
            command = self.encoding.command(self._table(prompt.seat), prompt, action)
        return self._at(self.night.submit(str(prompt.seat), command, prompt=prompt.key), action)

    def _at(self, night: Night, action: int | None = None) -> Self:
        node, digests = replace(self, night=night, prompt=None, legal=()), []
        if not night.over:
            first = night.state.prompts[0]
            prompt = to_seat(first, first.seats[0])
            legal = sorted(self.encoding.legal(node._table(prompt.seat), prompt))
            node = replace(node, prompt=prompt, legal=legal)
        for seat, (last, past) in enumerate(self.digests):
            now = _digest(node.seen(seat), seat == node.player and node.legal)
            done = _digest(past, action) if seat == self.player else past
            # A move that changes nothing for a seat must leave no trace in its memory.
            digests.append((now, done if now == last else _digest(done, now)))
        return replace(node, digests=tuple(digests))


def _digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=16).hexdigest()
