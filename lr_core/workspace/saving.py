"""The .bestfit file: a zip of the data as they came, the table as it was read, and the recipe."""

import io
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from lr_core.errors import DataError
from lr_core.reading import limits, load
from lr_core.table.second_file import FileMark, SecondFile
from lr_core.table.steps import AnyStep, LeaveOut, second_files
from lr_core.table.table import Table
from lr_core.version import __version__
from lr_core.workspace import stored_table
from lr_core.workspace.plain_data import as_type, from_json, to_json
from lr_core.workspace.recipe import ReadingChoices, Recipe
from lr_core.workspace.source import Given, Settled, Source
from lr_core.workspace.stored_table import StoredTable

FORMAT = 1
_MANIFEST, _DATA, _CELLS, _REASONS = "bestfit.json", "data", "cells.parquet", "reasons.parquet"
_JOINED = "joined/{}/"
_MOST_JOINED, _MOST_JOINED_BYTES = 100, limits.MAX_BYTES
_MOST_MANIFEST_BYTES = 64 * limits.MEGABYTE


@dataclass(frozen=True)
class JoinedFile:
    mark: FileMark
    reading: ReadingChoices | None
    steps: tuple[AnyStep | LeaveOut, ...]
    table: StoredTable


@dataclass(frozen=True)
class Manifest:
    format: int
    written_by: str
    name: str
    is_typed: bool
    recipe: Recipe
    table: StoredTable
    joined: tuple[JoinedFile, ...] = ()


def is_saved_work(content: bytes) -> bool:
    """Whether the bytes are a .bestfit file, even one that is truncated or was zipped again."""
    return content.startswith(b"PK") and _MANIFEST.encode() in content[:100] + content[-1000:]


def saved(source: Source, recipe: Recipe, as_read: Table) -> bytes:
    files = second_files(recipe.steps)
    _check_together(files)
    facts, joined = stored_table.facts_of(as_read), tuple(map(_facts_of, files))
    manifest = Manifest(FORMAT, __version__, source.name, source.is_typed, recipe, facts, joined)
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MANIFEST, to_json(manifest, indent=1))
        _write_table(archive, "", source.content, as_read)
        for number, each in enumerate(files, start=1):
            _write_table(archive, _JOINED.format(number), each.content, each.table)
    limits.check_bytes(file.tell())  # refuse to write a file that could not be opened again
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
        files = _joined_files(archive, manifest.joined)
    source.remember("read", reading, lambda: table)
    steps = tuple(
        step.with_second_file(files[step.second_file]) if step.second_file in files else step
        for step in manifest.recipe.steps
    )
    return source, replace(manifest.recipe, steps=steps)


def _write_table(archive: ZipFile, folder: str, content: bytes, table: Table) -> None:
    with ThreadPoolExecutor(1) as side:
        parts = side.submit(stored_table.as_parquet, table)
        archive.writestr(folder + _DATA, content)
        for name, part in zip((_CELLS, _REASONS), parts.result(), strict=True):
            archive.writestr(folder + name, part, ZIP_STORED)  # Parquet is compressed already


def _facts_of(file: SecondFile) -> JoinedFile:
    reading = file.reading if isinstance(file.reading, ReadingChoices) else None
    steps: Any = file.steps
    return JoinedFile(file.mark, reading, steps, stored_table.facts_of(file.table))


def _joined_files(archive: ZipFile, listed: tuple[JoinedFile, ...]) -> dict[object, SecondFile]:
    files: list[SecondFile] = []
    for number, each in enumerate(listed, start=1):
        content, *parts = (
            _member(archive, _JOINED.format(number) + name, limits.MAX_BYTES)
            for name in (_DATA, _CELLS, _REASONS)
        )
        mark, table = each.mark, stored_table.table_of(each.mark.name, each.table, *parts)
        files.append(SecondFile(mark.name, mark.digest, table, content, each.reading, each.steps))
        _check_together(files)
    return {file.mark: file for file in files}


def _check_together(files: list[SecondFile]) -> None:
    """Raises if the joined files together exceed the limits on their number or size."""
    if len(files) > _MOST_JOINED or sum(file.size for file in files) > _MOST_JOINED_BYTES:
        raise DataError(
            f"Saved work can hold {_MOST_JOINED} joined files, of "
            f"{_MOST_JOINED_BYTES // limits.MEGABYTE} MB in all with their tables."
        )


def _manifest(text: bytes) -> Manifest:
    data = from_json(text)
    if data["format"] > FORMAT:
        raise DataError(
            f"This file was saved by a newer Bestfit, in format {data['format']:.0f}. This one "
            f"({__version__}) reads up to format {FORMAT}. Update Bestfit to open it."
        )
    return as_type(Manifest, data)


def _member(archive: ZipFile, name: str, most: int) -> bytes:
    """Reads a zip member of at most `most` bytes, and never more than the size that it declares."""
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
