"""Who and what a night lets in today. Verifying does not check this, so it is free to tighten."""

from nightcap_core.night.state import NightState
from nightcap_core.records import commands as c
from nightcap_core.records.record import Move
from nightcap_core.refusal import Untimely
from nightcap_core.text import MAX_NAME, MAX_SEED, check_typed

MAX_RECORDS = 50_000
TAKE_OVER_AFTER_MS = 120_000
ABANDONED_AFTER_MS = 7 * 24 * 3_600_000


def admit_opening(opening: c.Open) -> None:
    check_typed("seed", opening.seed, MAX_SEED)
    for place in opening.places:
        check_typed("name", place.name, MAX_NAME)


def admit(state: NightState, move: Move, seq: int, last_at: int) -> None:
    """`seq` and `last_at` are those of the night's last record."""
    if seq >= MAX_RECORDS and not isinstance(move.command, c.End):
        raise Untimely(
            "night_too_long", f"A night has {MAX_RECORDS} records at most. The host can end it."
        )
    if move.prompt is not None or state.phase == "over":
        return
    still_for = move.at - last_at
    match move.command:
        case c.Join(name) | c.AddHomie(_, name):
            check_typed("name", name or "", MAX_NAME)
        case c.TakeOver() if still_for < TAKE_OVER_AFTER_MS and move.guest != state.host:
            raise Untimely(
                "host_present",
                f"You can take over once the night has stood still for {TAKE_OVER_AFTER_MS // 1000}"
                " seconds. Until then, the host can hand over.",
            )
        case c.End() if still_for < ABANDONED_AFTER_MS and move.guest is None:
            raise Untimely("not_abandoned", "Only the host can end a night that is in use.")
