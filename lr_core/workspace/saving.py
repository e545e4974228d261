"""The .bestfit file: a zip of the data as they came, the table as it was read, and the recipe."""

import io
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from lr_core.errors import DataError
from lr_core.reading import limits, load
from lr_core.table.table import Table
from lr_core.version import __version__
from lr_core.workspace import stored_table
from lr_core.workspace.plain_data import as_type, from_json, to_json
from lr_core.workspace.recipe import Recipe
from lr_core.workspace.source import Given, Settled, Source
from lr_core.workspace.stored_table import StoredTable

FORMAT = 1
_MANIFEST, _DATA, _CELLS, _REASONS = "bestfit.json", "data", "cells.parquet", "reasons.parquet"
_MOST_MANIFEST_BYTES = 64 * limits.MEGABYTE


@dataclass(frozen=True)
class Manifest:
    format: int
    written_by: str
    name: str
    is_typed: bool
    recipe: Recipe
    table: StoredTable


def is_saved_work(content: bytes) -> bool:
    """By content, and also if the file is cut short or was zipped again in another order."""
    return content.startswith(b"PK") and _MANIFEST.encode() in content[:100] + content[-1000:]


def saved(source: Source, recipe: Recipe, as_read: Table) -> bytes:
    manifest = Manifest(
        FORMAT, __version__, source.name, source.is_typed, recipe, stored_table.facts_of(as_read)
    )
    file = io.BytesIO()
    with (
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        ThreadPoolExecutor(1) as side,
    ):
        parts = side.submit(stored_table.as_parquet, as_read)
        archive.writestr(_MANIFEST, to_json(manifest, indent=1))
        archive.writestr(_DATA, source.content)
        for name, part in zip((_CELLS, _REASONS), parts.result(), strict=True):
            archive.writestr(name, part, ZIP_STORED)  # Parquet is compressed already
    limits.check_bytes(file.tell())  # a file that could not be opened again is no use
    return file.getvalue()


def opened(given: Given) -> tuple[Source, Recipe]:
    content = load(given)
    if not is_saved_work(content):
        raise DataError("This is not a file that Bestfit saved. Open a table as data instead.")
    with _refusing_damage(), ZipFile(io.BytesIO(content)) as archive, ThreadPoolExecutor(1) as side:
        manifest = _manifest(_member(archive, _MANIFEST, _MOST_MANIFEST_BYTES))
        data = side.submit(_member, archive, _DATA, limits.MAX_BYTES)
        parts = [_member(archive, name, limits.MAX_BYTES) for name in (_CELLS, _REASONS)]
        load_table = partial(stored_table.table_of, manifest.name, manifest.table, *parts)
        table, reading = load_table(), manifest.recipe.reading
        settled = Settled(reading, load_table, sum(map(len, parts)))
        source = Source(manifest.name, data.result(), is_typed=manifest.is_typed, settled=settled)
    source.remember("read", reading, lambda: table)
    return source, manifest.recipe


def _manifest(text: bytes) -> Manifest:
    data = from_json(text)
    if data["format"] > FORMAT:
        raise DataError(
            f"This file was saved by a newer Bestfit, in format {data['format']:.0f}. This one "
            f"({__version__}) reads up to format {FORMAT}. Update Bestfit to open it."
        )
    return as_type(Manifest, data)


def _member(archive: ZipFile, name: str, most: int) -> bytes:
    """Reading stops at the size that the zip declares, so a false size unpacks no more."""
    size = archive.getinfo(name).file_size
    if size > most:
        raise DataError(
            f"A part of this saved file unpacks to more than the limit of "
            f"{most // limits.MEGABYTE} MB."
        )
    with archive.open(name) as member:
        return member.read(size + 1)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except DataError:
        raise
    # Damage surfaces as errors of zip, zlib, JSON, Parquet and pandas.
    except Exception as error:
        raise DataError(
            "This saved file is damaged or cut short. Try another copy, or open the data again."
        ) from error
