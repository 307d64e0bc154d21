"""Numba's settings while one of our kernels compiles, which it does if the cache has no answer."""

import sys
from typing import Any

import numba
from numba.core import event

_config: Any = numba.config


class _Listener(event.Listener):
    """The settings hold for the whole process, but Numba compiles one function at a time."""

    def __init__(self) -> None:
        self.vectorized: dict[object, bool] = {}
        self._announced = False

    def on_start(self, happening: Any) -> None:
        if (vectorize := self.vectorized.get(happening.data["dispatcher"])) is None:
            return
        if not self._announced and sys.stderr is not None and sys.stderr.isatty():
            print("Compiling Nightcap's kernel. Later runs load it from disk.", file=sys.stderr)
        self._announced, self._before = True, (_config.LOOP_VECTORIZE, _config.SLP_VECTORIZE)
        _config.LOOP_VECTORIZE, _config.SLP_VECTORIZE = vectorize, True

    def on_end(self, happening: Any) -> None:
        if happening.data["dispatcher"] in self.vectorized:
            _config.LOOP_VECTORIZE, _config.SLP_VECTORIZE = self._before


_LISTENER = _Listener()
event.register("numba:compile", _LISTENER)  # type: ignore[no-untyped-call]


def apply_to(kernel: object, vectorize: bool) -> None:
    """Over five drinks or four seats, a vector loop's set-up costs more than it saves."""
    _LISTENER.vectorized[kernel] = vectorize
