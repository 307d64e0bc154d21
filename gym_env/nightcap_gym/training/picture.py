"""The learning curve, as a picture."""

import io

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from nightcap_gym.training.checkpoint import Progress

_INK, _RUST, _GREY = "#1f6fb2", "#c2501c", "#6b6b6b"


def picture(progress: Progress) -> bytes:
    recipe = progress.recipe
    points = [(one.steps, one.win_share, one.nights, one.chance) for one in progress.curve]
    steps, wins, nights, chances = np.array(points).T
    margin, chance = 1.96 * np.sqrt(wins * (1 - wins) / nights), np.average(chances, weights=nights)

    figure = Figure(figsize=(7.2, 4))
    figure.subplots_adjust(left=0.1, right=0.97, top=0.9, bottom=0.13)
    axes = figure.subplots()
    axes.plot(steps, wins, color=_INK, marker=".", label=f"{np.median(nights):,.0f} games a point")
    axes.fill_between(steps, wins - margin, wins + margin, color=_INK, alpha=0.15, linewidth=0)
    probes = [(one.steps, one.response.win_share) for one in progress.curve if one.response]
    if probes:
        label = "a response's wins against it"
        axes.plot(*zip(*probes, strict=True), color=_RUST, marker="o", label=label)
    axes.axhline(chance, color=_GREY, linestyle="--", linewidth=1, label="chance")
    kind = "Best response" if recipe.against else "Self-play"
    title = f"{kind}, seed {recipe.seed}: wins against {progress.rival_name}"
    axes.set_title(title.encode("ascii", "replace").decode(), loc="left", parse_math=False)
    axes.set(xlabel="steps", ylabel="share of wins, with its 95% band")
    axes.set_xlim(0, max(recipe.steps or 1, progress.steps) * 1.02)
    axes.set_ylim(0, min(1, max(wins.max(), chance, *[one for _, one in probes]) + 0.1))
    axes.xaxis.set_major_formatter(EngFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.25)
    axes.legend(loc="lower right", frameon=False)
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=130)
    return file.getvalue()
