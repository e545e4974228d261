import gzip

import pytest

from lr_core.errors import DataError
from lr_core.reading import MAX_BYTES, read_table

CLEAN = b"x,y\n1,2\n2,4\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b",,\n,,\n", "empty"),
        (b"x,y\n", "no rows"),
        (b'{"x": [1, 2], "y": [3, 4]}', "JSON"),
        (b'[\n {"x": 1},\n {"x": 2}\n]', "JSON"),
        ('{"x": 1}'.encode("utf-16"), "JSON"),
        (b"<!DOCTYPE html><table><tr><td>1</td></tr></table>", "HTML"),
        (b'<?xml version="1.0"?><a>1</a>', "XML"),
        (b"%PDF-1.7\n1 0 obj\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n" + bytes(20), "an image"),
        (gzip.compress(CLEAN, mtime=0), "compressed"),
        (bytes(range(256)) * 4, "binary"),
        (
            b"Dear Sam, I hope you are well.\nIt rained, as ever, for 3 days.\nYours\n",
            "running text",
        ),
        (b"The fox was born in 1999 in the wood.\nIt had 3 cubs and no more.\n", "running text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_table_is_refused_with_its_cause(data, cause):
    with pytest.raises(DataError, match=cause):
        read_table(data)


@pytest.mark.parametrize(
    "lines",
    [
        ["<DATE>,<CLOSE>", "20240105,2", "20240108,3"],
        ["[nm],[counts]", "400,2", "410,3"],
        ["Comment,Score", '"It was a fine day, and the sun shone on us",5', "It rained all day,2"],
        ["Name", "Al", "Bo"],
    ],
)
def test_tables_that_resemble_other_things_load(read, lines):
    assert len(read(*lines).frame) == 2


def test_too_large_a_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(DataError, match="500 MB"):
        read_table(tmp_path / "huge.csv")


@pytest.mark.parametrize(
    ("header", "row", "times", "cause"),
    [
        (b"x\n", b"1\n", 10_000_001, "more rows than"),
        (b"x,y\n", b'"1",2\n', 12_000_000, "more rows than"),
        (b"", b"1," * 16_384 + b"1\n", 2, "16,385 columns"),
        (b"x," * 9999 + b"x\n", b"1\n", 100_000, "cells"),
        (b"", b"1,", 3_000_000, "longer than the limit"),
    ],
    ids=["rows", "quoted rows", "columns", "cells", "line"],
)
def test_a_table_past_a_limit_is_refused(header, row, times, cause):
    with pytest.raises(DataError, match=cause):
        read_table(header + row * times)


def test_a_table_at_the_limit_of_columns_loads():
    assert read_table((b"1," * 16_383 + b"1\n") * 2).frame.shape == (2, 16_384)


@pytest.mark.parametrize(
    "options",
    [
        {"header_row": -1},
        {"header_row": "1"},
        {"header_row": 99},
        {"separator": ""},
        {"separator": "ab"},
        {"encoding": "klingon"},
        {"encoding": "zip"},
        {"decimal": ";"},
        {"decimal": {"z": ","}},
        {"date_order": "dym"},
        {"types": {"x": "float"}},
        {"missing": "-999"},
        {"turn": "yes"},
        {"sheet": "Data"},
    ],
    ids=str,
)
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises(DataError, match=next(iter(options)).replace("_", ".")):
        read_table(CLEAN, **options)


def test_a_path_that_cannot_be_read_is_refused(tmp_path):
    for source in (tmp_path / "absent.csv", tmp_path, "x,y\n1,2\0", None):
        with pytest.raises(DataError, match="path"):
            read_table(source)


def test_a_table_takes_its_name_from_the_file(tmp_path):
    (tmp_path / "marks.csv").write_bytes(CLEAN)
    assert read_table(str(tmp_path / "marks.csv")).name == "marks.csv"
    assert read_table(CLEAN, name="pasted").name == "pasted"
