"""Once a night is over, its host can hide whatever its replay shows, however it was cut short."""

import msgspec
import pytest

from nightcap_core.night.forks.branching import branched, hiding_too
from nightcap_core.night.forks.copying import hiding_moves
from nightcap_core.reviews.captions import captions
from nightcap_core.script.drawings import Drawing
from nightcap_replays import verify
from nightcap_replays.recap.stories import logged_in
from tests.core.beer_run.tables import HOST
from tests.core.night.test_visibility import only
from tests.core.nights import refused, send
from tests.tables import opened, sketch

RUDE = "rude word"


def shown(night):
    views = [night.replay(None, step, "all") for step in range(1, night.seq + 1)]
    told = [views, captions(night), logged_in(night).exhibits]
    return msgspec.json.encode(told).decode().lower()


def answered(game, **command):
    night = send(opened(game), HOST, "start")
    return night.submit("guest-1", command, prompt=night.view("guest-1").prompts[0].key)


def typed(table=None):
    return (table or only("guess-who", 4, rounds=3)).on_phones().answer("say", 1, text=RUDE)


def finished(table):
    return table.play_to(lambda now: now.view.last)


def typed_again_and_skipped():
    table = finished(typed()).command("hide", text=RUDE)
    return typed(table).command("skip").night


def typed_in_two_cards():
    table = typed(typed().command("skip"))
    return finished(table).night


CUT_SHORT = {
    "a script": lambda: answered("tall-tales", type="say", text=RUDE),
    "paused": lambda: send(answered("tall-tales", type="say", text=RUDE), HOST, "pause"),
    "a card": lambda: typed().night,
    "skipped": lambda: typed().command("skip").night,
    "redrawn": lambda: typed().command("redraw").night,
    "shelved": lambda: typed().command("last_call").night,
    "taken back": lambda: finished(typed()).command("take_back").night,
    "in two cards": typed_in_two_cards,
    "hidden once before": typed_again_and_skipped,
}


@pytest.mark.parametrize("how", CUT_SHORT)
def test_an_answer_of_a_night_that_was_cut_short_can_be_hidden(how):
    night = send(CUT_SHORT[how](), HOST, "end")
    assert RUDE in shown(night)
    with refused("not_host"):
        send(night, "guest-2", "hide", text=RUDE)
    verify(after := send(night, HOST, "hide", text=RUDE.upper()))
    assert RUDE not in shown(after)
    assert send(after, HOST, "hide", text=RUDE.upper()) is after


@pytest.mark.parametrize("how", ["a script", "paused", "a card", "skipped", "shelved"])
def test_during_play_a_right_guess_is_refused_as_a_wrong_one_is(how):
    night = CUT_SHORT[how]()
    for guess in RUDE, "wrong":
        with refused("paused" if how == "paused" else "no_such_answer"):
            send(night, HOST, "hide", text=guess)


@pytest.mark.parametrize("how", ["a script", "a card", "shelved", "in two cards"])
def test_it_is_hidden_in_forks_from_before_and_after(how):
    parent = send(CUT_SHORT[how](), HOST, "end")

    def fork():
        return branched(parent, "0" * 64, "eve", 0, parent.seq, None, "as_played", 0)

    earlier = send(fork(), "eve", "end")
    assert RUDE in shown(earlier)
    parent = send(parent, HOST, "hide", text=RUDE)
    for night in hiding_too(earlier, hiding_moves(parent), 0), send(fork(), "eve", "end"):
        verify(night)
        assert RUDE not in shown(night)


def test_a_drawing_of_an_unfinished_step_can_be_hidden_only_after_the_end():
    night = answered("napkin-art", type="sketch", strokes=sketch(1))
    drawing = Drawing(map(tuple, sketch(1))).id
    with refused("no_such_answer"):
        send(night, HOST, "hide_drawing", drawing=drawing)
    night, stroke = send(night, HOST, "end"), "[1,10,30]"
    assert stroke in shown(night)
    verify(night := send(night, HOST, "hide_drawing", drawing=drawing))
    assert stroke not in shown(night)


def test_the_recap_of_a_beer_run_that_was_cut_short_has_all_its_cards():
    table = finished(typed())
    night = table.on_phones().play_to(lambda now: now.view.round == 3).command("end").night
    assert RUDE in [one.text.lower() for one in logged_in(night).exhibits]
    assert RUDE not in shown(send(night, HOST, "hide", text=RUDE))
