import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from lr_core.errors import DataError
from lr_core.reading import limits, read_table

DATA = [["x", "y"], [1, 2.5], [2, 4], [3, 6.5]]
PLAIN = {"x": [1, 2, 3], "y": [2.5, 4, 6.5]}


def xlsx(hidden=(), cells=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    for address, value in (cells or {}).items():
        sheet[address] = value
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods(rows_after=""):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{value}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in DATA)
    sheet = f'<table:table table:name="Data">{rows}{rows_after}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{sheet}</office:spreadsheet>",
        }
    )


def far_rows(last_cell):
    return (
        '<table:table-row table:number-rows-repeated="1000000">'
        f'<table:table-cell table:number-columns-repeated="16000"/>{last_cell}</table:table-row>'
    )


def test_a_workbook_is_told_by_its_content(tmp_path, contents):
    path = tmp_path / "misnamed.csv"
    path.write_bytes(xlsx(Data=DATA))
    assert contents(read_table(path)) == contents(read_table(ods())) == PLAIN


def test_the_sheet_with_the_data_is_opened_and_the_others_offered(contents):
    about = [["About this file"], ["Version", 2]]
    book = xlsx(
        hidden=["Old"], Empty=[], About=about, Old=DATA * 9, Data=DATA, More=DATA + DATA[1:2]
    )
    table = read_table(book)
    assert contents(table) == PLAIN
    assert (table.layout.sheet, table.layout.sheets) == ("Data", ("Empty", "About", "Data", "More"))
    assert len(read_table(book, sheet="More").frame) == 4


def test_an_unknown_or_empty_sheet_is_refused():
    book = xlsx(Empty=[], Data=DATA)
    with pytest.raises(DataError, match=r"no sheet called “Dta”.*“Data”"):
        read_table(book, sheet="Dta")
    with pytest.raises(DataError, match="empty"):
        read_table(book, sheet="Empty")


def test_a_table_away_from_the_corner_keeps_its_row_numbers(contents):
    rows = [[], [None, "Report"], [], *([None, *row] for row in DATA), [None, "Total", 13]]
    table = read_table(xlsx(Data=rows))
    assert contents(table) == PLAIN
    assert table.frame.index.tolist() == [5, 6, 7]
    assert table.left_out.index.tolist() == [8]


def test_cells_keep_their_exact_values(contents):
    when = [datetime(2024, 2, 1), datetime(2024, 2, 3, 14, 5, 9), datetime(2024, 2, 4)]
    columns = {
        "when": when,
        "thousandths": [1.234, 2.345, 3.456],
        "extremes": [1 / 3, 1e-300, 1.234567890123456e22],
        "long": [202401051200, 5, 7],
        "typed": ["1,5", "2,5", "3"],
        "flag": [True, False, True],
        "code": ["00501", "02134", "10001"],
    }
    table = read_table(xlsx(Data=[list(columns), *zip(*columns.values(), strict=True)]))
    assert contents(table) == columns | {"typed": [1.5, 2.5, 3], "flag": ["TRUE", "FALSE", "TRUE"]}


def test_an_error_cell_is_listed():
    table = read_table(xlsx(Data=[*DATA, [4, "#DIV/0!"]]))
    assert table.unread["y"].to_dict() == {5: "is a spreadsheet error (“#DIV/0!”)"}


@pytest.mark.parametrize("strays", [["Z1048576"], ["XFD1048576"], ["XFD1", "C900000"]])
def test_a_table_is_read_despite_far_cells(strays):
    rows = [["x", "y"], *([x, x * x] for x in range(40))]
    frame = read_table(xlsx(Data=rows, cells=dict.fromkeys(strays, "end"))).frame
    assert frame.loc[2:41, ["x", "y"]].to_numpy().tolist() == rows[1:]


def test_rows_after_a_long_gap_keep_their_numbers():
    frame = read_table(xlsx(Data=DATA, cells={"A900000": 4, "B900000": 9})).frame
    assert frame["y"].to_dict() == {2: 2.5, 3: 4, 4: 6.5, 900_000: 9}


