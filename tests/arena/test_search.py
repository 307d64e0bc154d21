"""The example of an agent that searches."""

import runpy
from random import Random

import msgspec

from nightcap_core import resampled
from tests.core.nights import key_of, played_out, send, started
from tests.test_manual import ROOT

EXAMPLE = runpy.run_path(str(ROOT / "examples/search.py"))


def seen(night):
    view = night.view("ada")
    return msgspec.json.decode(msgspec.json.encode((view.table, view.prompts[0])))


def cheat(night):
    """The same candidates, tried in the real night."""

    def score(order):
        after = night.submit("ada", order, prompt=key_of(night, "ada"))
        return after.view().table.seats[0].worth

    return max(EXAMPLE["candidates"](seen(night)[0], 0), key=score)


def test_the_examples_order_does_not_change_with_the_real_future():
    night = send(started("Ada", homies=["hard"] * 3), "ada", "autopilot", seat=0)
    nights = [night, *(resampled(night, 0, seed).advance() for seed in range(3))]
    assert len({played_out(one).view().table.history for one in nights}) == len(nights)
    assert len({str(EXAMPLE["search"](*seen(one), Random(1))) for one in nights}) == 1
    assert len({str(cheat(one)) for one in nights}) > 1


def test_the_example_gives_a_legal_order_with_a_tip():
    night = started("Ada", homies=["hard"] * 3)
    table, prompt = seen(night)
    assert table["tip"]
    after = night.submit("ada", EXAMPLE["search"](table, prompt, Random(1)), prompt=prompt["key"])
    assert after.view().table.round == 2
