"""Choosing how a game is played: its options, and one of its minigames alone."""

from collections.abc import Callable
from typing import Any

import click
import msgspec
from click.core import ParameterSource

from nightcap_core import Refusal
from nightcap_core.game import AnyGame, encoding_of
from nightcap_core.night.decide import checked_options
from nightcap_core.playouts import PlaysCards
from nightcap_core.registry import newest_games


def _json_object(*names: str, told: str) -> Callable[[Any], Any]:
    return click.option(*names, metavar="JSON", type=msgspec.json.Decoder(dict).decode, help=told)


variant_option = _json_object("--variant", told='Which encoding, such as {"minigames": false}.')
options_option = _json_object("--options", told='The game\'s options, such as {"rounds": 5}.')
card_option = click.option("--card", metavar="ID", help="One minigame alone, such as flip-a-war.")
pile_option = click.option("--pile", metavar="PILE", help="With --card: one of its piles alone.")
players_option = click.option(
    "--players",
    type=int,
    metavar="N",
    help="The table size.  [default: 2 in a script that two can play, and else the nearest to 4]",
)
numbers_option = click.option(
    "--numbers", default="", metavar="TEXT", help='A script cut down, such as "cards:1 2 3".'
)


def game_for(game: AnyGame, card: str | None) -> AnyGame:
    """A card with no --game means the game that has cards."""
    if card and click.get_current_context().get_parameter_source("game") is ParameterSource.DEFAULT:
        return next((one for one in newest_games().values() if isinstance(one, PlaysCards)), game)
    return game


def card_variant(game: AnyGame, card: str | None, pile: str | None) -> dict[str, Any]:
    """A game offers its minigames as variants of its encoding."""
    if card is None:
        if pile is not None:
            raise click.UsageError("--pile needs a --card.")
        return {}
    variant = {"card": card} if pile is None else {"card": card, "pile": pile}
    try:
        encoding_of(game, variant)
    except Refusal as refusal:
        none = isinstance(refusal.__cause__, TypeError) or refusal.code == "no_encoding"
        why = f"{game.title} has no minigames. Choose another --game." if none else refusal.detail
        raise click.BadParameter(why, param_hint="--card") from None
    return variant


def night_options(
    game: AnyGame, options: dict[str, Any] | None, card: str | None, pile: str | None
) -> dict[str, Any]:
    variant = card_variant(game, card, pile)
    alone = encoding_of(game, variant).options if variant else {}
    if variant and not alone:
        why = "only beer-run-mini deals one card alone, and not one that is for people only."
        raise click.BadParameter(why, param_hint="--card")
    chosen = {**alone, **(options or {})}
    checked_options(game, chosen)
    return chosen
