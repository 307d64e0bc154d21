"""Any game's table as a picture: its terminal text, above its chart."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache
from itertools import cycle

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from nightcap_core.terminal import Chart

# Multiples of 16, which video encoders take without rescaling.
WIDTH, HEIGHT = 768, 512
_MARGIN, _LINE, _CHART_LINES = 24, 24, 6
_PAPER, _INK, _FAINT, _GOLD = "#17131c", "#f2ece2", "#5d5566", "#f5b942"
_COLOURS = (_GOLD, "#f0647a", "#b48cf2", "#6fd08c", "#5cc8e8", "#f2ece2")
# Pillow's own font has no suits, so cards are spelled as poker players do.
_SUITS = str.maketrans("♠♥♦♣", "shdc")
_font = cache(ImageFont.load_default)


def picture(lines: Sequence[str], chart: Chart | None) -> NDArray[np.uint8]:
    image = Image.new("RGB", (WIDTH, HEIGHT), _PAPER)
    draw = ImageDraw.Draw(image)
    bottom = HEIGHT - _MARGIN - (_CHART_LINES * _LINE if chart else 0)
    _write(draw, [line.translate(_SUITS) for line in lines], bottom)
    if chart:
        _plot(draw, chart, bottom)
    return np.array(image)


def _write(draw: ImageDraw.ImageDraw, lines: Sequence[str], bottom: int) -> None:
    """In the largest type that fits above `bottom`."""
    for size in range(18, 7, -1):
        # The font's letters differ in width, but its digits do not, so they set the columns.
        cell, height = _font(size).getlength("0"), size * 3 // 2
        columns = int((WIDTH - 2 * _MARGIN) / cell)
        rows = [row for line in lines for row in textwrap.wrap(line, columns) or [""]]
        if _MARGIN + len(rows) * height <= bottom:
            break
    for number, row in enumerate(rows):
        for words in re.finditer(r"\S+( \S+)*", row):
            at = _MARGIN + words.start() * cell, _MARGIN + number * height
            draw.text(at, words[0], _INK if number else _GOLD, _font(size))


def _plot(draw: ImageDraw.ImageDraw, chart: Chart, top: int) -> None:
    """A small bar chart for each series, side by side."""
    draw.text((_MARGIN, top + 4), f"{chart.title} (0 to {chart.top})", _GOLD, _font(16))
    ceiling, floor = top + _LINE + 8, HEIGHT - _MARGIN - _LINE
    width = (WIDTH - 2 * _MARGIN) / len(chart.series)
    bar = width / (chart.length + 1)
    for number, ((name, values), colour) in enumerate(zip(chart.series.items(), cycle(_COLOURS))):
        left = _MARGIN + number * width
        draw.rectangle((left, ceiling, left + chart.length * bar, floor), outline=_FAINT)
        for step, value in enumerate(values):
            peak = floor - (floor - ceiling) * value / chart.top
            draw.rectangle((left + step * bar, peak, left + (step + 0.8) * bar, floor), colour)
        draw.text((left, floor + 4), name, colour, _font(16))
