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
    assert table.left_out.to_dict() == {4: "The row is a total of the other rows (“Total”)"}


def test_totals_can_be_kept(read):
    assert len(read("Label,Sales", *REGIONS, "Total,445", keep_totals=True).frame) == 4


def test_a_total_far_down_a_long_file_is_found(read):
    rows = [f"Item {number},2" for number in range(50_000)]
    assert read("Label,Sales", *rows, "Summe,100000").left_out.index.tolist() == [50_002]


def test_workings_set_apart_under_the_table_are_listed(read):
    workings = ["n,3", "slope,2"]
    assert read("x,y", *YEARS, "", *workings).left_out.index.tolist() == [6, 7]
    assert read("x,y", *YEARS, *workings).left_out.empty


PUPILS = ["Name,Hours,Score", "Ann,2,40", "Bob,4,61", "Cy,6,70", "Di,8,89"]


@pytest.mark.parametrize(
    "summary",
    [
        ["Average,5,65", "Variance,6.67,414"],
        ["Mean,5,65", "SD,2.58,20.3", "SEM,1.29,10.2"],
        ["Mean,5,65", "Standard deviation,2.58,20.3", "CV%,51.6,31.3", "n,4,4"],
        ["Mittelwert,5,65", "Standardabweichung,2.58,20.3", "Anzahl,4,4"],
        ["Mittelwert,5,65", "Schiefe,0,-0.14"],
        ["Min,2,40", "Max,8,89", "Total,20,260", "Mean,5,65", "Hajonta,2.58,20.3"],
        ["Total,20,260", "Varianz,6.67,414"],
    ],
)
def test_statistics_under_a_proven_summary_go_with_it(read, summary):
    table = read(*PUPILS, *summary)
    assert table.frame["Name"].tolist() == ["Ann", "Bob", "Cy", "Di"]
    assert len(table.left_out) == len(summary)


@pytest.mark.parametrize("summary", ["Average,5,65", "Total,20,260"])
@pytest.mark.parametrize("late", ["Ed,3,52", "Ed,8,89", "Ed,9,95", "Max,1,3"])
def test_a_pupil_added_under_the_summary_stays(read, summary, late):
    assert read(*PUPILS, summary, late).left_out.index.tolist() == [6]


@pytest.mark.parametrize(
    "rows",
    [
        ["Max,9,95", "Total,29,355"],
        ["Max,1,3", "Total,21,263"],
        ["Max,8,89", "Total,28,349"],
        ["SD,1,3", "Total,21,263"],
        ["Max,10,90", "Average,6,70"],
    ],
)
def test_a_pupil_named_max_is_no_maximum(read, rows):
    assert read(*PUPILS, *rows).left_out.index.tolist() == [7]


@pytest.mark.parametrize(
    "rows",
    [
        "North,6,60 A,1,10 B,2,20 C,3,30 South,10,90 D,2,20 E,4,30 F,4,40",
        "A,1,10 B,2,20 C,3,30 Q1,6,60 D,2,20 E,4,30 F,4,40 Q2,10,90",
        "North,6,60 Town,3,30 A,1,10 B,2,20 Land,3,30 C,3,30 South,10,90 Port,10,90 D,2,20 E,8,70 "
        "F,0,0",
    ],
)
def test_a_grand_total_proves_subtotals_with_plain_labels(read, rows):
    table = read("Row Labels,Ads,Sales", *rows.split(), "Grand Total,16,150")
    assert table.frame["Row Labels"].tolist() == list("ABCDEF")


def test_half_the_sum_proves_nothing_without_groups_that_add_up(read):
    assert read("Label,Sales", "Al,7", "Bo,2", "Cy,8", "Di,3", "Total,10").left_out.empty


@pytest.mark.parametrize(
    ("rows", "gone"),
    [
        (["Energy,20,", "Retail,41,", "Banks,75,", "Media,45,"], []),
        (["Energy,20,11", "Retail,41,90", "Banks,75,30", "Media,45,17"], []),
        (["Energy,20,11", "Retail,41,90", "Media,61,17", "Banks,75,30"], []),
        (["Ana,20,11", "Luis,41,90", "Eva,75,30", "Media,45.3,43.7"], [5]),
        (["Up,11,104", "Jaws,60,187", "Heat,9,470", "Total Recall,80,261"], []),
        (["Up,11,104", "Jaws,60,187", "Heat,9,470", "Total of films,80,761"], [5]),
        (["Up,11,104", "Jaws,60,187", "Heat,9,470", "Grand Total,80,261"], [5]),
    ],
)
def test_a_label_that_could_be_a_name_needs_more_proof(read, rows, gone):
    assert read("Name,a,b", *rows).left_out.index.tolist() == gone