def test_a_sheet_of_scattered_cells_is_refused():
    diagonal = {f"{openpyxl.utils.get_column_letter(at)}{at}": 1 for at in range(1, 4000)}
    with pytest.raises(DataError, match="may be blank"):
        read_table(xlsx(Data=[], cells=diagonal))


@pytest.mark.parametrize(
    "cell",
    [
        f"<table:table-cell><text:p>{'a' * 5000}</text:p></table:table-cell>",
        '<table:table-cell table:number-columns-repeated="25" office:value="1"/>',
        '<table:table-cell><text:p><text:s text:c="9000000000"/></text:p></table:table-cell>',
    ],
    ids=["text", "numbers", "spaces"],
)
def test_repeats_in_an_ods_file_count_against_the_limit(cell):
    with pytest.raises(DataError, match="repeated cells"):
        read_table(ods(far_rows(cell)))


def test_far_blanks_and_other_sheets_do_not_count_against_the_extent(contents):
    assert contents(read_table(ods(far_rows("")))) == PLAIN
    book = xlsx(Data=DATA, Far=[], cells={"XFD1048576": 1})
    assert contents(read_table(book, sheet="Data")) == PLAIN


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(DataError, match="unpacks to more than"):
        read_table(xlsx(Data=DATA))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"data.csv": "x,y\n1,2\n"}), "a zip archive"),
        (zipped({"word/document.xml": "<a/>"}), "a text document"),
        (zipped({"xl/workbook.xml": "not xml"}), "damaged"),
        (xlsx(Data=DATA)[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (xlsx(Empty=[]), "empty"),
    ],
    ids=["zip", "docx", "bad xml", "cut short", "old office", "empty"],
)
def test_other_containers_are_refused_with_their_cause(data, cause):
    with pytest.raises(DataError, match=cause):
        read_table(data)


@pytest.mark.parametrize(
    ("style", "last", "values", "unit"),
    [
        ("0%", 0.55, [45, 7.125, 55], "%"),
        ("0.0%;[Red]-0.0%", "55%", [45, 7.125, 55], "%"),
        ('0.00"%"', 0.55, [0.45, 0.07125, 0.55], None),
        ("0.00", 0.55, [0.45, 0.07125, 0.55], None),
    ],
)
def test_cells_formatted_as_percentages_are_read_as_shown(contents, style, last, values, unit):
    book = openpyxl.load_workbook(
        io.BytesIO(xlsx(Data=[["x", "y"], [1, 0.45], [2, 0.07125], [3, last]]))
    )
    for cell in book.active["B"]:
        cell.number_format = style
    book.save(file := io.BytesIO())
    table = read_table(file.getvalue())
    assert contents(table) == {"x": [1, 2, 3], "y": values}
    assert table.units.get("y") == unit


def test_a_lone_percentage_in_an_ods_file_keeps_the_scale_of_its_column(contents):
    cell = 'table:number-columns-repeated="2" office:value-type="percentage" office:value="0.07"'
    table = read_table(ods(f"<table:table-row><table:table-cell {cell}/></table:table-row>"))
    assert contents(table) == {"x": [1, 2, 3, 0.07], "y": [2.5, 4, 6.5, 0.07]}


def test_a_stray_cell_far_to_the_right_adds_one_column():
    rows = [["x", "y"], *([x, 2 * x] for x in range(1000))]
    assert list(read_table(xlsx(Data=rows, cells={"XFD1": "end"})).frame) == ["x", "y", "end"]


def without_addresses(*rows):
    with zipfile.ZipFile(io.BytesIO(xlsx(Data=DATA))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = f"<worksheet><sheetData>{''.join(rows)}</sheetData></worksheet>"
    return zipped(parts | {"xl/worksheets/sheet1.xml": sheet})


def test_cells_without_addresses_are_read_and_count_towards_the_extent():
    cell = "<c><v>7</v></c>"
    assert read_table(without_addresses(f"<row>{cell * 2}</row>" * 3)).frame.shape == (3, 2)
    with pytest.raises(DataError, match="3,001 rows and 4,000 columns"):
        read_table(without_addresses(f"<row>{cell * 4000}</row>", f"<row>{cell}</row>" * 3000))
    with pytest.raises(DataError, match="1,000,000 rows and 26 columns"):
        read_table(without_addresses(f'<row r="1000000">{cell * 26}</row>'))
