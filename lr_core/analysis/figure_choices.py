"""The settings of a figure for print, which a workspace holds and a chart follows."""

from dataclasses import dataclass
from typing import Literal

from lr_core.table.values import Figure


@dataclass(frozen=True)
class FigureChoices:
    """None leaves a title or a limit to Bestfit, and "" is no title."""

    # Which figure these are for, with its columns: a fit's y and x, or a forecast's y and time.
    of: Literal["fit", "forecast"] = "fit"
    columns: tuple[str, ...] = ()
    size: Literal["slide", "column"] = "slide"
    title: str | None = None
    x_title: str | None = None
    y_title: str | None = None
    x_from: Figure | None = None
    x_to: Figure | None = None
    y_from: Figure | None = None
    y_to: Figure | None = None
    equation: bool = True
    r_squared: bool = True
