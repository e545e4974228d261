"""A renamed column is the same column: in choices, corrections, exports and the next file."""

from dataclasses import replace

import pytest

from lr_core import DataError, Scenario, Workspace, present, read_table
from lr_core.analysis.scenarios import Shift
from lr_core.present.exports.account import account
from lr_core.table.roles import role_of
from lr_core.table.steps import Edit, KeepCategories, NewColumn, Rename, Summarise
from lr_core.workspace.links import query_of, with_query
from lr_core.workspace.typed import Spelling

ORDERS = b"""Day;Shop;Units;Price
2024-01-13;A;1;2,5
2024-01-20;B;4;3,5
2024-02-14;A;2;1,5
2024-03-15;B;8;4,5
2024-04-16;A;5;6,5
2024-05-17;B;7;oops
"""


def orders(*steps, **given):
    return Workspace.of(ORDERS, steps=steps, **({"x": "Price", "y": "Units"} | given))


def test_choices_follow_a_rename_and_come_back():
    inputs = (("Price", 2.0),)
    work = orders(label="Price", weights="Price", case=inputs, baseline=inputs)
    work = replace(work, scenarios=(Scenario("Mine", inputs),), shift=Shift("Price", 5))
    work = work.with_outlook(time="Price").with_figure(work.figure_for("fit", "Units", "Price"))
    renamed = work.with_steps(Rename("Price", "Cost", "€"))
    assert "Price" not in repr(replace(renamed.recipe, steps=()))
    assert renamed.line.scores.rmse == work.line.scores.rmse
    assert renamed.without_step(0) == work
    assert Workspace.open(renamed.save()) == renamed


def test_what_is_known_of_a_column_follows_it():
    table = orders().with_steps(Rename("Price", "Year", "€")).table
    assert (table.units, list(table.unread)) == ({"Year": "€"}, ["Year"])
    assert (role_of(table, "Year"), Spelling.of(table, "Year").decimal) == ("quantity", ",")
    assert not any("Price" in note.columns for note in table.assumed)


def test_a_later_correction_reaches_a_column_made_before(tmp_path):
    steps = NewColumn("Sales", "Units", "*", "Price"), Rename("Units", "Sold"), Edit(2, "Sold", 10)
    work = orders(*steps, y="Sales")
    assert work.table.frame.loc[2, ["Sold", "Sales"]].tolist() == [10, 25]
    assert work.without_step(1).steps[1] == Edit(2, "Units", 10)
    (path := tmp_path / "orders.csv").write_bytes(ORDERS)
    exec(present.python_lines(work.line, path=str(path)), ran := {})
    assert ran["line"].scores.rmse == work.line.scores.rmse
    mended = work.with_data(ORDERS.replace(b"A;1;", b"A;10;"))
    assert (mended.steps, mended.problems) == (steps[:2], ())
    with pytest.raises(DataError, match="no column called “Units”"):
        work.with_steps(Edit(2, "Units", 3))


def test_a_left_out_month_stays_out():
    work = orders(Summarise("Day", "sum", "month"), x="Day").leaving_out([2])
    renamed = work.with_steps(Rename("Day", "Month"), Rename("Units", "Sold"))
    assert (renamed.leave_out, renamed.line.scores.rmse) == ((2,), work.line.scores.rmse)
    assert renamed.forecast.future.to_numpy().tolist() == work.forecast.future.to_numpy().tolist()


def test_a_name_that_passes_to_another_column_takes_nothing_along():
    swap = Rename("Units", "Hidden"), Rename("Price", "Units")
    steps = Edit(2, "Units", 987), KeepCategories("Shop", ("A", "B")), Rename("Shop", "Store")
    work = orders(*steps, x="Day", y="Price").with_steps(*swap)
    told = str(account(work.line, None))
    assert "Rename Price to Units" in told
    assert "987" not in told
    assert "Hidden" not in told
    with pytest.raises(DataError, match="Two columns would be called “Units”"):
        work.without_step(3)
    assert with_query(orders(), query_of(work, orders())).recipe == work.recipe


def test_a_question_in_the_next_file_is_asked():
    work = orders(x="Day").with_steps(Rename("Day", "When"))
    later = work.with_data(b"Day;Units\n01/02/2024;1\n03/04/2024;3\n02/01/2024;4\n07/05/2024;2\n")
    assert [each.column for each in later.open_questions()] == ["Day"]


@pytest.mark.parametrize("name", ["Units", " "])
def test_a_name_must_be_its_own(name):
    with pytest.raises(DataError):
        orders(Rename("Price", name))


@pytest.mark.parametrize(
    ("heading", "label", "unit"),
    [
        ("Series Name", "Harvest (tonnes)", "tonnes in Harvest"),
        ("Unit", "kg", "kg"),
        ("Series Code", "AG.HRV", None),
        ("Continent", "Europe", None),
    ],
)
def test_a_turned_table_keeps_what_it_measures(heading, label, unit):
    rows = f"Land,{heading},2001,2002,2003,2004\nMalta,{label},1,2,4,5\nItaly,{label},7,9,8,12\n"
    table = read_table(rows.encode())
    assert (table.units.get("Malta"), table.units.get("Year")) == (unit, None)
