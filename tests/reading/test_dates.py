import pandas as pd
import pytest

from lr_core.errors import DataError
from lr_core.reading import read_table


def moments(*texts):
    return [pd.Timestamp(text) for text in texts]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *(
            (cell, "2024-03-25")
            for cell in [
                "2024-03-25",
                "2024/3/25",
                "2024.03.25",
                "25/03/2024",
                "3/25/2024",
                "25.3.2024",
                "25-03-2024",
                "25/03/24",
                "25 Mar 2024",
                "25-MAR-24",
                "25MAR2024",
                "March 25th, 2024",
                "Mon, 25 Mar 2024",
                "25. März 2024",
                "25 de marzo de 2024",
                "2024-Mar-25",
                "2024年3月25日",
                "20240325",
                "2024-W13",
            ]
        ),
        *(
            (cell, "2024-07-01")
            for cell in [
                "2024-07",
                "2024M07",
                "07/2024",
                "Jul 2024",
                "2024 JUL",
                "Jul-24",
                "juillet 2024",
                "2024年7月",
                "2024 Q3",
                "2024-Q3",
                "Q3 2024",
                "3Q24",
                "2024H2",
            ]
        ),
        ("2024-03-25T14:05:09.25", "2024-03-25 14:05:09.25"),
        ("3/25/2024 2:05 PM", "2024-03-25 14:05"),
        ("3/25/2024 12:05:09 AM", "2024-03-25 00:05:09"),
        ("2024/3/25 24:00", "2024-03-26"),
        ("2024-03-25T14:05:00Z", "2024-03-25 14:05"),
        ("2024-03-25 14:05:00+05:30", "2024-03-25 14:05"),
        ("Mon Mar 25 14:05:09 2024", "2024-03-25 14:05:09"),
        ("2024032514", "2024-03-25 14:00"),
        ("45376.5", "2024-03-25 12:00"),
    ],
)
def test_the_usual_spellings_are_dates(column, cell, expected):
    dates = column([cell, cell], name="Date").column("Date")
    assert dates.dtype == "datetime64[us]"
    assert dates.tolist() == moments(expected, expected)


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["01/02/2024", "13/02/2024"], "2024-02-01"),
        (["01/02/2024", "01/13/2024"], "2024-01-02"),
        (["01/11/2023", "01/12/2023", "01/01/2024"], "2023-11-01"),
        (["11/01/2023", "12/01/2023", "01/01/2024"], "2023-11-01"),
        (["01.02.2024", "03.07.2024"], "2024-02-01"),
        (["05/01/24", "14/02/24", "21/03/24"], "2024-01-05"),
        (["01/01/2024", "02/02/2024"], "2024-01-01"),
        (["Nov-49", "Dec-49", "Jan-50"], "1949-11-01"),
        (["15/06/99", "18/06/01"], "1999-06-15"),
    ],
)
def test_the_order_is_settled_from_the_whole_column(column, cells, first):
    assert column(cells).column("v").iloc[0] == pd.Timestamp(first)


def test_the_rest_of_the_file_settles_the_order(read):
    by_dates = read("Sent,Paid", "01/02/2024,01/25/2024", "03/07/2024,03/09/2024")
    by_commas = read("Sent;Sum", "01/02/2024;1,5", "03/07/2024;2,5")
    assert by_dates.column("Sent").iloc[0] == pd.Timestamp("2024-01-02")
    assert by_commas.column("Sent").iloc[0] == pd.Timestamp("2024-02-01")


@pytest.mark.parametrize(
    "cells", [["01/02/2024", "03/07/2024"], ["01/02/2024", "01/03/2024", "01/04/2024"]]
)
def test_an_order_that_could_be_either_is_asked_about(column, cells):
    table = column(cells)
    day_first, month_first = table.questions["v"].answers
    assert "01/02/2024 is 1 Feb 2024" in day_first.description
    assert "01/02/2024 is 2 Jan 2024" in month_first.description
    with pytest.raises(DataError, match='date_order="dmy"'):
        table.column("v")
    answered = column(cells, date_order={"v": month_first.value})
    assert answered.column("v").iloc[0] == pd.Timestamp("2024-01-02")


def test_a_day_above_twelve_far_down_a_long_column_settles_it():
    rows = "01/02/2024,1\n" * 280_000 + "01/13/2024,1\n" + "01/02/2024,1\n" * 20_000
    assert read_table(f"d,v\n{rows}".encode()).column("d")[2] == pd.Timestamp("2024-01-02")


