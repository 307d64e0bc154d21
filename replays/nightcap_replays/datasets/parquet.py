"""Decisions as a Parquet file. It needs the `datasets` extra."""

import json
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from nightcap_replays.datasets.decisions import Columns


def write_parquet(batches: Iterable[Columns], about: Mapping[str, Any], file: IO[bytes]) -> None:
    """A batch is a row group. `about` is the schema's metadata `nightcap`."""
    tables = (pa.table({name: _array(part) for name, part in one.items()}) for one in batches)
    first = next(tables)
    schema = first.schema.with_metadata({"nightcap": json.dumps(about)})
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        for table in chain([first], tables):
            writer.write_table(table)


def _array(column: NDArray[Any]) -> Any:
    values = pa.array(column.ravel())
    return (
        values if column.ndim == 1 else pa.FixedSizeListArray.from_arrays(values, column.shape[1])
    )
