"""Every script game's question, reveal and result on a TV, at its worst, at each size."""

import os

import pytest

from nightcap_core.script.sentences import MAX_TEXT
from nightcap_core.text import MAX_NAME
from tests.browser.devices import TV, Device
from tests.browser.rehearsal import Rehearsal
from tests.browser.script_nights import SCRIPTS, line_ups, one_of_each_shape, steps

STARTS = "Maximiliane Wolkenstein", "Wilhelmina", "Bartholomew", "Muhammad Abdurrahman"
SENTENCE = (
    "wheelbarrow marmalade grandmother unquestionably damp eels of a very old mayor who once "
    "Massachusetts swallowed the embarrassment"
)
WORDS = SENTENCE.split()


def long_text(length, luck):
    return " ".join(luck.choices(WORDS, k=length))[:length].strip()


def long_answer(ask, luck):
    return long_text(MAX_TEXT, luck)


def names(count):
    return [
        f"{STARTS[seat % 4]} {seat} {'Hohenzollern ' * 5}"[:MAX_NAME].strip()
        for seat in range(count)
    ]


def longest_questions(game_id):
    """A host's own can be far longer than the built-in ones."""
    text = " ".join(WORDS * 3)[:295]
    first, *others = [f"{n} {text}"[:100].strip() for n in range(6)]
    packs = {
        "pub-quiz": {"text": text, "answer": first, "wrong": others},
        "tall-tales": {"text": f"{text} ____", "answer": first},
    }
    return {"pack": {"question": [packs[game_id]]}, "rounds": 2} if game_id in packs else {}


def tables(game):
    """The smallest, the largest, and the largest that is no crowd."""
    every, crowd = line_ups(game), game.reference["crowd_from"] or 0
    chosen = {every[0]}
    for among in every, [one for one in every if one[0] < crowd] or every:
        # Line-ups differ only in the row of players, so one game tries them all.
        largest = [one for one in among if one[0] == among[-1][0]]
        chosen |= {largest[0], *largest[1:] * (game.id == "pub-quiz")}
    return sorted(chosen)


@pytest.fixture(scope="module")
def tv(browser, server):
    # The layout is the same, with far fewer pixels to paint.
    scale = 1 if os.environ.get("NIGHTCAP_SHOTS") else 0.125
    device = Device(browser, server, size=TV, device_scale_factor=scale)
    yield Rehearsal(device)
    device.context.close()
    assert device.faults == []


def screens(tv, played):
    """Names each screen while it is up."""
    for before, after in played:
        assert before.table.scene.headline, "The TV must say what is being decided."
        tv.open(before)
        yield f"{before.table.step}-question"
        tv.show(after)
        for number, kind in enumerate(tv.beats()):
            # The moves come to light on the verdict's own screen.
            if kind != "moves":
                yield f"{before.table.step}-{number}-{kind}"
        if after.phase == "over":
            yield "result"


@pytest.mark.slow
@pytest.mark.parametrize("game_id", SCRIPTS)
def test_nothing_is_clipped_or_covered(tv, game_id):
    game, faults, shots = SCRIPTS[game_id], [], os.environ.get("NIGHTCAP_SHOTS")
    nights = {
        f"{players}-{teams}": one_of_each_shape(
            steps(game, names(players), teams, long_answer, "show", **longest_questions(game_id))
        )
        for players, teams in tables(game)
    }
    for size in tv.sizes():
        for table, played in nights.items():
            seen = []
            for screen in screens(tv, played):
                seen.append(screen)
                found = tv.faults()
                faults += [f"{table} {screen}, {size}: {fault}" for fault in found[:3]]
                if shots and size == "small" and found:
                    tv.page.screenshot(path=f"{shots}/show-{game_id}-{table}-{screen}-{size}.png")
            assert seen[-1] == "result"
            assert any(one.endswith(("verdict", "entry")) for one in seen)
    assert not faults, "\n".join(faults)
