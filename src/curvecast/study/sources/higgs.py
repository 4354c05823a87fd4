"""HIGGS rows (Whiteson, UCI Machine Learning Repository): no header, the label, then 28 features."""

import gzip
import zipfile
import zlib
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
from pyarrow import csv, parquet

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import PathLike, atomic, intact
from curvecast.exceptions import CurvecastError
from curvecast.measuring.sample import Sample, draw_sample

SCHEMA = pa.schema([(name, pa.float32()) for name in ("label", *(f"feature_{i}" for i in range(1, 29)))])
BLOCK_BYTES = 2**22


def convert(source: PathLike, destination: PathLike) -> None:
    """To Parquet, a block at a time. A digest of the values goes into its metadata."""
    reading = csv.ReadOptions(column_names=SCHEMA.names, block_size=BLOCK_BYTES, use_threads=False)
    converting, digest = csv.ConvertOptions(column_types=SCHEMA, null_values=[]), sha256()
    try:
        with ExitStack() as stack:
            rows = csv.open_csv(_open(Path(source), stack), reading, convert_options=converting)
            writer = stack.enter_context(
                parquet.ParquetWriter(stack.enter_context(atomic(destination)), SCHEMA, use_dictionary=False)
            )
            for batch in rows:
                if not np.isin(batch["label"], (0, 1)).all():
                    raise pa.ArrowInvalid("the first column is not a label of 0 or 1")
                digest.update(np.column_stack(batch.columns).tobytes())
                writer.write_batch(batch)
            writer.add_key_value_metadata({"digest": digest.hexdigest()})
    except (pa.ArrowInvalid, EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
        reason = ascii(str(error)[:120])
        raise CurvecastError(
            f"{source} is damaged, or is not in HIGGS's layout: {reason}. Delete or replace it."
        ) from None


def _open(source: Path, stack: ExitStack) -> Any:
    name = source.name
    file: IO[bytes] = stack.enter_context(source.open("rb"))
    if name.lower().endswith(".zip"):
        archive = zipfile.ZipFile(file)
        name = max(archive.infolist(), key=lambda member: member.file_size).filename
        file = archive.open(name)
    return gzip.open(file) if name.lower().endswith(".gz") else file


def write_sample(rows: Path, outer_seeds: int, inner_seeds: int, max_anchor: int, sample: Path) -> None:
    sample_rows(rows, outer_seeds, inner_seeds, max_anchor).save(sample)


def sample_rows(path: PathLike, outer_seeds: int, inner_seeds: int, largest: int) -> Sample:
    with intact(path):
        file = parquet.ParquetFile(path)

    def take(rows: Array) -> Array:
        features, start = np.empty((len(rows), len(SCHEMA) - 1), np.float32), 0
        for group in range(file.num_row_groups):
            table = file.read_row_group(group, SCHEMA.names[1:])
            inside = slice(*np.searchsorted(rows, [start, start + len(table)]))
            features[inside] = np.column_stack(table.columns)[rows[inside] - start]
            start += len(table)
        return features

    labels = file.read(["label"])["label"].to_numpy().astype(np.int8)
    return draw_sample(labels, take, file.metadata.metadata[b"digest"].decode(), outer_seeds, inner_seeds, largest)
