"""What a file's ending promises, so that no command writes something else under it."""

import os
from pathlib import Path, PurePath

from nightcap_cli.failures import Failure
from nightcap_core.text import printable

_WRITTEN = {
    "log": ("JSON Lines", (".jsonl", ".ndjson")),
    "csv": ("CSV", (".csv",)),
    "npz": ("NumPy arrays", (".npz",)),
    "parquet": ("a Parquet table", (".parquet",)),
    "sqlite": ("an SQLite database", (".db", ".sqlite", ".sqlite3")),
}
_OTHERS = """
    .7z .arrow .avro .bz2 .duckdb .dump .feather .gz .h5 .hdf5 .html .json .mat .npy .ods .onnx
    .orc .pdf .pickle .pkl .pt .pth .safetensors .sql .tar .tgz .toml .tsv .xls .xlsx .xml
    .xz .yaml .yml .zip .zst
"""
_FORMATS = {*_OTHERS.split(), *(ending for _, own in _WRITTEN.values() for ending in own)}


def kind_of(path: str) -> str | None:
    ending = PurePath(path).suffix.lower()
    return next((kind for kind, (_, own) in _WRITTEN.items() if ending in own), None)


def require_ending(path: str | os.PathLike[str], kind: str) -> None:
    """An ending that names no format, such as `.monday`, promises nothing."""
    ending, (what, own) = PurePath(path).suffix.lower(), _WRITTEN[kind]
    if ending in _FORMATS and ending not in own:
        why = f"{path} would hold {what}, which is not what {ending} stands for."
        raise Failure(printable(f"{why} End its name in {own[0]}."))


def require_new_policy(output: Path) -> None:
    """Now, and not after minutes of work."""
    if output.suffix.lower() != ".safetensors":
        raise Failure(printable(f"{output} would hold a policy. End its name in .safetensors."))
    if os.path.lexists(output):
        raise Failure(printable(f"{output} is there already. Give another --output."))
    if not (output.parent.is_dir() and os.access(output.parent, os.W_OK)):
        raise Failure(printable(f"{output.parent} is no folder that you can write to."))


def require_folder_name(path: str | os.PathLike[str]) -> None:
    if (ending := PurePath(path).suffix.lower()) in _FORMATS:
        raise Failure(printable(f"{path} would be a folder, and no {ending} file. Name a folder."))
