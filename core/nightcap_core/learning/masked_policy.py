"""A policy for any encoding: it draws among the legal actions."""

import zlib
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from nightcap_core.learning.encoding import Encoding, Variant
from nightcap_core.learning.policy import MASKED, About, Policy, drawn, drawn_once, unusable
from nightcap_core.messages import SeatPrompt

Answer: TypeAlias = Callable[[Any, SeatPrompt, bytes], Any]

_FEWEST_IN_A_BATCH = 4


def about_for(rules: str, variant: Variant, encoding: Encoding[Any]) -> About:
    features, actions = map(_checksum, (encoding.features, encoding.actions))
    return About(MASKED, rules, features, f"{actions:08x}", "relu", {}, variant)


def fits(policy: Policy, encoding: Encoding[Any]) -> bool:
    about, wanted = policy.about, about_for("", {}, encoding)
    has = about.format, about.observation, about.actions, policy.inputs, policy.outputs
    sizes = len(encoding.features), len(encoding.actions)
    return has == (MASKED, wanted.observation, wanted.actions, *sizes)


def require_fit(policy: Policy, encoding: Encoding[Any]) -> None:
    if not fits(policy, encoding):
        raise unusable("it was trained on other features or actions than those of this encoding")


def _checksum(names: Sequence[str]) -> int:
    return zlib.crc32("\n".join(names).encode())


class PolicyAnswer(Struct, frozen=True):
    """A Homie's `answer`. `stand_in` answers the prompts for which the encoding has no action."""

    policy: Policy
    encoding: Encoding[Any]
    stand_in: Answer

    def __call__(self, table: Any, prompt: SeatPrompt, whims: bytes) -> Any:
        legal = list(self.encoding.legal(table, prompt))
        if not legal:
            return self.stand_in(table, prompt, whims)
        seen = self.encoding.observe(table, prompt.seat, prompt).astype(np.float32)
        (action,) = self.actions([(seen.tobytes(), legal, whims)])
        return self.encoding.command(table, prompt, action)

    def answers(self, questions: Sequence[tuple[Any, SeatPrompt, bytes]]) -> list[Any]:
        """The same answers, with one pass through the network for all."""
        encoding = self.encoding
        legal = [encoding.legal(table, prompt) for table, prompt, _ in questions]
        choices = [
            (encoding.observe(table, prompt.seat, prompt).astype(np.float32).tobytes(), own, whims)
            for (table, prompt, whims), own in zip(questions, legal, strict=True)
            if own
        ]
        actions = iter(self.actions(choices) if choices else ())
        return [
            encoding.command(*question[:2], next(actions)) if own else self.stand_in(*question)
            for question, own in zip(questions, legal, strict=True)
        ]

    def actions(self, choices: Sequence[tuple[bytes, Sequence[int], bytes]]) -> list[int]:
        """For each observation, with its legal actions and its whims."""
        rows, legal, whims = zip(*choices, strict=True)
        if not self.policy.about.unmasked:
            return self._drawn(rows, legal, whims)
        wanted = self._drawn(rows, [range(self.policy.outputs)] * len(rows), whims)
        return [one if one in own else min(own) for one, own in zip(wanted, legal, strict=True)]

    def _drawn(
        self, rows: Sequence[bytes], legal: Sequence[Sequence[int]], whims: Sequence[bytes]
    ) -> list[int]:
        seen, draws = np.frombuffer(b"".join(rows), np.float32), list(map(_draw, whims))
        seen = seen.reshape(len(rows), -1)
        if len(rows) < _FEWEST_IN_A_BATCH:
            return list(map(partial(drawn_once, self.policy), seen, map(list, legal), draws))
        counts = np.array(list(map(len, legal)))
        listed = np.arange(counts.max()) < counts[:, None]
        actions = np.zeros(listed.shape, np.intp)
        actions[listed] = list(chain.from_iterable(legal))

        def logits(numbers: NDArray[Any]) -> NDArray[Any]:
            # `drawn` asks again for some rows, in float64.
            at = numbers.astype(np.intp)
            every = self.policy.logits(seen[at].astype(numbers.dtype, copy=False))
            return np.where(listed[at], np.take_along_axis(every, actions[at], 1), -np.inf)

        numbers = np.arange(len(rows))
        places = drawn(logits, numbers.astype(np.float32), np.array(draws))
        chosen: list[int] = actions[numbers, places].tolist()
        return chosen


def _draw(whims: bytes) -> float:
    return int.from_bytes(whims[:4], "little") / 2**32
