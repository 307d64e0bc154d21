"""A game's series as small bar charts, side by side."""

from collections.abc import Sequence
from itertools import cycle

from rich.text import Text

from nightcap_cli.terminal.output import console, headed, shown
from nightcap_core.columns import cells, clipped
from nightcap_core.terminal import Chart

_HEIGHT = 4
_BLOCKS = " ▁▂▃▄▅▆▇█"
_PLAIN_BLOCKS = " ___===##"
_COLOURS = ("yellow", "red", "magenta", "green", "cyan", "blue")
_NAME_CELLS = 12
_GAP = 3


def chart_lines(chart: Chart) -> list[Text]:
    blocks = _BLOCKS if shown(_BLOCKS) == _BLOCKS else _PLAIN_BLOCKS
    axis = [str(chart.top), *[""] * (_HEIGHT - 2), "0", ""]
    margin = len(axis[0]) + 2
    screen = console().width
    lines, used = headed([chart.title]), screen
    for (name, values), colour in zip(chart.series.items(), cycle(_COLOURS)):
        label = f"{clipped(shown(name), _NAME_CELLS)} {values[-1] if values else ''}"
        width = max(chart.length, cells(label)) + _GAP
        if used + width > screen:
            lines += [Text.assemble((f"{mark:>{margin - 2}}  ", "dim")) for mark in axis]
            used = margin
        panel = [*_bars(values, chart.top, blocks), label]
        for line, row in zip(lines[-len(panel) :], panel, strict=True):
            line.append(row + " " * (width - cells(row)), colour)
        used += width
    for line in lines:
        line.rstrip()
    return lines


def _bars(values: Sequence[int], top: int, blocks: str) -> list[str]:
    full = len(blocks) - 1
    heights = [round(value * _HEIGHT * full / max(top, 1)) for value in values]
    return [
        "".join(blocks[min(max(height - row * full, 0), full)] for height in heights)
        for row in reversed(range(_HEIGHT))
    ]
