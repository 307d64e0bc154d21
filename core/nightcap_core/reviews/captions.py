"""What happened in a finished night, in words."""

from collections.abc import Sequence

from nightcap_core.night.night import Night


def told(night: Night, spans: Sequence[tuple[int, int, int]]) -> list[str]:
    """For each `(since, step, seat)`, what turned that seat's fortune in those steps."""
    return ["" for _ in spans]
