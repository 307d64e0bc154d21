"""Games as the trainer plays them: one question at a time, to whoever sits in that seat."""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from nightcap_core import Encoding, Illegal, Night, Place, SeatPrompt
from nightcap_core.game import AnyGame
from nightcap_core.games.beer_run.features.card import CardEncoding
from nightcap_core.games.beer_run.released_features.encoding import ReleasedEncoding
from nightcap_core.records.record import Move
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.homies.levels import LEVELS
from nightcap_core.script.kit.script import Sides, sides_of
from nightcap_gym.envs.rivals import seat_counts, usual_seats
from nightcap_gym.minigames.episode import MinigameEpisode
from nightcap_gym.minigames.spec import spec_of
from nightcap_gym.training.recipe import Recipe

_MOST_SEATS = 12
"""Unless the recipe names more. Larger tables are slow, and teach little that these don't."""

Question: TypeAlias = tuple[Any, SeatPrompt, bytes]
"""A seat's table, its prompt and its whims."""
Questions: TypeAlias = Generator[Question, Any, Sequence[float]]
"""Takes a command for each question, and returns each seat's share of the win."""


class Episode(NamedTuple):
    sides: Sides
    """The seats that win or lose together."""
    questions: Questions


def dealt(
    game: AnyGame, encoding: Encoding[Any], recipe: Recipe, luck: np.random.Generator
) -> Episode:
    seed, options = f"training/{luck.integers(2**63)}", {**encoding.options, **recipe.options}
    seats = recipe.players or usual_seats(game, options)
    if _any_table(game, recipe, luck):
        if isinstance(game, ScriptGame) and len(teams := list(game.script.teams)) > 1:
            options.setdefault("teams", teams[int(luck.integers(len(teams)))])
        counts = seat_counts(game, options)
        counts = [count for count in counts if count <= _MOST_SEATS] or counts[:1]
        seats = counts[int(luck.integers(len(counts)))]
    if isinstance(encoding, CardEncoding | ReleasedEncoding):
        # A fast path: the script alone, without the night around it.
        pile = encoding.piles[int(luck.integers(len(encoding.piles)))]
        spec = spec_of(game, encoding.card, pile, 0 if pile else seats)
        # The released features are read from the news, and a trained rival may have those.
        worded = isinstance(encoding, ReleasedEncoding) or recipe.rival not in LEVELS
        return Episode(spec.sides, _of_minigame(MinigameEpisode(spec, seed), worded))
    places = [Place(f"Seat {seat}", f"seat-{seat}") for seat in range(seats)]
    night = Night.open(game, "seat-0", places, seed=seed, options=options)
    night = night.submit("seat-0", {"type": "start"})
    sides = night.view().table.sides if isinstance(game, ScriptGame) else sides_of("alone", seats)
    return Episode(sides, _of_night(night, sides))


def _any_table(game: AnyGame, recipe: Recipe, luck: np.random.Generator) -> bool:
    # Where a decider's Homies fill the table, further seats only share a team.
    one_size = game.homies_fill_in and not isinstance(game, ScriptGame)
    return not (recipe.players or recipe.against or one_size or luck.random() < 0.5)


def _of_night(night: Night, sides: Sides) -> Questions:
    while (state := night.state).ended is None:
        if not state.prompts:
            raise Illegal("stalled", "The night has no winners, and no prompt is open.")
        prompt = state.prompts[0]
        seat = prompt.seats[night.seq % len(prompt.seats)]
        own = SeatPrompt(prompt.key, seat, prompt.kind, None, prompt.choices)
        table, whims = state.game.view(state.table, (seat,)), state.luck.whims(seat, prompt.turn)
        command = night.checked((yield table, own, whims))
        night = night.moved(Move(0, "guest", state.seats[seat].guest, command, seat, prompt.key))
    winners = [side for side in sides if side[0] in state.ended.winners]
    return [(side in winners) / (len(winners) or 1) for side in sides for _ in side]


def _of_minigame(minigame: MinigameEpisode, worded: bool) -> Questions:
    while asked := minigame.asked:
        picks = {}
        for seat in asked:
            picks[seat] = (yield minigame.question(seat, worded=worded)).option
        minigame.answer(picks)
    return minigame.shares
