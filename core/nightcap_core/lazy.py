"""Working something out once, for values that never change."""

from collections.abc import Callable
from operator import is_
from typing import Any, Generic, TypeVar

T = TypeVar("T")
A = TypeVar("A")
B = TypeVar("B")


class lazy(Generic[T]):
    """`functools.cached_property`, without the lock that makes it slow before Python 3.12."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, instance: Any, owner: object = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._name] = self._compute(instance)
        return value


def reused(
    inputs: Callable[[Any, Any], tuple[object, ...]],
) -> Callable[[Callable[[A, B], T]], Callable[[A, B], T]]:
    """Gives the last result again while `inputs` are the very same objects. It hashes nothing."""

    def decorate(compute: Callable[[A, B], T]) -> Callable[[A, B], T]:
        last: tuple[tuple[object, ...], T] | None = None

        def again(first: A, second: B) -> T:
            nonlocal last
            now, known = inputs(first, second), last
            if known is None or not all(map(is_, now, known[0])):
                known = last = now, compute(first, second)
            return known[1]

        return again

    return decorate
