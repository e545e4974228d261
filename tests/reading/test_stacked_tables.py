import io

import pytest
import xlsxwriter

from lr_core.errors import DataError
from lr_core.reading import read_table


def block(title, names, count):
    width = names.count(",")
    rows = [",".join(str(7 * n + at + 10) for at in range(width + 1)) for n in range(count)]
    return [*([title] if title else []), names, *rows, ""]


@pytest.mark.parametrize("count", [3, 1500])
@pytest.mark.parametrize("titles", [("Body", "Walks", "Sleep"), ("", "", "")])
@pytest.mark.parametrize("first", ["Day,Mass", "Day,Mass,Fat,Waist,Hips,Chest"])
def test_each_of_several_tables_can_be_opened(read, count, titles, first):
    headers = first, "Day,Steps,Floors,Minutes", "Night,Hours"
    blocks = [block(*its) for its in zip(titles, headers, (count, 30, 4), strict=True)]
    lines = [line for its in blocks for line in its]
    listed = tuple(zip((lines.index(names) + 1 for names in headers), titles, strict=True))
    assert read(*lines).layout.header_row == listed[0][0]
    for (row, _), names, length in zip(listed, headers, (count, 30, 4), strict=True):
        table = read(*lines, header_row=row)
        assert table.layout.tables == listed
        assert list(table.frame) == names.split(",")
        assert table.frame.index.tolist() == list(range(row + 1, row + 1 + length))
        assert table.row_count == length


def test_tables_under_comments_take_their_titles_from_them(read, contents):
    first = ["# -----", "# Users by channel", "Channel,Users", "Direct,5", "Search,9", "Mail,2"]
    table = read(*first, "", "# Users by land", "Land,Users,New", "Chad,4,1", "Peru,12,3")
    assert contents(table) == {"Channel": ["Direct", "Search", "Mail"], "Users": [5, 9, 2]}
    assert table.layout.tables == ((3, "Users by channel"), (9, "Users by land"))


def test_a_row_without_a_value_after_a_gap_starts_no_table(read):
    table = read("Runner,Score", "Al,5", "Cy,7", "", "Bob,abs", "Di,8", "Ed,4")
    assert (len(table.frame), table.layout.tables) == (5, ())


def test_a_header_row_beyond_the_file_is_refused(read):
    with pytest.raises(DataError, match="Row 90 is empty"):
        read(*block("", "Day,Mass", 3), header_row=90)


@pytest.mark.parametrize("corner", ["", "<>", "Well"])
def test_a_header_that_counts_is_no_data_row(read, corner):
    header = ",".join([corner, *map(str, range(1, 13))])
    plate = [header, *(",".join([row, *(f"0.{n}5" for n in range(12))]) for row in "ABCDEFGH")]
    table = read("Wavelength,450", "", "Plate 1", *plate, "", "Plate 2", *plate)
    assert table.frame.shape == (8, 13)
    assert table.layout.tables == ((4, "Plate 1"), (15, "Plate 2"))


def test_a_first_row_that_counts_is_data_under_a_header(read):
    assert len(read("Who,a,b,c,d,e", "", "Al,1,2,3,4,5", "Bo,4,4,2,1,5").frame) == 2


def test_a_table_without_rows_ends_the_one_above_it(read):
    lines = [*block("Body", "Day,Mass", 3), *block("Walks", "Day,Steps,Floors", 4)]
    table = read(*lines, "Sleep", "Start,End,Minutes", "", "Food log", header_row=8)
    assert (table.row_count, len(table.layout.tables)) == (4, 2)


def test_tables_of_one_width_are_told_apart_by_their_names(read):
    assert read(*block("", "x,y", 3), *block("", "t,u", 3)).layout.tables == ((1, ""), (6, ""))


def test_a_sheet_holds_several_tables_too():
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        sheet = book.add_worksheet()
        for at, line in enumerate([*block("Body", "Day,Mass", 3), *block("", "Day,Up,Down", 4)]):
            sheet.write_row(at, 0, line.split(","))
    assert read_table(saved.getvalue()).frame.index.tolist() == [3, 4, 5]
    assert read_table(saved.getvalue(), header_row=7).frame["Up"].tolist() == [11, 18, 25, 32]


@pytest.mark.parametrize("title", ["", "Walks"])
@pytest.mark.parametrize(("has_header", "has_gap"), [(True, False), (False, True), (False, False)])
def test_a_small_first_table_is_not_skipped_as_titles(read, has_header, has_gap, title):
    first = block("", "Day,Mass", 4)[not has_header : None if has_gap else -1]
    lines = [*first, *block(title, "Day,Steps,Floors", 30)]
    table = read(*lines)
    assert table.frame.iloc[:, 1].tolist() == [11, 18, 25, 32]
    assert read(*lines, header_row=table.layout.tables[1][0]).frame.shape == (30, 3)
