import pytest

from lr_core.errors import DataError
from lr_core.reading import ENCODINGS, read_table

PLAIN = {"x": [1, 2, 3], "y": [2.5, 4, 6.5]}


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2.5\n2,4\n3,6.5",
        "x;y\r\n1;2,5\r\n2;4\r\n3;6,5\r\n",
        "x\ty\r1\t2.5\r2\t4\r3\t6.5\r",
        "x|y\n1|2.5\n2|4\n3|6.5\n",
        "x y\n1 2.5\n2 4\n3 6.5\n",
        "  x     y\n  1   2,5\n  2     4\n  3   6,5\n",
        "x, y\n1, 2.5\n2, 4\n3, 6.5\n",
        'x, y\n1, "2.5"\n2, "4"\n3, "6.5"\n',
        '"x","y"\n"1","2,5"\n"2","4"\n"3","6,5"\n',
        '"x,y"\n"1,2.5"\n"2,4"\n"3,6.5"\n',
        "sep=:\nx:y\n1:2.5\n2:4\n3:6.5\n",
        "x,y,\n1,2.5,\n2,4,\n3,6.5,\n,,\n,,\n",
        "| x | y |\n|---|---|\n| 1 | 2.5 |\n| 2 | 4 |\n| 3 | 6.5 |\n",
        "```csv\nx,y\n1,2.5\n2,4\n3,6.5\n```\n",
        "Sales, by region, 2024\nx;y\n1;2,5\n2;4\n3;6,5\n",
    ],
)
def test_every_dialect_gives_the_same_table(text, contents):
    assert contents(read_table(text.encode())) == PLAIN


def test_a_clean_file_has_no_notes(read):
    table = read("x,y", "1,2.5", "2,4")
    assert table.notes == ()
    assert (table.layout.separator, table.layout.encoding) == (",", "utf-8")


def test_a_semicolon_inside_text_is_no_separator(read, contents):
    assert contents(read("a;b,1", "c;d,2", "e;f,4"))["Column 1"] == ["a;b", "c;d", "e;f"]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8", "Größe"),
        ("utf-8-sig", "Größe"),
        ("utf-16", "Größe"),
        ("utf-16-le", "Size"),
        ("cp1252", "Größe der Fläche"),
        ("cp1251", "Средняя цена товара"),
        ("cp932", "東京の平均気温です"),
        ("gb18030", "地区生产总值数据"),
    ],
)
def test_the_encoding_is_detected(encoding, name):
    table = read_table(f"x,{name}\n1,2\n3,4\n".encode(encoding))
    assert list(table.frame) == ["x", name]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_on_the_last_row_of_a_long_file_is_read(encoding):
    text = "town,x\n" + "Bern,1\n" * 60_000 + "Zürich Höngg,2\n"
    assert read_table(text.encode(encoding)).frame["town"].iloc[-1] == "Zürich Höngg"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_offered_encoding_can_be_chosen(encoding, contents):
    table = read_table("x,y\n1,2\n".encode(encoding), encoding=encoding)
    assert contents(table) == {"x": [1], "y": [2]}


