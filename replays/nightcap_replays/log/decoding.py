"""From the JSON of records, as stores and log files keep it, back to records."""

from collections.abc import Sequence

from nightcap_core import Night, Refusal, strict_json
from nightcap_core.records.events import Opened
from nightcap_core.records.record import AnyRecord, record_decoder, rules_of
from nightcap_replays.errors import BadLog, Unreadable


def decode_records(
    bodies: Sequence[bytes], rules: str | None = None, after: int = 0
) -> list[AnyRecord]:
    """The records that follow record `after`. Without `rules`, the first must be the opening."""
    records: list[AnyRecord] = []
    seq = after + 1
    try:
        decoder = record_decoder(rules or rules_of(bodies[0]))
        for body in bodies:
            record = strict_json.decode_own(body, decoder)
            if record.seq != seq:
                raise BadLog(f"Record {seq} is missing: record {record.seq} has its place.", seq)
            records.append(record)
            seq += 1
    except Refusal as refusal:
        if refusal.code == "unknown_rules":
            raise Unreadable(refusal.detail) from None
        raise BadLog(f"Record {seq} cannot be read: {refusal}", seq) from None
    return records


def rebuilt(night_id: str, bodies: Sequence[bytes]) -> Night:
    records = decode_records(bodies)
    if not records[0].events or not isinstance(records[0].events[0], Opened):
        raise BadLog("Record 1 does not open a night.", 1)
    try:
        return Night.rebuild(night_id, records)
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        # `evolve` trusts its events, so ones that no game decided can trip it anywhere.
        raise BadLog(f"The events of night {night_id} do not fit together.") from error
