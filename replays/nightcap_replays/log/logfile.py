"""Log files: JSON Lines, a header and then one record a line, tied by a hash chain."""

import hashlib
import io
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from nightcap_core import Message, Night, Refusal, strict_json
from nightcap_core.night.rematch import BY_GAME
from nightcap_core.night.seating import check_label
from nightcap_core.script.game.messages import drop_unasked
from nightcap_core.text import quoted
from nightcap_replays.errors import BadLog, Unreadable
from nightcap_replays.files import write_whole
from nightcap_replays.log.verifying import verified
from nightcap_replays.text_files import UNICODE, encoding_of

FORMAT = "nightcap-log"
VERSION = 1
MAX_RECORDS = 50_001
MAX_FILE_BYTES = 128 * 2**20
MAX_LINES = 250_000
MAX_LINE_CHARACTERS = 2**20

_OBJECT = msgspec.json.Decoder(dict[str, Any])
_SORTED = msgspec.json.Encoder(order="sorted")


class Header(Message, frozen=True):
    format: str
    version: int
    night: str
    rules: str
    records: Annotated[int, Meta(ge=1, le=MAX_RECORDS)]


class Log(Struct, frozen=True):
    """A verified log file. `bodies` are its records as JSON, and `hash` ends its chain."""

    night: Night
    bodies: Sequence[bytes]
    hash: str


def read_log(path: str | os.PathLike[str]) -> Night:
    """The night in a log file, once its hash chain and every record have been verified."""
    return open_log(path).night


def write_log(night: Night, path: str | os.PathLike[str]) -> None:
    """The log of a night that is not over holds its secrets, so only its owner can read it."""
    bodies = [msgspec.json.encode(record) for record in night.records]
    write_whole(path, dump(night.id, bodies), private=not night.over)


def dump(night_id: str, bodies: Sequence[bytes]) -> bytes:
    """The log file of records as they were first written, so that its hashes never change."""
    return b"".join([msgspec.json.encode(line) + b"\n" for line in _chained(night_id, bodies)])


def keeps_secrets_from(night: Night, guest: str | None) -> bool:
    """Whether that guest gets the night's records only through `for_guests`."""
    carried = night.history[0].command.carried
    private = night.state.game.private_options or (carried and carried.remembered)
    return bool(private) and guest != night.state.host


def for_guests(bodies: Sequence[bytes], names: Collection[str]) -> list[bytes]:
    """The records, with null for those options, and without a script's unasked questions."""
    records = [_OBJECT.decode(body) for body in bodies]
    for record in records:
        parts = [record["command"], *record["events"]]
        # A fork holds the changes of options that its parent went on to make.
        noted = [one["moves"] for one in parts if one["type"] in ("fork_moves", "fork_moves_noted")]
        for part in parts + [move.get("command", {}) for moves in noted for move in moves]:
            for options in part.get("options"), part.get("changes"):
                if isinstance(options, dict):
                    options |= {name: None for name in names if name in options}
                    for name, _, inner in [one.partition(".") for one in names]:
                        if inner and options.get(name):
                            options[name][inner] = []
    # The evening's later games may still ask them.
    remembered = (records[0]["command"].get("carried") or {}).get("remembered") or {}
    remembered.pop(BY_GAME, None)
    if isinstance(pack := remembered.get("pack"), dict):
        pack.pop("question", None)
    drop_unasked([event for record in records for event in record["events"]])
    return [msgspec.json.encode(record) for record in records]


def without_join_code(bodies: Sequence[bytes]) -> list[bytes]:
    opening = _OBJECT.decode(bodies[0])
    for part in opening["command"], opening["events"][0]:
        part.pop("code", None)
    return [msgspec.json.encode(opening), *bodies[1:]]


def log_hash(night_id: str, bodies: Sequence[bytes]) -> str:
    """The `hash` of the log file's last line, which stands for all of it."""
    return str(_chained(night_id, bodies)[-1]["hash"])


def _chained(night_id: str, bodies: Sequence[bytes]) -> list[dict[str, Any]]:
    records = [_OBJECT.decode(body) for body in bodies]
    header = Header(FORMAT, VERSION, night_id, records[0]["command"]["rules"], len(records))
    lines, link = [msgspec.to_builtins(header), *records], ""
    for fields in lines:
        link = next_link(link, fields)
        fields["hash"] = link
    return lines