def test_the_order_never_changes_from_cell_to_cell(column):
    table = column(["13/01/2024", "14/01/2024", "01/15/2024", "16/01/2024"])
    assert table.unread["v"].to_dict() == {4: "is no date when read day first (“01/15/2024”)"}


def test_odd_cells_among_dates_have_their_reasons(column):
    days = [f"2024-01-0{day}" for day in range(1, 7)]
    assert column([*days, "2024-02-30", "2024-03", "soon", days[0]]).unread["v"].tolist() == [
        "is no real date (“2024-02-30”)",
        "is not a full date (“2024-03”)",
        "is text (“soon”)",
    ]


@pytest.mark.parametrize(
    ("name", "cells", "first"),
    [
        ("<DATE>", [200104, 200107, 200109], "2020-01-04"),
        ("Date", ["310199", "280299", "310399"], "1999-01-31"),
        ("Month", [200104, 200107, 200109], "2001-04-01"),
        ("Date", [202311, 202312, 202401], "2023-11-01"),
        ("Month", ["01.2024", "02.2024"], "2024-01-01"),
        ("Order date", [45296, 45336], "2024-01-05"),
        ("Stamp", [20240130, 20240131, 20240201, 20240202, 20240205], "2024-01-30"),
        ("t", [*range(192607, 192613), *range(192701, 192707)], "1926-07-01"),
    ],
)
def test_digits_are_dates_where_the_header_or_the_calendar_says_so(column, name, cells, first):
    assert column(cells, name=name).column(name).iloc[0] == pd.Timestamp(first)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Population", [200104, 200107, 200109]),
        ("Salary", [45296, 45336]),
        ("Sales to date", [45296, 45336]),
        ("Time", [45296, 45336]),
        ("Date", [2001, 2002]),
        ("Day", [1, 2, 3]),
        ("Decimal date", [1958.208, 1958.292]),
        ("Timestamp", [1_700_000_000, 1_700_000_060]),
        ("Revenue", [20240130, 20240131, 20240132, 20240201, 20240202]),
        ("Order id", [20240101, 20240102, 20240103, 20240104, 20240105]),
    ],
)
def test_other_digits_stay_numbers(column, name, values):
    assert column(values, name=name).frame[name].tolist() == values


def test_numbers_can_be_made_dates(column):
    assert column([45296], types={"v": "date"}).frame["v"].tolist() == moments("2024-01-05")
    assert column([2001], types={"v": "date"}).frame["v"].tolist() == moments("2001-01-01")


def test_a_change_of_zone_keeps_the_time_between_rows(column):
    table = column(["2024-03-31T01:00:00+01:00", "2024-03-31T03:00:00+02:00"])
    assert table.frame["v"].tolist() == moments("2024-03-31 01:00", "2024-03-31 02:00")


def test_days_keep_their_date_through_a_change_of_zone(column):
    table = column(["2024-03-29 00:00:00+01:00", "2024-04-02 00:00:00+02:00"])
    assert table.frame["v"].tolist() == moments("2024-03-29", "2024-04-02")


def test_stacked_frequencies_leave_the_commonest(read):
    table = read("t,v", "1988,5", "1988 Q1,4", "1988 JAN,3", "1988 FEB,4", "1988 MAR,5")
    assert table.frame["t"].dt.month.tolist() == [1, 2, 3]
    assert table.left_out.to_dict() == {
        2: "The row is a year, in a table of months",
        3: "The row is a quarter, in a table of months",
    }


def test_seasons_are_years_not_months(column):
    assert column(["2009/10", "2010/11", "2011/12"]).frame["v"].tolist() == [2009, 2010, 2011]
    assert column(["2010/10", "2010/11", "2010/12"]).frame["v"].dt.month.tolist() == [10, 11, 12]


def test_a_year_beside_month_names_makes_a_date(read):
    table = read("Year,Month,v", "2020,November,1", ",December,2", "2021,January,4")
    assert table.frame["Date"].tolist() == moments("2020-11", "2020-12", "2021-01")
    assert "Date" not in read("Year,Name,v", "2020,May,1", "2020,June,2", "2021,Al,4").frame


