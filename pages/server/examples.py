"""The built-in examples. data/README.md has their sources and licences."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from lr_core import DataError
from lr_core.workspace import ForecastChoices, ModelOptions, PlanChange, Source, Workspace, links

DATA = Path(__file__).parents[2] / "data"


@dataclass(frozen=True)
class Example:
    title: str
    about: str
    x: tuple[str, ...]
    y: str
    label: str | None = None
    options: ModelOptions = ModelOptions()
    outlook: ForecastChoices = ForecastChoices()
    price: str | None = None


EXAMPLES = {
    "student_marks": Example(
        "Student marks", "Made-up marks of 30 pupils.", ("Hours",), "Marks", "Pupil"
    ),
    "oil_prices": Example(
        "Oil prices, 2001 to 2010",
        "Illustrative prices in dollars a barrel, not historical ones.",
        ("Year",),
        "Price",
        outlook=ForecastChoices(periods=8),
    ),
    "penguins": Example(
        "Penguins",
        "Palmer Station LTER (CC0). One line hides three species.",
        ("Bill length (mm)",),
        "Bill depth (mm)",
    ),
    "anscombe": Example(
        "Anscombe's quartet",
        "Anscombe (1973). Four sets, one line. Pair y IV with x IV, and the others with x.",
        ("x",),
        "y II",
    ),
    "ice_cream": Example(
        "Ice cream sales",
        "Made-up weekly sales, with several predictors.",
        ("Temperature", "Price", "Advertising", "Holiday"),
        "Cones sold",
    ),
    "coffee_sales": Example(
        "Coffee, with a price rise",
        "Made-up weekly sales. Forecast shows the price +5% from March against the baseline.",
        ("Price", "Promotion"),
        "Bags sold",
        outlook=ForecastChoices(
            periods=26,
            drivers=("Price", "Promotion"),
            plan=(PlanChange("Price", "percent", 5.0, date(2026, 3, 2)),),
        ),
        price="Price",
    ),
    "calibration": Example(
        "Lab calibration",
        "Made-up standards, and three unknowns to read off.",
        ("Nitrate (mg/L)",),
        "Absorbance",
        "Sample",
        ModelOptions(weights="1/x^2"),
    ),
    "brent_monthly": Example(
        "Brent oil, monthly",
        "US Energy Information Administration (public domain).",
        ("Month",),
        "Price",
    ),
    "co2_monthly": Example(
        "CO₂ at Mauna Loa",
        "Keeling and Whorf, in parts per million (public domain).",
        ("Month",),
        "CO2",
    ),
}
FIRST_EXAMPLE = "student_marks"
EXAMPLE_FOR_PAGE = {"forecast": "co2_monthly"}


def open_example(key: str) -> Workspace:
    example = EXAMPLES[key]
    source = Source(example.title, _content(key), key)
    return Workspace(
        source,
        x=example.x,
        y=example.y,
        label=example.label,
        options=example.options,
        outlook=example.outlook,
        price=example.price,
    )


def link_query(work: Workspace) -> dict[str, str]:
    """Names the example and the choices made on it. The user's own data never get a link."""
    key = work.source.example
    return {} if key is None else {"example": key} | links.query_of(work, open_example(key))


def open_link(query: Mapping[str, str]) -> Workspace:
    if query["example"] not in EXAMPLES:
        raise DataError("This link is damaged: there is no such example.")
    return links.with_query(open_example(query["example"]), query)


def file_from_command() -> Source | None:
    """The FILE of `bestfit FILE`."""
    path = os.environ.get("BESTFIT_FILE")
    return Source(Path(path).name, _file(path)) if path else None


def _content(key: str) -> bytes:
    return _file(DATA / f"{key}.csv")


@cache
def _file(path: str | Path) -> bytes:
    return Path(path).read_bytes()
