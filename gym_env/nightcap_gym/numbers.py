"""A script with other numbers: smaller ones let an exact algorithm walk its whole tree."""

import reprlib
from random import Random
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from nightcap_core.script.game.options import house_rules
from nightcap_core.script.kit.hidden import Dealer
from nightcap_core.script.run.runner import Runner, Setting
from nightcap_gym.envs.checks import one_of

_TRIALS = 20


def with_numbers(setting: Setting, numbers: str) -> Setting:
    """`numbers` is like "tabs:1;sizes:0 2 3", since OpenSpiel keeps `=` and `,` for itself.

    Raises `ValueError` for numbers that the script lacks, or cannot be played with.
    """
    script = setting.script
    if not numbers:
        return setting
    rules = {one.name: one.type for one in house_rules(type(script))}
    full = {name: own for name, own in asdict(script).items() if name in rules or _listed(own)}
    changes = {}
    for part in str(numbers).split(";"):
        name, _, text = part.partition(":")
        name = one_of(f"A number of {script.id}", name.strip(), full)
        changes[name] = (
            _ruled(name, text, rules[name]) if name in rules else _smaller(name, text, full[name])
        )
    try:
        return _tried_out(replace(setting, script=replace(script, **changes)))
    except (ArithmeticError, LookupError, ValueError) as error:
        raise ValueError(f"{script.id} cannot be played with {numbers!r}: {error}") from error


def _listed(value: Any) -> list[int]:
    values = list(value) if isinstance(value, tuple) else [value]
    return values if all(isinstance(one, int) for one in values) else []


def _ruled(name: str, text: str, kind: Any) -> Any:
    try:
        return msgspec.convert(text.strip(), kind, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(f"{name} cannot be {reprlib.repr(text)}: {error}.") from None


def _smaller(name: str, text: str, full: int | tuple[int, ...]) -> int | tuple[int, ...]:
    """Nothing may grow, since the game's bounds and tensors are those of the full size."""
    own = _listed(full)
    allowed = {str(n): n for n in range(min(*own, 1), max(own) + 1)}
    values = [allowed.get(word) for word in text.split()]
    if None in values or not 0 < len(values) <= len(own):
        count = "a whole number" if isinstance(full, int) else f"1 to {len(own)} whole numbers"
        raise ValueError(
            f"{name} must be {count} from {min(*own, 1)} to {max(own)}, not {reprlib.repr(text)}."
        )
    numbers = tuple(map(int, text.split()))
    return numbers[0] if isinstance(full, int) else numbers


def _tried_out(setting: Setting) -> Setting:
    """Numbers that do not fit each other should fail now, and not in the middle of a search."""
    rng, script = Random(0), setting.script
    most_steps = script.most_turns * sum(map(len, setting.sides))
    for trial in range(_TRIALS):
        run = Runner(setting, Dealer(str(trial), (), script.content_for(setting.crowd)))
        while run.asks and run.table.step < most_steps:
            if any(one.kind == "pick" and not one.legal for one in run.asks.values()):
                raise ValueError("A question has no option to choose.")
            run.answer({who: rng.choice(one.legal or [None]) for who, one in run.asks.items()})
    return setting
