"""Each kind of workbook gives the same table from the same cells."""

import io
import zipfile
from datetime import datetime
from xml.sax.saxutils import quoteattr

import pytest
import xlsxwriter
import xlwt

from lr_core.errors import DataError
from lr_core.reading import read_table
from lr_core.reading.files.workbook import open_sheet

PERCENT, DATE, CLOCK, DURATION = "0%", "yyyy-mm-dd", "hh:mm:ss", "[h]:mm:ss"


def cells_of(column):
    """A header and cells, each a value or a value and its format, beside a count of the rows."""
    for row, cell in enumerate(column):
        yield row, 0, row or "n", "General"
        if cell is not None:
            yield row, 1, *(cell if isinstance(cell, tuple) else (cell, "General"))


def xlsx(column, merged=(), is_1904=False, stored=""):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"date_1904": is_1904}) as book:
        sheet = book.add_worksheet()
        for first, last in merged:
            sheet.merge_range(first, 1, last, 1, "")
        for row, at, value, style in cells_of(column):
            if str(value).startswith("="):
                sheet.write_formula(row, at, value, value=stored)
            else:
                sheet.write(row, at, value, book.add_format({"num_format": style}))
    return file.getvalue()


def xls(column, merged=(), is_1904=False):
    book = xlwt.Workbook()
    book.dates_1904 = is_1904
    sheet = book.add_sheet("Data", cell_overwrite_ok=True)
    for first, last in merged:
        sheet.merge(first, last, 1, 1)
    styles = {}
    for row, at, value, style in cells_of(column):
        sheet.write(row, at, value, styles.setdefault(style, xlwt.easyxf(num_format_str=style)))
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(column, merged=(), is_1904=False):
    def attributes(value, style):
        if isinstance(value, str):
            name = "table:formula" if value[0] == "=" else "office:string-value"
            return f"{name}={quoteattr(value)}"
        if style == DATE:
            return f'office:date-value="{value:%Y-%m-%d}"'
        if style in (CLOCK, DURATION):
            hours, seconds = divmod(round(value * 86400, 3), 3600)
            return f'office:time-value="PT{hours:02.0f}H{seconds // 60:02.0f}M{seconds % 60:g}S"'
        kind = "percentage" if style == PERCENT else "float"
        return f'office:value-type="{kind}" office:value="{value}"'

    rows = [""] * len(column)
    spans = {(first, 1): last - first + 1 for first, last in merged}
    for row, at, *cell in cells_of(column):
        span = f'table:number-rows-spanned="{spans.get((row, at), 1)}"'
        rows[row] += f"<table:table-cell {attributes(*cell)} {span}/>"
    zero = '<table:null-date table:date-value="1904-01-01"/>' * is_1904
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f'<a>{zero}<table:table table:name="A">{body}</table:table></a>'
        )
    return file.getvalue()


each_kind = pytest.mark.parametrize("save", [xlsx, xls, ods])


@each_kind
def test_merged_cells_fill_their_rows(save, contents):
    column = ["Site", "North", None, None, "East", None, "South", None]
    table = read_table(save(column, merged=[(1, 3), (6, 7)]))
    assert contents(table)["Site"] == ["North"] * 3 + ["East", None] + ["South"] * 2
    assert any("merged cell in “Site”" in note for note in table.notes)


@each_kind
def test_a_merge_past_the_table_adds_no_rows(save, contents):
    table = read_table(save(["Site", "North", "South", None], merged=[(2, 9000)]))
    assert contents(table)["Site"] == ["North", "South", "South"]


@each_kind
@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        ([(0.45, PERCENT), (0.07, PERCENT)], [45, 7], "%"),
        ([(0.9, PERCENT), (1.1, PERCENT), 1.25], [90, 110, 125], "%"),
        ([(0.5, PERCENT), 0.25, 0.75], [0.5, 0.25, 0.75], None),
        ([(0.5, PERCENT), (0.25, PERCENT), 4000], [0.5, 0.25, 4000], None),
    ],
)
def test_a_column_has_one_scale(save, contents, cells, values, unit):
    table = read_table(save(["y", *cells]))
    assert (contents(table)["y"], table.units.get("y")) == (values, unit)


@each_kind
@pytest.mark.parametrize(("is_1904", "number"), [(False, 45362), (True, 43900)])
def test_day_numbers_follow_the_date_system(save, contents, is_1904, number):
    days = [datetime(2024, 3, day) for day in (10, 11, 12)]
    book = save(["When", (days[0], DATE), number, (days[2], DATE)], is_1904=is_1904)
    assert contents(read_table(book))["When"] == days
    assert open_sheet(book, None)[0].body(1, 2).day_zero + number == days[1].date()


@each_kind
def test_a_number_far_from_the_dates_is_no_date(save):
    book = save(["When", (datetime(2024, 3, 10), DATE), 2024, (datetime(2024, 3, 12), DATE)])
    assert open_sheet(book, None)[0].body(1, 2).table["1"][1].as_py() == "2024"


@each_kind
def test_times_and_durations_come_out_alike(save):
    book = save(["Time", (0.375, CLOCK), (25 / 24, DURATION), (1.5 / 86400, CLOCK), 0.5])
    texts = open_sheet(book, None)[0].body(1, 2).table["1"].to_pylist()
    assert texts == ["9:00:00", "25:00:00", "0:00:01.500", "12:00:00"]


@pytest.mark.parametrize("save", [xlsx, ods, lambda column: xlsx(column, stored=0)])
def test_formulas_with_no_value_are_named(save):
    table = read_table(save(["Double", "=2*A2", "=2*A3"]))
    assert table.frame["Double"].isna().all()
    assert any("Formulas in “Double”" in note and "save it once" in note for note in table.notes)


def test_formulas_with_values_are_read(contents):
    table = read_table(xlsx(["Two", "=1+1", "=4/2"], stored=2))
    assert (contents(table)["Two"], table.notes) == ([2, 2], ())


def test_a_sheet_of_nothing_but_such_formulas_is_refused_with_the_cure():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        book.add_worksheet().write_column(0, 0, ["x", "=1+1", "=2+2"])
    with pytest.raises(DataError, match="save it once"):
        read_table(file.getvalue())


@pytest.mark.parametrize("save", [xlsx, xls])
def test_a_shared_text_counts_once_for_each_cell(save):
    with pytest.raises(DataError, match="repeated cells"):
        read_table(save(["Note", *["a" * 32_000] * 4000]))


@each_kind
def test_a_merged_text_counts_once_for_each_row(save):
    with pytest.raises(DataError, match="repeated cells"):
        read_table(save(["Note", "a" * 32_000, *[None] * 4000], merged=[(1, 4001)]))
