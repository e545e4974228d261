import io

import pytest
import xlsxwriter

from lr_core.reading import read_table

BODY = ("1,2.5", "2,4", "3,6.5")
PLAIN = {"Dose": [1, 2, 3], "Growth": [2.5, 4, 6.5]}


@pytest.mark.parametrize(
    "above",
    [
        ["Trial report"],
        ["Trial report,", ","],
        ["# exported 2024-01-05", "# by hand, mostly"],
        ["Operator,Kim", "Gain,5", "Offset,3", ""],
        ["Gain,5", "Offset,3"],
        ["From,2020-01-01,To,2021-01-01"],
        ["2024"],
        [f"# line {number}" for number in range(400)],
        [f"Setting {letter},{number}" for number, letter in enumerate("abcdefghij" * 4)],
    ],
)
def test_rows_above_the_header_are_skipped(read, contents, above):
    table = read(*above, "Dose,Growth", *BODY)
    assert contents(table) == PLAIN
    assert table.layout.header_row == len(above) + 1
    assert table.frame.index[0] == len(above) + 2


@pytest.mark.parametrize(
    "below",
    [
        ["Source: the laboratory"],
        ["", "Notes", "Doses are nominal, not measured"],
        ["", '1,"The first dose was given a day later than planned."'],
        ["-----", "Printed 5 May"],
        ["# end"],
        [f"Footnote line {number} of many" for number in range(70)],
    ],
)
def test_notes_under_the_table_are_skipped(read, contents, below):
    table = read("Dose,Growth", *BODY, *below)
    assert contents(table) == PLAIN
    assert table.row_count == 3
    assert "notes under the table" in table.notes[0]


@pytest.mark.parametrize("spoilt", ["", "abs", "n/a", "x", "about 5"])
@pytest.mark.parametrize("place", [0, 1, 4])
def test_a_row_without_a_value_is_still_data(read, contents, spoilt, place):
    rows = ["Al,5", "Cy,7", "Di,8", "Ed,4"]
    rows.insert(place, f"Bob,{spoilt}")
    table = read("Runner,Score", *rows)
    assert contents(table)["Runner"] == [row.split(",")[0] for row in rows]
    assert contents(table)["Score"][place] is None


def test_many_first_rows_without_values_are_still_data(read):
    table = read("Name,Town,Score", *["Al,Bern,"] * 100, "Bo,Basel,5", "Cy,Bern,7")
    assert list(table.frame) == ["Name", "Town", "Score"]
    assert len(table.frame) == 102


@pytest.mark.parametrize("units", ["mg,cm", "(mg),(cm)", "[mg],[cm]"])
def test_a_units_row_gives_the_units(read, contents, units):
    table = read("Dose,Growth", units, *BODY)
    assert contents(table) == PLAIN
    assert table.units == {"Dose": "mg", "Growth": "cm"}


def test_a_header_that_looks_like_units_is_a_header(read):
    assert list(read("t,V", *BODY).frame) == ["t", "V"]


def test_details_under_the_header_are_skipped(read, contents):
    details = ["Code,L52", "Unit,Index", "Decimals,1", "Release date,16-02-2022", "Notes,"]
    assert contents(read("Dose,Growth", *details, *BODY)) == PLAIN


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (
            [",Height,,Weight,", "Name,min,max,min,max"],
            "Height min/Height max/Weight min/Weight max",
        ),
        (
            ["Name,Height,,Weight,", ",min,max,min,max"],
            "Height min/Height max/Weight min/Weight max",
        ),
        (["Who,Size,,Other,", "Name,a,b,c,d"], "a/b/c/d"),
        (["Name,a,a,,a (2)"], "a/a (3)/Column 4/a (2)"),
        (['Name, a ,"b\nc",2019 sales,400'], "a/b c/2019 sales/400"),
        (["# Name,a,b,c,d"], "a/b/c/d"),
    ],
)
def test_every_column_gets_its_own_name(read, header, names):
    table = read(*header, "Al,1,2,3,4", "Bo,3,4,5,6", "Cy,5,7,7,9")
    assert list(table.frame) == ["Name", *names.split("/")]
    assert len(table.frame) == 3


