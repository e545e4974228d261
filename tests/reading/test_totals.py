import pytest

REGIONS = ["North,120", "South,85", "East,240"]
YEARS = ["2001,10", "2002,20", "2003,35"]


@pytest.mark.parametrize(
    ("rows", "gone"),
    [
        ([*REGIONS, "Total,445"], [5]),
        ([*REGIONS, "Grand Total,446"], [5]),
        ([*REGIONS, "合计,445"], [5]),
        ([*REGIONS, "Jumla,445"], [5]),
        ([*REGIONS, ",445"], [5]),
        ([*REGIONS, "", "Average,148.3"], [6]),
        ([*REGIONS, "Min,85", "Total,445", "Mean,148", "Max,240"], [5, 6, 7, 8]),
        (["Total,445", *REGIONS], [2]),
        (["World,445", *REGIONS], [2]),
        ([*YEARS, ",65"], [5]),
        ([*YEARS, "Jumla,65"], [5]),
        ([*YEARS, "Wastani,21.67"], [5]),
        ([*YEARS, "Total,900"], [5]),
        (["a,10", "b,25", "Subtotal,35", "c,11", "d,7", "Subtotal,18", "Total,53"], [4, 7, 8]),
        (["a,10", "b,25", ",35", "c,11", "d,7", ",18"], [4, 7]),
        (["Total,35", "Men,10", "Women,25", "Total,18", "Men,11", "Women,7"], [2, 5]),
        (["Men,10", "Men,11", "Total,35", "Total,18", "Women,25", "Women,7"], [4, 5]),
    ],
)
def test_totals_are_left_out_and_listed(read, rows, gone):
    table = read("Label,Sales", *rows)
    assert table.left_out.index.tolist() == gone
    assert table.row_count == sum(map(bool, rows))
    assert table.unread == {}
    assert any(note.startswith("Left out") for note in table.notes)


@pytest.mark.parametrize(
    "rows",
    [
        ["1,1", "2,2", "3,3"],
        ["A,1", "B,2", "C,3"],
        ["5,1", "6,2", ",3"],
        ["Al,0", "Bo,0", "Cy,0", "Di,0", "Ed,1", "Flo,1", "Gus,2"],
        ["Al,10", "Bo,20", "Cy,30", "Di,60"],
        ["P1,120", "P2,85", "P3,240", "P4,445"],
        ["Al,120", "Bo,85", "Cy,245", "Di,150"],
        [*YEARS, ",41"],
        [*YEARS, "2004,65"],
        ["BP,120", "Total,130", "Esso,85", "Shell,240"],
        ["Poor,1", "Average,2", "Good,3", "Average,2", "Good,4", "Average,3"],
        ["a,1", "b,2", ",3", "c,5", "d,1", ",9", "e,2"],
        ["Al,5", "Bo,7", "Cy,6", "Max,7"],
    ],
)
def test_data_that_resemble_totals_stay(read, rows):
    assert len(read("Label,Sales", *rows).frame) == len(rows)


def test_a_total_that_does_not_add_up_stays_with_a_note(read):
    table = read("Company,Sales", *REGIONS, "Total,130")
    assert len(table.frame) == 4
    assert table.notes[0].startswith("Kept row 5")


def test_a_total_need_not_add_up_its_rates(read):
    table = read("Region,Sales,Margin", "North,120,5%", "South,85,7%", "Total,205,5.8%")
    assert table.left_out.to_dict() == {4: "is a total of the other rows (“Total”)"}


def test_totals_can_be_kept(read):
    assert len(read("Label,Sales", *REGIONS, "Total,445", keep_totals=True).frame) == 4


def test_a_total_far_down_a_long_file_is_found(read):
    rows = [f"Item {number},2" for number in range(50_000)]
    assert read("Label,Sales", *rows, "Summe,100000").left_out.index.tolist() == [50_002]


def test_workings_set_apart_under_the_table_are_listed(read):
    workings = ["n,3", "slope,2"]
    assert read("x,y", *YEARS, "", *workings).left_out.index.tolist() == [6, 7]
    assert read("x,y", *YEARS, *workings).left_out.empty
