"""Games as the trainer plays them: one question at a time, to whoever sits in that seat."""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from nightcap_core import Encoding, Illegal, Night, Place, SeatPrompt
from nightcap_core.game import AnyGame, win_share
from nightcap_core.games.beer_run.features.hints import HintedEncoding
from nightcap_core.games.beer_run.features.minigame import MinigameEncoding
from nightcap_core.records.record import Move
from nightcap_gym.envs.learner import opened
from nightcap_gym.envs.rivals import usual_seats
from nightcap_gym.minigames.bout import Bout
from nightcap_gym.minigames.setting import setting_of
from nightcap_gym.training.recipe import Recipe

_MOST_SEATS = 12
"""Unless the recipe names more. Larger tables are slow, and teach little that these don't."""

Question: TypeAlias = tuple[Any, SeatPrompt, bytes]
"""A seat's table, its prompt and its whims."""
Questions: TypeAlias = Generator[Question, Any, Sequence[float]]
"""Takes a command for each question, and returns each seat's share of the win."""


class Episode(NamedTuple):
    sides: Sequence[Sequence[int]]
    """The seats that win or lose together."""
    questions: Questions


def dealt(
    game: AnyGame, encoding: Encoding[Any], recipe: Recipe, luck: np.random.Generator
) -> Episode:
    seed, seats = f"training/{luck.integers(2**63)}", recipe.players or _seats(game, recipe, luck)
    if isinstance(encoding, MinigameEncoding):
        # A fast path: the script alone, without the night around it.
        pile = encoding.piles[int(luck.integers(len(encoding.piles)))]
        hints = isinstance(encoding, HintedEncoding)
        setting = setting_of(game, encoding.card, pile, hints, 0 if pile else seats)
        return Episode(setting.sides, _of_bout(Bout(setting, seed)))
    places = [Place(f"Seat {seat}", f"seat-{seat}") for seat in range(seats)]
    night = opened(game, seed, places, {**encoding.options, **recipe.options})
    return Episode([(seat,) for seat in range(seats)], _of_night(night))


def _seats(game: AnyGame, recipe: Recipe, luck: np.random.Generator) -> int:
    # Where Homies fill the table, further seats only share a team.
    if recipe.against or game.homies_fill_in or luck.random() < 0.5:
        return usual_seats(game)
    most = max(game.min_seats, min(game.max_seats, _MOST_SEATS))
    return int(luck.integers(game.min_seats, most + 1))


def _of_night(night: Night) -> Questions:
    while (state := night.state).ended is None:
        if not state.prompts:
            raise Illegal("stalled", "The night has no winners, and no prompt is open.")
        prompt = state.prompts[0]
        seat = prompt.seats[night.seq % len(prompt.seats)]
        own = SeatPrompt(prompt.key, seat, prompt.kind, None, prompt.choices)
        table, whims = state.game.view(state.table, (seat,)), state.luck.whims(seat, prompt.turn)
        command = night.checked((yield table, own, whims))
        night = night.moved(Move(0, "guest", state.seats[seat].guest, command, seat, prompt.key))
    return [win_share(seat, state.ended.winners) for seat in range(len(state.seats))]


def _of_bout(bout: Bout) -> Questions:
    while bout.asks:
        picks = {}
        for who in bout.asks:
            picks[who] = (yield bout.question(int(who))).option
        bout.answer(picks)
    return bout.shares
