"""Decisions as NumPy arrays, none of them pickled."""

import gzip
import json
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from nightcap_replays.datasets.decisions import Columns

_MAX_COMMENT = 2**16 - 1


def write_npz(batches: Iterable[Columns], about: Mapping[str, Any], file: IO[bytes]) -> None:
    """`about` is the archive's comment, so that every array has a row for each decision."""
    with ExitStack() as stack:
        spools: dict[str, _Spool] = {}
        for batch in batches:
            for name, part in batch.items():
                if name not in spools:
                    spools[name] = _Spool(stack.enter_context(tempfile.TemporaryFile()), part)
                spools[name].add(part)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            comment = json.dumps(about).encode()
            archive.comment = comment if len(comment) <= _MAX_COMMENT else b""
            for name, spool in spools.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    spool.copy_to(member)


class _Spool:
    """A column waits on disk: its header needs its length, and that of its longest text."""

    def __init__(self, file: IO[bytes], first: NDArray[Any]) -> None:
        self.file, self.dtype, self.row_shape = file, first.dtype, first.shape[1:]
        self.rows = self.parts = 0

    def add(self, part: NDArray[Any]) -> None:
        with gzip.open(self.file, "wb", compresslevel=1) as packed:
            np.save(packed, part, allow_pickle=False)
        self.dtype = np.promote_types(self.dtype, part.dtype)
        self.rows, self.parts = self.rows + len(part), self.parts + 1

    def copy_to(self, member: IO[bytes]) -> None:
        header = {"descr": npy.dtype_to_descr(self.dtype), "fortran_order": False}
        npy.write_array_header_1_0(member, header | {"shape": (self.rows, *self.row_shape)})
        self.file.seek(0)
        with gzip.open(self.file, "rb") as packed:
            for _ in range(self.parts):
                member.write(npy.read_array(packed).astype(self.dtype, copy=False).tobytes())
