"""`nightcap train`: its flags, of which most are the fields of a recipe."""

import os
from pathlib import Path
from typing import Any, get_args, get_type_hints

import click
from click.core import ParameterSource

from nightcap_cli.endings import require_folder_name
from nightcap_cli.failures import needing
from nightcap_cli.lineup import game_option
from nightcap_cli.options import json_option
from nightcap_cli.variants import card_option, pile_option
from nightcap_core.learning.recipe import Recipe

_FOLDER = click.Path(path_type=Path)


def _recipe_options(command: Any) -> Any:
    for name, hint in reversed(get_type_hints(Recipe, include_extras=True).items()):
        if name not in ("game", "seed"):
            flag, told = "--" + name.replace("_", "-"), get_args(hint)[-1].description
            command = click.option(flag, metavar="VALUE", help=told)(command)
    return command


@click.command()
@click.option(
    "-o",
    "--output",
    type=_FOLDER,
    default="run",
    metavar="FOLDER",
    help="A new folder.  [default: run]",
)
@click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.toml",
    help="Settings from a file, such as an earlier run's run.toml. Flags win.",
)
@click.option(
    "--resume",
    type=_FOLDER,
    metavar="FOLDER",
    help="Go on with the run in this folder. --steps or --minutes give it a longer total.",
)
@click.option("--cluster", metavar="ADDRESS", help="Train the seeds on a Dask cluster's workers.")
@json_option
@game_option()
@card_option
@pile_option
@click.option("--seed", metavar="N[,N...]", help="One run for each.  [default: 1]")
@click.option(
    "--recipe",
    metavar="NAME",
    help="The defaults of all else: `equilibrium` seeks a policy that cannot be read, `quick` "
    "mostly meets `hard`, and `thorough` is between them, and longer.  [default: equilibrium for a "
    "script or a minigame, else quick]",
)
@_recipe_options
@click.pass_context
def train(
    context: click.Context, /, resume: Path | None, cluster: str | None, as_json: bool, **new: Any
) -> None:
    """Train a policy for a game or a minigame with PPO, and rate it on fresh nights.

    Defaults depend on the game and the recipe, and the run's run.toml lists them all.
    Ctrl-C saves the run, and prints the command that resumes it.
    """
    source = context.get_parameter_source
    flags = {name: new[name] for name in new if source(name) != ParameterSource.DEFAULT}
    require_folder_name(new["output"])
    # Threads only slow down such small matrices.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    with needing("train", "Training"):
        from nightcap_cli.training import config, running, settings

    if resume is None:
        flags.pop("output", None)
        runs = settings.first_checkpoints({"game": new["game"]} | config.given(flags))
        running.begin(new["output"], runs, cluster, as_json)
    else:
        running.resume(resume, flags, cluster, as_json)
