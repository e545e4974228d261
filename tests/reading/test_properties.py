import csv
import io
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date, datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lr_core.errors import DataError
from lr_core.reading import read_table

WORDS = ["North", "São Paulo", "NA", 'the "big" one', "a, b", "x; y", "two\nlines", "東京"]
DATE_FORMATS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%Y/%m/%d"]
CENTS = st.integers(-(10**9), 10**9).filter(lambda cents: set(str(abs(cents))) - {"9", "0"})
ROWS = st.tuples(
    st.dates(date(1900, 1, 1), date(2099, 12, 31)),
    st.sampled_from(WORDS),
    st.none() | CENTS.map(lambda cents: cents / 100),
)


def written(amount, marks, currency, missing):
    if amount is None:
        return missing
    thousands, decimal = marks
    figure = f"{abs(amount):,.2f}".translate({ord(","): thousands, ord("."): decimal})
    return "-" * (amount < 0) + currency.format(figure)


@settings(max_examples=300)
@given(
    rows=st.lists(ROWS, min_size=1, max_size=40),
    order=st.permutations(range(3)),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    marks=st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), ("\u00a0", ",")]),
    currency=st.sampled_from(["{}", "${}", "{} €"]),
    missing=st.sampled_from(["", "n/a", "."]),
    date_format=st.sampled_from(DATE_FORMATS),
    titles=st.sampled_from([[], [["Sales report"], []], [["# exported"], ["Source", "ledger"]]]),
    footer=st.sampled_from([[], [[], ["Source: our own figures"]]]),
)
def test_a_table_written_in_any_dialect_is_read_back(
    rows,
    order,
    separator,
    quoting,
    line_end,
    encoding,
    marks,
    currency,
    missing,
    date_format,
    titles,
    footer,
):
    # One day above 12 and one amount leave a single right reading.
    rows = [*rows, (date(2024, 3, 25), "North", 1234.5)]
    cells = [
        (day.strftime(date_format), word, written(amount, marks, currency, missing))
        for day, word, amount in rows
    ]
    lines = [[row[at] for at in order] for row in [("Sold", "Place", "Amount"), *cells]]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=line_end)
    writer.writerows([*titles, *lines, *footer])

    table = read_table(text.getvalue().encode(encoding))

    days, words, amounts = zip(*rows, strict=True)
    assert table.column("Sold").tolist() == [datetime(d.year, d.month, d.day) for d in days]
    assert table.column("Place").tolist() == list(words)
    np.testing.assert_array_equal(table.column("Amount"), np.array(amounts, dtype=float))
    assert table.frame.index[0] == len(titles) + 2


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1), st.booleans())
def test_every_float_is_read_to_the_last_bit(values, has_unit):
    rows = "".join(f"a,{value!r}{' kg' * has_unit}\n" for value in values)
    assert read_table(f"k,v\n{rows}".encode(), missing=[]).frame["v"].tolist() == values


FRAGMENTS = [
    *',;\t| "\n\r#-.019()%$:/\0é',
    "Total",
    "2020",
    "NA",
    "Date",
    "1e400",
    "x,y\n",
    "1,2\n",
]


@settings(max_examples=600)
@given(
    st.binary(max_size=200)
    | st.lists(st.sampled_from(FRAGMENTS), max_size=60).map(lambda parts: "".join(parts).encode())
)
def test_any_bytes_give_a_sound_table_or_a_data_error(data):
    with suppress(DataError):
        table = read_table(data)
        frame = table.frame
        assert frame.size and frame.columns.is_unique and all(frame.columns)
        assert set(map(str, frame.dtypes)) <= {"float64", "datetime64[us]", "str"}
        assert not np.isinf(frame.select_dtypes("number").to_numpy()).any()
        assert frame.index.dtype == "int64"
        assert frame.index.append(table.left_out.index).is_unique


def test_threads_do_not_disturb_each_other():
    def total(number):
        rows = f"13/01/2024;{number},5 €\n" * 40_000
        return read_table(f"d;v\n{rows}".encode()).frame["v"].sum()

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(total, range(6))) == [(n + 0.5) * 40_000 for n in range(6)]


def test_progress_rises_to_one_in_the_calling_thread():
    calls = []

    def progress(share, words):
        calls.append((share, threading.get_ident()))

    read_table(b"x,y\n" + b"1,2\n" * 50_000, progress=progress)
    shares, threads = zip(*calls, strict=True)
    assert list(shares) == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert set(threads) == {threading.get_ident()}


@pytest.mark.parametrize(
    ("above", "row", "below", "encoding"),
    [
        (
            "Table 7\nPrices;;\n\nYear;Price;Flag\n;EUR;",
            "{year};{whole},25;p",
            "__\n© Office",
            "cp1252",
        ),
        ("# Station 4\n# monthly means\n# year  mean", "  {year}   {whole}.25", "", "ascii"),
        ('sep=,\n"Reach"\n"Date","Value"', '"{year}-01-01T01:00:00","{whole}.25"', "", "utf-16"),
        ("Year, Sales , Discount ", '{year}," ${whole:,}.25 ", $-   ', "", "utf-8-sig"),
        ('"Дата","Цена","Изм. %"', '"13.05.{year}","{whole},2500","-1,97%"', "", "utf-8-sig"),
        ("DATE,PRICE\n1989-12-25,.", "{year}-12-01,{whole}.25", "", "ascii"),
        ("Year\tRate\n1989\t: ", "{year}\t{whole}.25 ", '"---"\n"Source: a survey"', "utf-16"),
        (
            "数据库：年度数据\n时间：最近二十年\n年份,生产总值",
            "{year},{whole}.25",
            "数据来源：统计局",
            "gbk",
        ),
        ("", '{year},"£{whole:,}.25 "', "", "utf-8-sig"),
    ],
)
def test_a_download_with_several_quirks_holds_its_series(above, row, below, encoding):
    wholes = [900 + 37 * step + step**2 % 11 for step in range(20)]
    rows = [row.format(year=1990 + step, whole=whole) for step, whole in enumerate(wholes)]
    text = "\n".join([above, *rows, below]).strip("\n").replace("\n", "\r\n")
    table = read_table(text.encode(encoding))
    series = [each.dropna().tolist() for _, each in table.frame.select_dtypes("number").items()]
    assert [whole + 0.25 for whole in wholes] in series
    assert not table.questions
