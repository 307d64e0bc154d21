"""What the shelf knows of a game before its screens load: a `listing.json`, and a picture."""

from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from nightcap_core.game import AnyGame

Word = Annotated[str, Meta(pattern="^[a-z][a-z0-9-]*$")]
Count = Annotated[int, Meta(ge=1, le=999)]


class Length(Struct, frozen=True, forbid_unknown_fields=True):
    """One choice under "Play the Homies". The middle one is the usual one."""

    label: str
    time: str
    options: dict[str, Any]


class Shortcut(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """It starts a night at once."""

    label: str
    icon: str
    game: str
    homies: tuple[str, ...]
    seed: str | None = None
    mode: Word | None = None


class Listing(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`group` is a heading on the shelf. `best` is the fewest and the most people that it suits."""

    minutes: Count | None = None
    group: Annotated[str, Meta(min_length=1, max_length=40)] | None = None
    best: tuple[Count, Count] | None = None
    picture: Annotated[str, Meta(pattern=r"\.(svg|png|jpg|webp)$")] | None = None
    one_device: bool = False
    options: dict[str, Any] = field(default_factory=dict)
    lengths: tuple[Length, ...] = ()
    shortcuts: tuple[Shortcut, ...] = ()
    pages: tuple[Word, ...] = ()


@cache
def _listings(name: str, text: str) -> dict[str, Listing]:
    try:
        return msgspec.json.decode(text, type=dict[str, Listing])
    except msgspec.MsgspecError as error:
        raise ValueError(f"its {name} is wrong: {error}") from None


def _folder(game: AnyGame) -> Traversable | None:
    return game.screens or (Path(game.source_file).parent if game.source_file else None)


def listing_of(game: AnyGame) -> Listing:
    name, folder = "listing.json", _folder(game)
    source = Path(game.source_file) if game.source_file else None
    # A module outside any package shares its folder with strangers.
    if game.screens is None and source and not source.with_name("__init__.py").is_file():
        name = f"{source.stem}.{name}"
    if folder is None or not (file := folder / name).is_file():
        return Listing()
    return _listings(name, file.read_text("utf-8-sig")).get(game.id, Listing())


def picture_of(game: AnyGame) -> Traversable | None:
    """The one that its listing names, or else `ID.svg`."""
    named, folder = listing_of(game).picture, _folder(game)
    if folder is not None and (file := folder / (named or f"{game.id}.svg")).is_file():
        return file
    if named:
        raise ValueError(f"its picture {named} is missing")
    return None