def test_a_wrong_choice_of_encoding_is_refused():
    with pytest.raises(DataError, match="not valid utf-8"):
        read_table("x,é\n1,2\n".encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize(
    ("lines", "values"),
    [
        (["5"], [5]),
        (["10.1", "9.9"], [10.1, 9.9]),
        (["12,5", "12,7", "13,1"], [12.5, 12.7, 13.1]),
        (["1,5", "2", "30,75"], [1.5, 2, 30.75]),
        (["1,5", "20,05"], [1.5, 20.05]),
        (["Reading", "1,5", "2,25"], [1.5, 2.25]),
        (["Weight, kg", "1,5", "2,25"], [1.5, 2.25]),
        (["Cost", "1 234", "980"], [1234, 980]),
        (["Cost", "1,234.5", "2,000.25"], [1234.5, 2000.25]),
        (["5 kg", "7 kg"], [5, 7]),
    ],
)
def test_a_single_column_stays_whole(read, contents, lines, values):
    assert list(contents(read(*lines)).values()) == [values]


def test_pairs_of_whole_numbers_are_two_columns_unless_told(read, contents):
    lines = ("1,5", "2,25", "3,75")
    assert read(*lines).frame.shape == (3, 2)
    assert "two numbers" in read(*lines).notes[0]
    assert contents(read(*lines, decimal=",")) == {"Column 1": [1.5, 2.25, 3.75]}
    assert contents(read(*lines, separator="\t")) == {"Column 1": [1.5, 2.25, 3.75]}


def test_aligned_columns_keep_phrases_and_gaps_in_place(read, contents):
    table = read(
        "City        Pop (m)   Area",
        "New York        8.3    783",
        "Los Angeles     3.9   1302",
        "Chicago                606",
        "Houston         2.3   1651",
    )
    assert contents(table) == {
        "City": ["New York", "Los Angeles", "Chicago", "Houston"],
        "Pop (m)": [8.3, 3.9, None, 2.3],
        "Area": [783, 1302, 606, 1651],
    }


def test_single_spaces_leave_surplus_words_in_the_label(read, contents):
    table = read("City Pop Area", "New York 8.3 783", "Chicago 2.7 606", "Houston 2.3 1651")
    assert contents(table)["City"] == ["New York", "Chicago", "Houston"]


def test_a_date_keeps_its_time_between_spaces_unless_the_time_has_a_name(read):
    rows = ("2024-01-05 10:00 3.5", "2024-01-05 11:00 3.7")
    assert read("When Temp", *rows).frame["When"].dt.hour.tolist() == [10, 11]
    assert read("Date Time Temp", *rows).frame["Temp"].tolist() == [3.5, 3.7]


def test_row_numbers_are_the_spreadsheets(read):
    table = read("sep=,", "Title", "", "x,note", '1,"two\nlines"', "", "2,b", "   ", "3", "4,d")
    assert table.frame.index.tolist() == [4, 6, 8, 9]
    assert table.frame["x"].tolist() == [1, 2, 3, 4]
    assert table.row_count == 4


def test_row_numbers_hold_across_a_long_file_with_ragged_rows():
    lines = ["x,y,note", *(f'{row},1,"a\nb"' for row in range(2, 400_000))]
    lines[350_000], lines[360_000] = "350001,1", ""
    frame = read_table("\n".join(lines).encode()).frame
    assert len(frame) == 399_997
    assert (frame["x"] == frame.index).all()


def test_a_row_split_by_a_bare_thousands_comma_is_listed_not_misread(read, contents):
    table = read("Month,Sales", "Jan,980", "Feb,1,234", "Mar,700")
    assert contents(table)["Sales"] == [980, 700]
    assert table.left_out.to_dict() == {3: "The row has more cells than the table has columns"}


def test_mostly_overlong_rows_are_refused(read):
    with pytest.raises(DataError, match="more cells than the header"):
        read("Month,Sales", "Jan,980", "Feb,1,234", "Mar,2,700")


def test_a_remark_beyond_the_header_is_a_column(read, contents):
    assert contents(read("x,y", "1,2", "2,3,check", "3,4"))["Column 3"] == [None, "check", None]


@pytest.mark.parametrize("rows_before", [0, 3000])
def test_a_quote_that_is_never_closed_is_refused(read, rows_before):
    with pytest.raises(DataError, match=f"Row {rows_before + 2:,} opens a quotation mark"):
        read("name,x", *["Al,1"] * rows_before, '"Bo,2', "Cy,3", "Di,4")


def test_inch_marks_and_addresses_are_no_open_quotes(read, contents):
    table = read("item,x", '5" pipe,1', '"1 High St\nLeeds",2', "tap,3")
    assert contents(table)["item"] == ['5" pipe', "1 High St\nLeeds", "tap"]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", "Größe"),
        ("cp1252", "£"),
        ("cp1252", "µg at 20 °C"),
        ("cp1251", "Цена"),
        ("cp932", "気温"),
    ],
)
def test_one_word_among_many_figures_tells_the_encoding(encoding, name):
    data = (f"x;{name}\n" + "1;2,5\n" * 3000).encode(encoding)
    assert list(read_table(data).frame) == ["x", name]


@pytest.mark.parametrize("separator", [",", "  "])
def test_a_figure_and_a_word_are_two_columns_not_a_measure(read, contents, separator):
    table = read(*(separator.join(row) for row in [("1", "Yes"), ("25", "No"), ("3", "No")]))
    assert contents(table) == {"Column 1": [1, 25, 3], "Column 2": ["Yes", "No", "No"]}


def test_aligned_headers_and_labels_may_hold_figures(read, contents):
    table = read(
        "Site        2019 sales",
        "San Jose 2          46",
        "                     7",
        "Bern                12",
    )
    assert contents(table) == {"Site": ["San Jose 2", None, "Bern"], "2019 sales": [46, 7, 12]}


@pytest.mark.parametrize(
    "lines",
    [
        ["Year,Sales", "2020,1,200", "2021,1,350", "2022,2,100"],
        ["Shop,Sales", "Bern,$1,200.50", "Basel,$12,050.00"],
        ["Year,Sales,Staff", "2020,1,200,000,5", "2021,1,350,000,7"],
    ],
)
def test_bare_thousands_commas_in_every_row_are_refused(read, lines):
    with pytest.raises(DataError, match="seems to mark thousands"):
        read(*lines)


@pytest.mark.parametrize(
    "lines", [["Year,Sales", "2020,1,200", "2021,1,35"], ["Year;Sales", "2020;1;200", "2021;1;350"]]
)
def test_a_short_header_alone_is_no_sign_of_thousands_commas(read, lines):
    assert read(*lines).frame["Sales"].tolist() == [1, 1]


@pytest.mark.parametrize(
    ("encoding", "name", "chosen"),
    [
        ("cp874", "กรุงเทพมหานคร", None),
        ("cp1257", "Panevėžys", "cp1257"),
        ("mac-roman", "Orléans", "mac-roman"),
    ],
)
def test_thai_baltic_and_mac_roman_are_offered(encoding, name, chosen):
    assert encoding in ENCODINGS
    assert list(read_table(f"x,{name}\n1,2\n".encode(encoding), encoding=chosen).frame)[1] == name


@pytest.mark.parametrize("footer", ["Source: us", '"Source: us, them"\n\nEnd of report\n'])
def test_a_ragged_footer_leaves_the_rows_whole(footer, contents):
    table = read_table(f'x,note\n1,a\n2\n3,"b\nc"\n{footer}'.encode())
    assert contents(table) == {"x": [1, 2, 3], "note": ["a", None, "b\nc"]}