def test_dates_that_read_the_same_both_ways_settle_nothing(read):
    table = read("From,To", "01/01/2020,03/04/2020", "01/01/2021,05/07/2021")
    assert list(table.questions) == ["To"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["Jan 8", "Jan 9", "Jan 10", "Feb 28"], "2001-01-08 2001-01-09 2001-01-10 2001-02-28"),
        (["Jan-30", "Jan-31", "Feb-01"], "2001-01-30 2001-01-31 2001-02-01"),
        (["Dec 30", "Dec 31", "Jan 01"], "2001-12-30 2001-12-31 2002-01-01"),
        (["28-Feb", "29-Feb", "1-Mar"], "2000-02-28 2000-02-29 2000-03-01"),
        (["Jan 15", "Feb 27", "Mar 12"], "2001-01-15 2001-02-27 2001-03-12"),
    ],
)
def test_days_without_a_year_are_given_one_and_a_note(column, cells, expected):
    table = column(cells, name="Date")
    assert table.column("Date").tolist() == moments(*expected.split())
    assert "no year, so one was assumed" in table.notes[0]
    assert expected[:4] in table.notes[0]


@pytest.mark.parametrize(
    ("name", "cells", "first"),
    [
        ("Date", ["Jan-20", "Feb-20", "Mar-20"], "2020-01"),
        ("Date", ["Jun 19", "Sep 19", "Dec 19", "Mar 20"], "2019-06"),
        ("Date", ["Mar-98", "Mar-99", "Mar-00"], "1998-03"),
        ("Date", ["Mar '10", "Mar '11", "Mar '12"], "2010-03"),
        ("Year", ["Mar-10", "Mar-11", "Mar-12"], "2010-03"),
    ],
)
def test_months_with_a_short_year_stay_months(column, name, cells, first):
    assert column(cells, name=name).column(name).iloc[0] == pd.Timestamp(first)


@pytest.mark.parametrize("gap", " -")
def test_a_figure_that_could_be_a_day_or_a_year_is_asked_about(column, gap):
    cells = [f"Mar{gap}{figure}" for figure in range(10, 14)]
    answers = column(cells, name="Date").questions["Date"].answers
    tables = [column(cells, name="Date", date_order=answer.value) for answer in answers]
    assert [table.column("Date").iloc[0] for table in tables] == moments("2001-03-10", "2010-03")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Year,Month,v", "2020,12,1", "2021,1,2"], ["2020-12", "2021-01"]),
        (["yyyy,mm,v", "2020,12,1", "2021,01,2"], ["2020-12", "2021-01"]),
        (["Year,Month,Day,v", "2020,May,30,1", "2020,May,31,2"], ["2020-05-30", "2020-05-31"]),
        (["Month,Day,Year,v", "2,29,2020,1", "2,29,2021,2"], ["2020-02-29", None]),
        (["Date,Year,v", "Mar 1,2020,5", "Mar 2,2021,7"], ["2020-03-01", "2021-03-02"]),
        (["Date,Time", "2024-01-05,09:30", "2024-01-06,"], ["2024-01-05 09:30", None]),
        (["Date,Time,v", "13/01/2024,2:05:09 PM,1"], ["2024-01-13 14:05:09"]),
    ],
)
def test_the_parts_of_a_date_are_joined(read, lines, expected):
    table = read(*lines)
    assert table.frame.iloc[:, 0].tolist() == moments(*expected)
    assert table.notes[0].startswith("Made “Date")


@pytest.mark.parametrize(
    "lines",
    [
        ["Year,Rooms,v", "2020,12,1", "2021,1,2"],
        ["Year,Month,v", "2020,12,1", "2021,24,2"],
        ["Month,Sales", "1,1850", "2,2100"],
        ["Month,Sales", "Jan,1850", "Feb,2100"],
        ["Date,Pace", "2024-01-05,5:30", "2024-01-06,5:20"],
        ["Date,Time", "2024-01-05,23:30", "2024-01-06,23:10", "2024-01-07,26:20"],
        ["Date,Time", "01/02/2024,09:30", "03/07/2024,10:30"],
    ],
)
def test_other_columns_are_not_joined(read, lines):
    assert list(read(*lines).frame) == lines[0].split(",")


def test_days_of_one_digit_above_days_of_two_are_data(read):
    table = read("t,v", *(f"Jan-{day},{day}" for day in range(1, 29)))
    assert table.column("t").dt.day.tolist() == list(range(1, 29))
    assert read("t,v", "Set-1,5", "Set-2,7").frame["t"].tolist() == ["Set-1", "Set-2"]
