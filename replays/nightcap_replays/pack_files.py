"""A host's file of cards or questions, from its bytes."""

from msgspec.structs import replace

from nightcap_core.game import AnyGame
from nightcap_core.packs.preview import Hints, Preview, bad_pack
from nightcap_replays.errors import Unreadable
from nightcap_replays.text_files import decoded

AS_TEXT = (
    "If it is a workbook or a document, such as .xlsx, .ods or .docx, copy its cells and paste "
    "them, or save it as CSV. In Excel: File, Save As, CSV UTF-8. In Google Sheets: File, "
    "Download, CSV. In Numbers: File, Export To, CSV."
)


def preview_file(
    game: AnyGame, data: bytes, hints: Hints, encoding: str | None = None
) -> tuple[Preview, str, str | None]:
    """Also its text, and a warning if its code page had to be inferred."""
    try:
        text, warning = decoded(data, encoding)
    except Unreadable as error:
        raise bad_pack(f"{error} {AS_TEXT}") from None
    preview = game.preview_pack(text, hints)
    return replace(preview, notes=(*filter(None, [warning]), *preview.notes)), text, warning