def next_link(link: str, fields: dict[str, Any]) -> str:
    # Over a canonical form, so that a pass through jq or another JSON library is no damage.
    return hashlib.sha256(link.encode() + _SORTED.encode(fields)).hexdigest()


def open_log(path: str | os.PathLike[str]) -> Log:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"Cannot read the file: {error.strerror}.") from None
    return load(data)


def _check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(f"A log file has at most {MAX_FILE_BYTES // 2**20} MB.")
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise Unreadable(f"A log file has at most {MAX_LINES:,} lines, blank ones included.")


def header_of(data: bytes) -> Header:
    _check_size(data)
    return _header(_lines(data))[0]


def load(data: bytes) -> Log:
    _check_size(data)
    lines = _lines(data)
    header, link, last_line = _header(lines)
    numbers: list[int] = []
    bodies: list[bytes] = []
    for last_line, fields in _objects(lines):
        if len(bodies) == header.records:
            raise BadLog(f"Line {last_line}: the header announces only {header.records} records.")
        if fields.get("seq") != len(bodies) + 1:
            raise BadLog(
                f"Line {last_line}: record {len(bodies) + 1} belongs here, and is missing."
            )
        link = _checked_link(last_line, link, fields)
        numbers.append(last_line)
        bodies.append(msgspec.json.encode(fields))
    if len(bodies) < header.records:
        raise BadLog(
            f"Line {last_line + 1}: the file ends after {len(bodies)} of {header.records} records."
        )
    try:
        night = verified(header.night, bodies, header.rules)
    except BadLog as bad:
        raise BadLog(f"Line {numbers[(bad.seq or 1) - 1]}: {bad}", bad.seq) from None
    return Log(night, bodies, link)


def _lines(data: bytes) -> Iterator[tuple[int, str]]:
    # By its start alone, so that a damaged byte becomes U+FFFD, and fails its own line's hash.
    text = io.TextIOWrapper(io.BytesIO(data), encoding_of(data[:256], UNICODE), errors="replace")
    number = 0
    while line := text.readline(MAX_LINE_CHARACTERS + 1):
        number += 1
        if len(line) > MAX_LINE_CHARACTERS:
            problem = Unreadable if number == 1 else BadLog
            raise problem(f"Line {number}: a line has {MAX_LINE_CHARACTERS} characters at most.")
        if stripped := line.strip("\ufeff \t\n"):
            yield number, stripped


def _objects(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in lines:
        try:
            yield number, strict_json.decode(line.encode(), _OBJECT)
        except Refusal as refusal:
            raise BadLog(f"Line {number}: {refusal}") from None


def _header(lines: Iterator[tuple[int, str]]) -> tuple[Header, str, int]:
    number, line = next(lines, (0, ""))
    if not line:
        raise Unreadable("The file is empty, so it is no Nightcap log.")
    if line.startswith("{") and '"seq"' in line and '"events"' in line and FORMAT not in line:
        raise BadLog(f"Line {number}: the header is missing.")
    # Either mark will do, so that a header with one changed byte counts as damage.
    if FORMAT not in line and not ('"records"' in line and '"night"' in line):
        raise Unreadable(
            f"Line {number}: this is no Nightcap log, which has one JSON object a line, and a "
            f"header first. It begins {quoted(line)}."
        )
    _, fields = next(_objects([(number, line)]))
    link = _checked_link(number, "", fields)
    version = fields.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Unreadable(f"Line {number}: log format {version} needs a newer Nightcap.")
    try:
        header: Header = strict_json.convert(fields, Header, "header")
        check_label("night", header.night)
    except Refusal as refusal:
        raise BadLog(f"Line {number}: {refusal}") from None
    if (header.format, header.version) != (FORMAT, VERSION):
        raise Unreadable(f"Line {number}: the format {quoted(header.format)} {version} is unknown.")
    return header, link, number


def _checked_link(number: int, link: str, fields: dict[str, Any]) -> str:
    """Takes the hash out of `fields`, and returns it if it is right."""
    claimed = fields.pop("hash", None)
    link = next_link(link, fields)
    if claimed != link:
        raise BadLog(f"Line {number}: its hash does not match, so the line was changed.")
    return link