def test_a_hash_can_be_a_name(read):
    assert list(read("#,# of rooms", "1,4", "2,3").frame) == ["#", "# of rooms"]


@pytest.mark.parametrize(
    "rows",
    [
        ["108,392.5", "19,46.2"],
        ["Al,5,6", "Bo,7,8"],
        ["Rent,1850,2000", "Food,300,350"],
        ["Blue team,5", "Red team,7"],
        ["1\t2", "3\t4"],
    ],
)
def test_a_file_without_a_header_keeps_its_first_row(read, rows):
    table = read(*rows)
    assert table.frame.index.tolist() == [1, 2]
    assert table.layout.header_row == 0


@pytest.mark.parametrize("header", ["Dose,1,2,5", ",0,1,2", "Sample,400,402,404"])
def test_figures_can_be_names(read, header):
    assert read(header, "0,1.5,2.5,3.5", "1,2.5,3.5,4.5").layout.header_row == 1


def test_unnamed_dates_and_years_are_called_so(read):
    assert list(read(",v", "2024-01-05,1", "2024-01-06,2").frame) == ["Date", "v"]
    assert list(read(",v", "2001,1", "2002,2", "2003,4").frame) == ["Year", "v"]
    assert list(read(",v", "1850,1", "2002,2", "1903,4").frame) == ["Column 1", "v"]


def test_a_short_header_starts_at_the_left(read, contents):
    table = read("Date,Mean", "2024-01,5.5,9", "2024-02,6.5,8")
    assert contents(table)["Mean"] == [5.5, 6.5]


def test_a_header_without_a_name_for_row_names_starts_at_the_second_column(read, contents):
    assert contents(read('"a" "b"', '"1" 2.5 3', '"2" 3.5 4'))["a"] == [2.5, 3.5]


def test_the_header_row_can_be_chosen(read, contents):
    lines = ("Dose,Growth", "Amount,Height", *BODY)
    assert contents(read(*lines, header_row=1)) == PLAIN
    assert list(read(*lines, header_row=2).frame) == ["Amount", "Height"]
    assert contents(read("5,6", *BODY, header_row=1)) == {"5": [1, 2, 3], "6": [2.5, 4, 6.5]}
    assert read("Dose,Growth", *BODY, header_row=0).frame.index.tolist() == [1, 2, 3, 4]


def test_repeated_headers_and_comments_among_the_data_are_listed(read, contents):
    table = read("Dose,Growth", BODY[0], "", "Dose,Growth", BODY[1], "# new batch", BODY[2])
    assert contents(table) == PLAIN
    assert table.left_out.to_dict() == {
        4: "The row repeats the header",
        6: "The row is a note, not data",
    }


def test_a_second_table_is_not_mixed_in(read, contents):
    table = read("Dose,Growth", *BODY, "", "Controls", "Time,Mass", "7,1", "8,2")
    assert contents(table) == PLAIN
    assert table.row_count == 3


def test_a_blank_row_does_not_end_the_table(read, contents):
    assert contents(read("Dose,Growth", BODY[0], "", "", *BODY[1:])) == PLAIN


def test_a_table_of_words_loads(read, contents):
    films = ["Up", "Jaws", "1917", "Her", "It", "Big", "Ran", "Elf"]
    assert contents(read("Title,Seen", *(f"{film},yes" for film in films)))["Title"] == films
    assert list(read(",Name,Town", "0,Al,Bern", "1,Bo,Basel").frame) == ["Column 1", "Name", "Town"]


@pytest.mark.parametrize(
    "years", ["2018,2019,2020", "2018年,2019年,2020年", "X2018,X2019,X2020", "2018 [a],2019,2020p"]
)
def test_years_across_the_top_are_turned(read, contents, years):
    table = read(f"Country,Code,{years}", "Chad,TCD,1,..,4", "Peru,PER,3,4,8")
    assert contents(table) == {"Year": [2018, 2019, 2020], "Chad": [1, None, 4], "Peru": [3, 4, 8]}
    assert table.frame.index.tolist() == [3, 4, 5]
    assert table.layout.turned
    assert "column numbers" in table.notes[0]


