"""Most of a table, such as its history, is the same for everyone and for several records."""

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import astuple, replace

_encode = msgspec.json.Encoder().encode


class Unchanged:
    """Keeps the JSON of each tuple that comes twice in a row. Only that very tuple gets it."""

    def __init__(self) -> None:
        self._last: dict[str, object] = {}
        self._json: dict[str, Raw] = {}

    def encoded_in(self, table: Struct) -> Struct:
        """A table that encodes as this one does."""
        for name, value in zip(table.__struct_fields__, astuple(table), strict=True):
            if type(value) is tuple and self._last.get(name) is value:
                if name not in self._json:
                    self._json[name] = Raw(_encode(value))
            elif name in self._last or type(value) is tuple:
                self._last[name] = value
                self._json.pop(name, None)
        return replace(table, **self._json)
