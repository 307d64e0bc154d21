"""A run that nobody follows takes short cuts. It is the same game, and leaves no garbage."""

import gc
import weakref
from random import Random

import pytest

from nightcap_core.registry import newest_games
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.game.options import teams_of
from nightcap_core.script.kit.hidden import Dealer
from nightcap_core.script.kit.script import sides_of
from nightcap_core.script.run.runner import Runner

GAMES = [game for game in newest_games().values() if isinstance(game, ScriptGame)]


class LongWay(Dealer):
    """A subclass draws through `draw` and `places`."""


def begun(game, dealer, secret, **how):
    seats = 4 if 4 in game.script.seats else min(game.script.seats)
    setting = game.setting(sides_of(teams_of(game.script, game.options_type(), seats), seats))
    return Runner(setting, dealer(secret, (), setting.script.content_for(setting.crowd)), **how)


def any_answers(run, luck):
    return {
        who.seat: luck.choice(asking.legal or ["tea", "rat", ""])
        for who, asking in run.asks.items()
    }


def state(run):
    return (
        [(who, one.options, one.legal, one.facts) for who, one in run.asks.items()],
        [(player.points, player.out_at) for player in run.table.players],
        {name: thing.read() for name, thing in run.table.things.items()},
        (run.table.round, run.answers, run.scores),
    )


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_it_is_the_same_game_whether_or_not_anyone_follows_it(game):
    for secret in "abc":
        quick, luck = begun(game, Dealer, secret), Random(secret)
        followed = begun(game, LongWay, secret, watched=True, remembering=[0])
        while quick.asks:
            answers = any_answers(quick, luck)
            quick.answer(answers)
            followed.answer(answers)
            assert state(quick) == state(followed)


@pytest.mark.parametrize("steps", [1, 1000])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_closed_run_is_freed_without_the_garbage_collector(game, steps):
    run, luck = begun(game, Dealer, "a"), Random(0)
    while run.asks and run.table.step < steps:
        run.answer(any_answers(run, luck))
    parts = [weakref.ref(run.table), weakref.ref(run.table.dealer)]
    gc.disable()
    try:
        run.close()
        del run
        assert [part() for part in parts] == [None, None]
    finally:
        gc.enable()