def test_turned_series_are_named_by_what_tells_them_apart(read):
    rows = ["Chad,TCD,GDP,1,2,3", "Chad,TCD,People,4,5,6", "Peru,PER,GDP,7,8,9"]
    table = read("Country,Code,Series,2020Q1,2020Q2,2020Q3", *rows)
    assert list(table.frame) == ["Period", "Chad, GDP", "Chad, People", "Peru, GDP"]
    assert table.frame["Period"].dt.month.tolist() == [1, 4, 7]


@pytest.mark.parametrize(
    "header",
    ["Name,Age,2019,2020", "Name,Jan,Feb,Mar", "Sample,1600,1900,2000", "Name,2019,2001,2020"],
)
def test_other_tables_stay_as_they_are(read, header):
    table = read(header, "a,1,2,4", "b,3,4,8")
    assert list(table.frame) == header.split(",")


def test_turning_can_be_forced_or_forbidden(read, contents):
    assert contents(read("x,1,2", "y,5,7", turn=True)) == {"x": [1, 2], "y": [5, 7]}
    assert read("Land,2018,2019,2020", "a,1,2,4", turn=False).frame.shape == (1, 4)


def test_columns_of_flags_between_the_years_are_listed(read, contents):
    rows = ["GEO,,,,,,", "Belgium,5.4,b,5.6,,6.3,", "Spain,14.1,d,15.5,d,:,", "", ":,not available"]
    table = read("TIME,2019,,2020,,2021,", *rows)
    assert contents(table)["Spain"] == [14.1, 15.5, None]
    assert table.left_out.index.tolist() == [3, 5]


def test_a_lone_year_over_labelled_rows_is_a_header(read, contents):
    assert contents(read(",2020", "Staff,247", "Guests,30"))["2020"] == [247, 30]


def test_details_under_a_lone_name_are_no_header(read):
    details = [",Price in London,", "unit,USD,", "unit multiplier,one,", "last update,today,"]
    table = read(",Gold,Flags", *details, "2001,5,", "2002,7,", "2003,8,")
    assert list(table.frame) == ["Year", "Gold", "Flags"]


def test_scattered_remarks_make_no_header(read):
    assert read(",Draft,,,,,", ",,,Checked,,,", *["1,2,3,4,5,6,7"] * 3).layout.header_row == 0


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("label", ["Mission: Impossible", "(500) Days", "One Flew Over the Nest"])
def test_a_last_label_without_a_value_is_data_however_it_is_worded(read, contents, label, gap):
    table = read(*(line + gap for line in ("Film,Score", "Up,5", "Jaws,7", f"{label},")))
    assert contents(table)["Film"] == ["Up", "Jaws", label]


def test_a_footnote_that_is_called_data_stays(read, contents):
    lines = ("Film,Score", "Up,5", "Jaws,7", "*batteries not included,", "Source: a survey")
    assert len(read(*lines).frame) == 2
    assert contents(read(*lines, rows={4: "data"}))["Film"][2:] == ["*batteries not included"]


@pytest.mark.parametrize("label", ["Ann", "Year", "2000"])
def test_a_run_of_years_under_a_header_is_data(read, label):
    table = read("Who,Start,Middle,End", f"{label},2001,2002,2003", "7,15,6,9", "8,3,40,2")
    assert (table.layout.header_row, table.frame["End"].tolist()) == (1, [2003, 9, 2])


def test_a_turned_sheet_keeps_its_date_system():
    with xlsxwriter.Workbook(saved := io.BytesIO(), {"date_1904": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Date", 43830, 43831, 43832])
        sheet.write_row(1, 0, ["Mass", 5, 7, 8])
    table = read_table(saved.getvalue(), header_row=1, turn=True, types={"Date": "date"})
    assert str(table.frame["Date"].iloc[0].date()) == "2024-01-01"
