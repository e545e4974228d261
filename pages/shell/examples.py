"""The built-in examples. data/README.md has their sources and licences."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pages.shell.workspace import Options, Outlook, Source, Workspace

DATA = Path(__file__).parents[2] / "data"


@dataclass(frozen=True)
class Example:
    title: str
    about: str
    x: tuple[str, ...]
    y: str
    label: str | None = None
    options: Options = Options()
    outlook: Outlook = Outlook()


EXAMPLES = {
    "student_marks": Example(
        "Student marks", "Made-up marks of 30 pupils.", ("Hours",), "Marks", "Pupil"
    ),
    "oil_prices": Example(
        "Oil prices, 2001 to 2010",
        "Illustrative prices in dollars a barrel, not historical ones.",
        ("Year",),
        "Price",
        outlook=Outlook(periods=8),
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
    "calibration": Example(
        "Lab calibration",
        "Made-up standards, and three unknowns to read off.",
        ("Nitrate (mg/L)",),
        "Absorbance",
        "Sample",
        Options(weights="1/x^2"),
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


@cache
def open_example(key: str) -> Workspace:
    example = EXAMPLES[key]
    source = Source(example.title, (DATA / f"{key}.csv").read_bytes(), key)
    return Workspace(
        source,
        x=example.x,
        y=example.y,
        label=example.label,
        options=example.options,
        outlook=example.outlook,
    )


@cache
def file_from_command() -> Workspace | None:
    """The FILE of `bestfit FILE`."""
    path = os.environ.get("BESTFIT_FILE")
    return Workspace(Source(Path(path).name, Path(path).read_bytes())) if path else None
