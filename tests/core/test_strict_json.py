from typing import Any

import msgspec
import numpy as np
import pytest

from nightcap_core import strict_json
from nightcap_core.games.drink_exchange import Order, Units
from tests.core.nights import key_of, refused, started

ORDER = msgspec.json.Decoder(Order)
ANYTHING = msgspec.json.Decoder(Any)


@pytest.mark.parametrize("units", [b'"7"', b"1.0", b"true", b"null", b"1e400", b"9" * 30])
def test_nothing_is_coerced_to_a_count(units):
    with refused("bad_field", r"units\.beer"):
        strict_json.decode(b'{"type": "order", "units": {"beer": %s}}' % units, ORDER)


@pytest.mark.parametrize("data", [b"", b"{", b"NaN", b"{} {}", b'"\xff"', b'"\\ud800"', b"[1,]"])
def test_broken_json_is_refused(data):
    with refused("bad_json"):
        strict_json.decode(data, ANYTHING)


@pytest.mark.parametrize("data", [b"[" * 33 + b"]" * 33, b"[" * 10_000, b'{"a\\"":' * 10_000])
def test_deep_nesting_is_refused(data):
    with refused("too_deep", "32 levels"):
        strict_json.decode(data, ANYTHING)


@pytest.mark.parametrize(
    "data",
    [b"[" * 32 + b"]" * 31 + b",[]]", b'"\\"' + b"[" * 99 + b'"', b"[" + b"{}," * 99 + b"1]"],
)
def test_many_brackets_are_not_deep_nesting(data):
    assert strict_json.decode(data, ANYTHING) == msgspec.json.decode(data)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"type": "order", "units": {"gin": 1}}, "unknown field `gin`"),
        ({"type": "order", "units": {}, "seat": 1}, "unknown field `seat`"),
        ({"type": "order"}, "missing required field `units`"),
        ({"units": {}}, "missing required field `type`"),
        ({"type": "open"}, "Invalid value 'open'"),
        ({"type": "move_in", "seat": 1}, "Invalid value 'move_in'"),
        ({"type": "order", "units": {"\ud800": 1}}, "Bad command"),
        ("start", "Expected `object`"),
        (Order(Units(beer=True)), "got `bool`"),
        (Order(Units(beer=np.int64(1))), "int64"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(command, cause):
    night = started("Ada", "Bo")
    with refused("bad_command", cause):
        night.submit("ada", command, prompt=key_of(night, "ada"))


def test_an_error_quotes_input_briefly_and_without_control_characters():
    with refused("bad_field", r"^Object contains unknown field `\\x1b\[2Jx{1,300}\.$"):
        strict_json.decode(b'{"\\u001b[2J%s": 1}' % (b"x" * 5000), ORDER)
