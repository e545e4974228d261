from dataclasses import replace
from datetime import date
from urllib.parse import parse_qsl, urlencode

import pytest

from lr_core import DataError, Scenario, Shift
from lr_core.table.steps import Edit, KeepRange, NewColumn, Summarise
from lr_core.workspace import ForecastChoices, ModelOptions, ReadingChoices, Source, Workspace
from pages.server.examples import link_query, open_example, open_link


def test_every_kind_of_choice_survives_a_link():
    space = replace(
        open_example("ice_cream"),
        reading=ReadingChoices(types=(("Price", "text"),), missing=("0",)),
        steps=(
            Edit(3, "Holiday", "2024-01-01"),
            KeepRange("Week", date(2024, 3, 1)),
            NewColumn("a&b=c", "Advertising", "*", 2.0),
            Summarise("Week", "mean", "month"),
        ),
        x=("Week",),
        options=ModelOptions(shape="polynomial", degree=3, hold_out=True),
        left_out=(4, 9),
        case=(("Week", date(2025, 1, 1)),),
        scenarios=(Scenario("Hot", {"Temperature": 30.0}),),
        shift=Shift("Price", 5.0),
        outlook=ForecastChoices(until=2030.0, method="line"),
    )
    assert open_link(dict(parse_qsl(urlencode(link_query(space))))) == space


def test_a_file_of_ones_own_gets_no_link():
    assert link_query(Workspace(Source("salaries.csv", b"a,b"), x=("a",), y="b")) == {}


@pytest.mark.parametrize(
    "query",
    [
        {"example": "../README"},
        {"x": "[1]"},
        {"y": '"Mar'},
        {"options": '{"Options":{"seed":"x"}}'},
        {"steps": "[3]"},
    ],
)
def test_a_damaged_link_is_refused(query):
    with pytest.raises(DataError, match="damaged"):
        open_link({"example": "student_marks"} | query)


def test_a_link_opens_its_example_with_its_choices(open_app):
    assert "75.22" in open_app(example="oil_prices", case='[["Year",2018]]').text


def test_a_link_that_was_handed_out_keeps_its_meaning():
    handed_out = (
        'example=ice_cream&x=["Week"]&y="Price"&label="Holiday"&leave_out=[4]'
        '&reading={"Reading":{"types":[["Advertising","text"]]}}'
        '&steps=[{"KeepRange":{"column":"Week","low":{"date":"2024-03-01"}}}]'
        '&options={"Options":{"shape":"exponential","hold_out":true}}'
        '&scenarios=[{"Scenario":{"name":"A","inputs":[["Week",{"date":"2025-01-01"}]]}}]'
        '&shift={"Shift":{"column":"Week","amount":7,"percent":false}}'
        '&outlook={"Outlook":{"periods":6,"step":5}}'
    )
    assert open_link(dict(parse_qsl(handed_out))) == replace(
        open_example("ice_cream"),
        x=("Week",),
        y="Price",
        label="Holiday",
        left_out=(4,),
        reading=ReadingChoices(types=(("Advertising", "text"),)),
        steps=(KeepRange("Week", date(2024, 3, 1)),),
        options=ModelOptions(shape="exponential", hold_out=True),
        scenarios=(Scenario("A", {"Week": date(2025, 1, 1)}),),
        shift=Shift("Week", 7, percent=False),
        outlook=ForecastChoices(periods=6, step=5),
    )
