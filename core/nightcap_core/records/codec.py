"""Reading one game's commands and records, and checking that a game can have any."""

import re
from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import Any, get_type_hints

import msgspec
from msgspec import Struct

from nightcap_core import strict_json
from nightcap_core.game import AnyGame, Game, Homie
from nightcap_core.listing import picture_of
from nightcap_core.moves import check_templates
from nightcap_core.records import commands, events
from nightcap_core.records.record import AnyRecord, Record
from nightcap_core.refusal import Illegal

_ID = re.compile("[a-z0-9][a-z0-9_-]{0,47}")
_FACTS = get_type_hints(Game)


class Codec:
    def __init__(self, game: AnyGame) -> None:
        self._options_type = game.options_type
        self._commands = _by_tag("command", game.command_types, (*commands.SENT, *commands.LOGGED))
        self._commands |= {_tag(kind): kind for kind in commands.SENT}
        self._decoders = {kind: msgspec.json.Decoder(kind) for kind in self._commands.values()}
        self._any_command = union(self._commands.values())
        _by_tag("event", game.event_types, (*events.WITH_OPTIONS, *events.PLAIN))
        generics: tuple[Any, ...] = (Record, *events.WITH_OPTIONS)
        record, *with_options = generics
        command = union((*commands.LOGGED, *game.command_types))
        event = union(
            (*(kind[game.options_type] for kind in with_options), *events.PLAIN, *game.event_types)
        )
        self.records: msgspec.json.Decoder[AnyRecord] = msgspec.json.Decoder(record[command, event])

    def options(self, options: dict[str, Any]) -> Any:
        return strict_json.convert(options, self._options_type, "options")

    def command(self, command: object) -> Any:
        """`command` as one of the Structs that a guest may send."""
        if decoder := self._decoders.get(type(command)):
            # Through JSON, a Homie's command is checked in a sixth of the time.
            try:
                return decoder.decode(msgspec.json.encode(command))
            except (msgspec.MsgspecError, TypeError, UnicodeError):
                pass  # What follows names the fault.
        # msgspec keeps a Struct's schema, but works out a union's on every call.
        tag = command.get("type") if isinstance(command, dict) else _tag(type(command))
        kind = self._commands.get(tag) if isinstance(tag, str) else None
        return strict_json.convert(command, kind or self._any_command, "command")


_CODECS: dict[type, Codec] = {}


def codec_of(game: AnyGame) -> Codec:
    """Raises `Illegal` for a game that would fail later, in a night or in a list of games."""
    if (known := _CODECS.get(type(game))) is not None:
        return known
    if isinstance(game, type):
        raise Illegal("bad_game", f"Give an instance of the game, as in {game.__name__}().")
    try:
        _check(game)
        return _CODECS.setdefault(type(game), Codec(game))
    except (TypeError, ValueError, NameError) as error:
        raise Illegal("bad_game", f"{type(game).__name__} is no usable game: {error}.") from error


def set_codec(game: AnyGame, codec: Codec) -> None:
    _CODECS[type(game)] = codec


def union(types: Iterable[Any]) -> Any:
    return reduce(or_, types)


def _check(game: AnyGame) -> None:
    if missing := [name for name in _FACTS if not hasattr(game, name)]:
        raise TypeError(f"it has no {', '.join(missing)}")
    for name, kind in _FACTS.items():
        if kind in (str, int, bool) and type(value := getattr(game, name)) is not kind:
            raise TypeError(f"its {name} must be of the type {kind.__name__}, not {value!r}")
    if not _ID.fullmatch(game.id):
        raise ValueError(
            "its id must be up to 48 small letters, digits, '-' and '_', a letter or digit first"
        )
    if game.version < 1 or not 1 <= game.min_seats <= game.max_seats:
        raise ValueError("its version and min_seats must be 1 or more, and max_seats no less")
    if not game.command_types:
        raise ValueError("its command_types must hold one command at least")
    for level, homie in game.homies.items():
        if not (isinstance(level, str) and isinstance(homie, Homie) and homie.names):
            raise TypeError("its homies must map each level, as a str, to a Homie with names")
    if game.autopilot not in game.homies:
        raise ValueError(f"its autopilot {game.autopilot!r} is not one of its homies")
    check_templates(game.move_words or {})
    check_templates(game.event_words, "event")
    if game.screens is not None and not game.screens.joinpath("index.js").is_file():
        raise ValueError("its screens have no index.js")
    picture_of(game)
    msgspec.json.encode(_published(game))


def _published(game: AnyGame) -> list[object]:
    """What a server says of all games in one document, which one game could spoil for all."""
    kinds: list[Any] = [game.options_type, game.table_type, *game.command_types]
    if (reviewer := game.reviewer) is not None:
        kinds += [reviewer.round_type, reviewer.total_type, reviewer.turning_point_type]
    texts = [game.title, game.pitch, *(homie.character for homie in game.homies.values())]
    schemas = _schemas(kinds[0]), _schemas(*kinds[1:])
    return [texts, dict(game.reference), game.options_type(), *schemas]


@cache
def _schemas(*kinds: Any) -> object:
    """Every script's game has the same table and commands."""
    return msgspec.json.schema_components(kinds)


def _by_tag(what: str, own: Iterable[Any], shared: Iterable[Any]) -> dict[object, Any]:
    taken, found = {_tag(kind) for kind in shared}, dict[object, Any]()
    for kind in own:
        tag = _tag(kind)
        if not isinstance(tag, str):
            raise TypeError(f"its {what} {kind.__name__} must be a Message with a `tag`")
        if tag in taken or tag in found:
            whose = "every night has" if tag in taken else f"{found[tag].__name__} has"
            raise ValueError(f"its {what} {kind.__name__} has the tag {tag!r}, which {whose} too")
        found[tag] = kind
    return found


def _tag(kind: Any) -> object:
    return kind.__struct_config__.tag if issubclass(kind, Struct) else None
