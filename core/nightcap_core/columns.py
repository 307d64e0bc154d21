"""Plain-text tables that stay aligned in any script."""

from collections.abc import Sequence

from rich.cells import cell_len, chop_cells


def cells(text: str) -> int:
    """How many of a terminal's cells `text` takes."""
    return cell_len(text)


def clipped(text: str, limit: int) -> str:
    return text if cells(text) <= limit else chop_cells(text, limit - 2)[0] + ".."


def aligned(rows: Sequence[Sequence[str]], sides: str) -> list[str]:
    """One line a row. `sides` has a `<` or a `>` for each column."""
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(_padded, row, widths, sides)).rstrip() for row in rows]


def _padded(text: str, width: int, side: str) -> str:
    gap = " " * (width - cells(text))
    return text + gap if side == "<" else gap + text
