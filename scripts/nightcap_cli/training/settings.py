"""From the settings that were given to the checkpoints that training begins or goes on with."""

import os
import shlex
from typing import Any

import click
from msgspec.structs import replace

from nightcap_cli.failures import Failure
from nightcap_cli.lineup import game_flags
from nightcap_cli.training.config import flag_of, given
from nightcap_cli.variants import card_variant
from nightcap_core import Refusal, find_game
from nightcap_core.game import LEARNED, AnyGame, encoding_of
from nightcap_core.learning.recipe import Recipe
from nightcap_core.night.decide import checked_options
from nightcap_core.playouts import Contestant
from nightcap_core.script.homies.levels import LEVELS
from nightcap_core.text import printable, quoted
from nightcap_gym.envs.rivals import require_seats
from nightcap_gym.hooks import all_homies
from nightcap_gym.training.checkpoint import Checkpoint, Progress
from nightcap_gym.training.tables import dealt_by
from nightcap_gym.training.trainer import (
    default_recipe,
    first_checkpoint,
    learner_of,
    recipe_for,
    warmed,
)
from nightcap_replays import Unreadable
from nightcap_replays.agents.contestants import agent_in, contestant
from nightcap_replays.arena.rating import require_card


def first_checkpoints(chosen: dict[str, Any]) -> list[Checkpoint]:
    game, seeds, name = chosen.pop("game"), chosen.pop("seed", [1]), chosen.pop("recipe", None)
    if card := card_variant(game, chosen.pop("card", None), chosen.pop("pile", None)):
        chosen["variant"] = chosen.get("variant", {}) | card
    rival, first = (_named(game, chosen, role) for role in ("against", "start_from"))
    if first is not None and first.policy is None and chosen["start_from"] == LEARNED:
        first = replace(first, policy=game.learned_policy(chosen.get("variant", {})))
    if first is not None and first.policy is None:
        why = f"{first.label} has no weights that are one network. Give a policy file."
        raise click.BadParameter(printable(why), param_hint="--start-from")
    against, start = rival.policy if rival else None, first.policy if first else None
    require_card(game, against, chosen.get("variant", {}).get("card"), str(chosen.get("against")))
    try:
        actions = learner_of(game).chosen_actions(chosen.pop("actions", None), start, rival)
        name = name or default_recipe(game, chosen.get("variant", {}), rival is not None)
        usual = recipe_for(game.rules, name, chosen.get("variant"), actions)
        _check(game, usual, chosen)
        chosen["extra"] = usual.extra | chosen.get("extra", {})
        recipe = replace(usual if start is None else warmed(usual), **chosen)
        runs = [first_checkpoint(replace(recipe, seed=seed), against, start) for seed in seeds]
    except ValueError as error:
        raise Failure(printable(str(error))) from None
    return [replace(run, agent=rival if rival and rival.is_agent else None) for run in runs]


def continued(run: Checkpoint, flags: dict[str, Any]) -> Checkpoint:
    """With its agent, and as long as `flags` say."""
    recipe = run.progress.recipe
    agent = None if run.rivals else agent_in(recipe.against or "")
    files = {"game": "game" in flags and game_flags(flags["game"]), "against": agent}
    if any(name not in ("steps", "minutes") and not files.get(name) for name in flags):
        raise click.UsageError(
            "--resume keeps the run's settings. Add only --steps or --minutes, --cluster, --json, "
            "or the file of its game or its agent."
        )
    chosen = given(flags)
    if agent:
        if (agent_in(chosen.get("against", "")) or [None])[-1] != agent[-1]:
            why = (
                f"A checkpoint holds no code, so add: --against {shlex.quote(str(recipe.against))}"
            )
            raise Failure(printable(why))
        run = replace(run, agent=_named(find_game(recipe.game), chosen, "against"))
    length = chosen.get("steps", recipe.steps), chosen.get("minutes", recipe.minutes)
    if length == (recipe.steps, recipe.minutes):
        return run
    return replace(run, progress=_longer(run.progress, *length))


def _longer(progress: Progress, steps: int | None, minutes: float | None) -> Progress:
    recipe = progress.recipe
    if steps is None:
        unit, had = "minutes", max(progress.seconds / 60, recipe.minutes or 0)
    else:
        unit, had = "steps", max(progress.steps, recipe.steps or 0)
    if (steps or minutes or 0) <= had:
        why = f"it is the run's new total, so give more than {round(had, 2):,}."
        raise click.BadParameter(why, param_hint=flag_of(unit))
    ended = (recipe.steps or progress.steps,) if progress.steps else ()
    recipe = replace(recipe, steps=steps, minutes=minutes, restarts=recipe.restarts + ended)
    return replace(progress, recipe=recipe, rating=None)


def _check(game: AnyGame, usual: Recipe, chosen: dict[str, Any]) -> None:
    changed = {name for name in chosen if chosen[name] != getattr(usual, name)}
    for name in learner_of(game, usual.actions).ignores:
        if name == "actions" and usual.actions:
            raise click.UsageError(f"--actions is not for {game.title}.")
        if name in changed or (name == "variant" and chosen.get(name)):
            actions = f" with the actions {usual.actions}" if usual.actions else ""
            raise click.UsageError(f"{flag_of(name)} is not for {game.title}{actions}.")
    if unknown := [name for name in chosen.get("extra", {}) if name not in usual.extra]:
        why = f"there is no {quoted(unknown[0])}. Choose from: {', '.join(usual.extra)}."
        raise click.BadParameter(why, param_hint="--extra")
    if (level := chosen.get("sparring")) is not None and level not in all_homies(game):
        why = f"give one of: {', '.join(all_homies(game))}."
        raise click.BadParameter(why, param_hint="--sparring")
    if chosen.get("dealers"):
        _check_dealers(game, chosen)
    if "card" in (variant := chosen.get("variant", {})):
        for name in ("options", "players") if game.homies_fill_in else ("options",):
            if chosen.get(name):
                raise click.UsageError(f"--{name} makes no difference to one minigame alone.")
    options = {**encoding_of(game, variant).options, **chosen.get("options", {})}
    checked_options(game, options)
    if "players" in chosen:
        try:
            require_seats(game, options, chosen["players"])
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="--players") from None


def _check_dealers(game: AnyGame, chosen: dict[str, Any]) -> None:
    for dealer in chosen["dealers"]:
        dealt_by(find_game(dealer), game)
    for name in "against", "players", "options":
        if chosen.get(name):
            why = "To train at a dealer's table alone, give it as --game, with --card."
            raise click.UsageError(f"Give --dealers or --{name}, not both. {why}")
    if chosen.get("sparring") not in (None, *LEVELS):
        why = f"with --dealers, give one of: {', '.join(LEVELS)}."
        raise click.BadParameter(why, param_hint="--sparring")


def _named(game: AnyGame, chosen: dict[str, Any], role: str) -> Contestant | None:
    """Also makes a file's path in `chosen` absolute, so that the saved settings find it."""
    if (named := chosen.get(role)) is None:
        return None
    try:
        found = contestant(game, named, all_homies(game))
    except (Refusal, Unreadable) as error:
        raise click.BadParameter(printable(str(error)), param_hint=flag_of(role)) from None
    if found.policy or named.rpartition(":")[0].lower().endswith(".py"):
        chosen[role] = os.path.abspath(os.path.expanduser(named))  # noqa: PTH100, PTH111
    return replace(found, policy=found.policy or learner_of(game).shipped(named))
