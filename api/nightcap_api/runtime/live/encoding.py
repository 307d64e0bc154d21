"""Views as JSON, with what they share encoded once."""

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import astuple, replace

from nightcap_core import View


class ViewEncoder:
    """Most of a view is its table's history or feed: one tuple, for every viewer and many moves."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[object, Raw]] = {}

    def __call__(self, view: View) -> bytes:
        if (table := view.table) is None:
            return encode(view)
        encoded = {}
        for name, part in zip(table.__struct_fields__, astuple(table), strict=True):
            if type(part) is tuple and len(part) > 1:
                known = self._known.get(name)
                if known is None or known[0] is not part:
                    known = self._known[name] = part, Raw(encode(part))
                encoded[name] = known[1]
        return encode(replace(view, table=replace(table, **encoded)))
