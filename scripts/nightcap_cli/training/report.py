"""A run's progress, and its result."""

import json
import math
import shlex
from collections.abc import Iterator, Sequence
from statistics import fmean, stdev
from typing import Any

import msgspec
from rich import progress as bars
from scipy.special import stdtrit  # type: ignore[import-untyped]

from nightcap_cli.lineup import game_flags
from nightcap_cli.terminal.output import console, counted, headed, note, say, show
from nightcap_core import find_game
from nightcap_core.columns import aligned
from nightcap_core.game import encoding_of
from nightcap_core.playouts import PlaysCards
from nightcap_core.text import printable
from nightcap_gym.envs.rivals import usual_seats
from nightcap_gym.training import folder as files
from nightcap_gym.training.checkpoint import Progress
from nightcap_gym.training.folder import Folder


def watch(folders: Sequence[Folder], moves: Iterator[Folder], quiet: bool) -> None:
    errors = console(stderr=True)
    columns = (
        bars.TextColumn("seed {task.description}"),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TextColumn("{task.fields[state]}", markup=False),
        bars.TimeRemainingColumn(),
    )
    drawn = errors.is_interactive
    with bars.Progress(*columns, console=errors, transient=True, disable=not drawn) as bar:
        tasks, points = {}, {}
        for folder in folders:
            now = folder.run.progress
            state = _state(now) if now.part == 1 else "getting ready"
            tasks[folder] = bar.add_task(str(now.recipe.seed), total=1, state=state)
            bar.update(tasks[folder], completed=now.part)
            points[folder] = len(now.curve)
        for folder in moves:
            now = folder.run.progress
            if not any(points.values()):
                # From here on, a kill must leave every seed's run to resume.
                for other in folders:
                    other.save(draw=False)
            bar.update(tasks[folder], completed=now.part, state=_state(now))
            if len(now.curve) > points[folder] and not (drawn or quiet):
                note(f"seed {now.recipe.seed}: {now.part:4.0%}, {_state(now)}")
            points[folder] = len(now.curve)


def _state(progress: Progress) -> str:
    state = f"{progress.steps:,} steps, wins {progress.curve[-1].win_share:.0%}"
    if probes := _probes(progress):
        state += f", a response takes {100 * probes[-1][1]:+.0f} points"
    return state


def _probes(progress: Progress) -> list[tuple[int, float]]:
    curve = progress.curve
    return [(one.steps, one.exploitability) for one in curve if one.exploitability is not None]


def summary(folders: Sequence[Folder]) -> dict[str, Any]:
    runs = [
        {
            "seed": (progress := folder.run.progress).recipe.seed,
            "steps": progress.steps,
            "seconds": round(progress.seconds, 1),
            **msgspec.to_builtins(progress.rating),
            "policy": str(folder.path / files.POLICY),
            "curve": [[point.steps, point.win_share] for point in progress.curve],
            "exploitability": _probes(progress),
        }
        for folder in folders
    ]
    shares = [run["win_share"] for run in runs]
    mean, interval = fmean(shares), runs[0]["interval"]
    if seeds := len(runs) - 1:
        # Seeds that agree by luck must not claim more than their nights can show.
        noise = math.hypot(*((run["interval"][1] - run["interval"][0]) / 2 for run in runs))
        spread = stdtrit(seeds, 0.975) * stdev(shares) / len(runs) ** 0.5
        margin = max(float(spread), noise / len(runs))
        interval = max(mean - margin, 0.0), min(mean + margin, 1.0)
    rival = folders[0].run.progress.rival_name
    return {"runs": runs, "against": rival, "win_share": mean, "interval": interval}


def report(folders: Sequence[Folder]) -> None:
    whole, progress = summary(folders), folders[0].run.progress
    runs, recipe = whole["runs"], progress.recipe
    rows = [[str(run["seed"]), f"{run['steps']:,}", *_wins(run), run["policy"]] for run in runs]
    rows += [["mean", "", *_wins(whole), ""]] * (len(runs) > 1)
    show(headed(aligned([["Seed", "Steps", "Wins", "95% interval", "Policy"], *rows], ">>><<")))
    games = counted(
        runs[0]["nights"], "fresh minigame" if "card" in recipe.variant else "fresh night"
    )
    say(
        f"Wins are of {games} against {whole['against']}. Chance is {runs[0]['chance']:.1%}.", "dim"
    )
    for what, words in _commands(progress, runs[0]["policy"]).items():
        say(f"To {what}: {printable(shlex.join(['nightcap', *words]))}", "dim")


def _wins(rated: dict[str, Any]) -> list[str]:
    return [f"{rated['win_share']:.1%}", "{:.1%} to {:.1%}".format(*rated["interval"])]


def _commands(progress: Progress, file: str) -> dict[str, list[str]]:
    """For nights like those of the run."""
    recipe = progress.recipe
    game, card, pile = find_game(recipe.game), *map(recipe.variant.get, ("card", "pile"))
    named = game_flags(game) or ["--game", game.id if game == find_game(game.id) else game.rules]
    options = {**encoding_of(game, recipe.variant).options, **recipe.options}
    rated = played = named + ["--options", json.dumps(options)] * bool(options)
    entrants = seats = recipe.players or usual_seats(game, recipe.options)
    if card and isinstance(game, PlaysCards):
        rated = [*named, "--card", str(card), *["--pile", str(pile)] * bool(pile)]
        played = rated if options else named
        tables = [own for one, own in game.card_tables(str(card)).items() if pile in (None, one)]
        entrants = sum(map(len, tables[0])) if tables[0] else seats
    homies, mine = ",".join([file, *[progress.rival] * (entrants - 1)]), ("--homie", f"mine={file}")
    sized = ["--players", str(recipe.players)] * bool(recipe.players)
    return {
        "rate it": ["arena", *rated, "--homies", homies, "--nights", "400"],
        "measure how it can be read": ["exploit", *rated, *sized, file],
        "play it here": ["play", *played, *mine, "--homies", ",".join(["mine"] * (seats - 1))],
        "play it on phones": ["serve", *game_flags(game), *mine],
    }
