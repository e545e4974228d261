import pytest

REGIONS = ["North,120", "South,85", "East,240"]
YEARS = ["2001,10", "2002,20", "2003,35"]


@pytest.mark.parametrize(
    ("rows", "gone"),
    [
        ([*REGIONS, "Total,445"], [5]),
        ([*REGIONS, "Grand Total,446"], [5]),
        ([*REGIONS, "合计,445"], [5]),
        ([*REGIONS, ",445"], [5]),
        ([*REGIONS, "", "Average,148.3"], [6]),
        ([*REGIONS, "Min,85", "Total,445", "Mean,148", "Max,240"], [5, 6, 7, 8]),
        (["Total,445", *REGIONS], [2]),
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


@pytest.mark.parametrize(
    ("rows", "row"),
    [([*REGIONS, "Total,130"], 5), ([*REGIONS, "Jumla,445"], 5), (["World,445", *REGIONS], 2)],
)
def test_a_suspect_row_stays_and_is_asked_about(read, rows, row):
    table = read("Label,Sales", *rows)
    assert len(table.frame) == 4
    assert [(doubt.option, doubt.rows) for doubt in table.doubts] == [("rows", (row,))]
    for answer, gone in (("data", []), ("total", [row])):
        answered = read("Label,Sales", *rows, rows={row: answer})
        assert answered.left_out.index.tolist() == gone
        assert not answered.doubts


def test_a_row_called_data_stays_whatever_the_evidence(read):
    assert len(read("Label,Sales", *REGIONS, "Total,445", rows={5: "data"}).frame) == 4


@pytest.mark.parametrize(
    "rows",
    [
        "Poor,14,5000 Fair,8,7000 Average,7,8000 Good,5,15000 Excellent,2,25000",
        "Mon,19,6 Tue,21,5 Wed,22,4 Thu,12,5 Fri,17,6 Sat,15,26",
    ],
)
def test_one_matching_column_of_two_raises_no_doubt(read, rows):
    table = read("Label,a,b", *rows.split())
    assert table.left_out.empty
    assert not table.doubts


def test_an_unknown_label_goes_if_several_columns_add_up(read):
    table = read("Label,a,b", "Al,120,311", "Bo,85,207", "Cy,240,95", "Jumla,445,613")
    assert table.left_out.index.tolist() == [5]


def test_a_gap_among_blank_subtotals_stays(read):
    groups = [[f"a,{10 + n}", f"b,{25 * n}", f",{10 + 26 * n}"] for n in range(1, 7)]
    table = read("Label,Sales", *(row for group in groups for row in group), "c,5", ",70", "d,9")
    assert table.left_out.index.tolist() == [4, 7, 10, 13, 16, 19]


def test_a_total_does_not_sway_the_type_of_its_column(read):
    table = read("Code;Sales;Cost", "1;1.200;2,5", "2;2.300;3,5", "3;1.100;4,5", "Total;4.600;10,5")
    assert table.frame["Sales"].tolist() == [1200, 2300, 1100]
    assert not table.questions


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
        ["Min,2,40", "Max,8,89", "Total,20,260", "Mean,5,65", "Hajonta,2.58,20.3"],
        ["Total,20,260", "Varianz,6.67,414"],
    ],
)
def test_statistics_under_a_proven_summary_go_with_it(read, summary):
    table = read(*PUPILS, *summary)
    assert table.frame["Name"].tolist() == ["Ann", "Bob", "Cy", "Di"]
    assert len(table.left_out) == len(summary)


@pytest.mark.parametrize("late", ["Ed,3,52", "Ed,8,89", "Ed,9,95", "Max,1,3"])
def test_a_pupil_added_under_the_summary_stays(read, late):
    assert read(*PUPILS, "Total,20,260", late).left_out.index.tolist() == [6]


def test_a_round_average_among_the_rows_is_asked_about(read):
    table = read(*PUPILS, "Average,5,65", "Ed,3,52")
    assert table.left_out.empty
    assert [doubt.rows for doubt in table.doubts] == [(6,)]


@pytest.mark.parametrize(
    "rows",
    [
        ["Max,9,95", "Total,29,355"],
        ["Max,1,3", "Total,21,263"],
        ["Max,8,89", "Total,28,349"],
        ["SD,1,3", "Total,21,263"],
        ["Max,11,96", "Average,6.2,71.2"],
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
