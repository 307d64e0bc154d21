from typing import Any

import msgspec
import numpy as np
import pytest

from nightcap_core import Malformed, Night, find_game, strict_json
from nightcap_core.games.drink_exchange import Order, Units
from tests.core.beer_run.tables import Table
from tests.core.nights import key_of, refused, started

ORDER = msgspec.json.Decoder(Order)
ANYTHING = msgspec.json.Decoder(Any)


@pytest.mark.parametrize("units", [b'"7"', b"1.0", b"true", b"null", b"1e400", b"9" * 30])
def test_nothing_is_coerced_to_a_count(units):
    with refused("bad_field", "Units, beer must be a whole number"):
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
        ({"type": "order"}, "Units is missing"),
        ({"units": {}}, "Type is missing"),
        ({"type": "open"}, "Invalid value 'open'"),
        ({"type": "move_in", "seat": 1}, "Invalid value 'move_in'"),
        ({"type": "order", "units": {"\ud800": 1}}, "Bad command"),
        ("start", "Expected `object`"),
        (Order(Units(beer=True)), "beer must be a whole number"),
        (Order(Units(beer=np.int64(1))), "int64"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(command, cause):
    night = started("Ada", "Bo")
    with refused("bad_command", cause):
        night.submit("ada", command, prompt=key_of(night, "ada"))


@pytest.mark.parametrize(
    ("game", "options", "said"),
    [
        ("beer-run", {"timer": 5}, "Timer must be a whole number from 10 to 600 or left empty."),
        ("beer-run", {"sips": {"red": 2.5}}, "Sips, red must be a whole number from 0 to 5."),
        ("beer-run", {"drinks": "gin"}, "Drinks must be one of: off, on, soft, and not 'gin'."),
        ("beer-run", {"bonus_beers": 1}, "Bonus beers must be true or false."),
        ("beer-run-mini", {"piles": []}, "Piles must be a list of 1 to 12 entries."),
        ("tall-tales", {"rounds": 0}, "Tales must be a whole number from 1 to 15."),
        (
            "guess-who",
            {"pack": {"question": [{"text": "Why?"}, {"text": "x" * 301}]}},
            "Pack, question, number 2, text must be a text of 1 to 300 characters.",
        ),
    ],
)
def test_a_value_that_does_not_fit_is_told_its_field_and_its_limits(game, options, said):
    with pytest.raises(Malformed) as refusal:
        Night.open(find_game(game), "ada", [], options=options)
    assert (refusal.value.code, refusal.value.detail) == ("bad_options", said)


def test_2020_coins_are_told_the_limit():
    with refused("bad_command", "^Coins must be a whole number from -1,000 to 1,000.$"):
        Table().command("adjust", team=0, coins=2020)


def test_an_error_quotes_input_briefly_and_without_control_characters():
    with refused("bad_field", r"^Object contains unknown field `\\x1b\[2Jx{1,300}\.$"):
        strict_json.decode(b'{"\\u001b[2J%s": 1}' % (b"x" * 5000), ORDER)
