"""What was asked of a forecast, checked once."""

from dataclasses import dataclass, field
from numbers import Real
from typing import get_args

import pandas as pd

from lr_core.analysis.forecasting.defaults import Empty, Repeats
from lr_core.analysis.forecasting.methods import METHODS
from lr_core.analysis.forecasting.what_if import WhatIf
from lr_core.errors import DataError
from lr_core.table.time.timeline import Moment
from lr_core.wording import listing


@dataclass(frozen=True, eq=False)
class Request:
    """The keywords of `forecast`. With no `time`, each row is a period."""

    y: str
    time: str | None
    periods: int | None
    until: Moment | None
    level: float
    method: str
    repeats: Repeats | None
    empty: Empty | None
    what_if: WhatIf
    leave_out: tuple[int, ...]
    by: str | None
    drivers: tuple[str, ...]
    plan: pd.DataFrame | None = field(repr=False)
    holidays: str | None
    usual: tuple[Moment, ...]
    # Set for each group, since the groups share one allowance of reruns.
    values_of_all_groups: int = 0

    @property
    def is_steered(self) -> bool:
        return bool(self.drivers or self.holidays)

    def __post_init__(self) -> None:
        if not isinstance(self.level, Real):
            raise DataError(f"A range's level must be a number, such as 0.95, not “{self.level}”.")
        if self.y in self.drivers:
            raise DataError(f"“{self.y}” is what is forecast, so it cannot also be a driver.")
        if self.plan is not None and not isinstance(self.plan, pd.DataFrame):
            raise DataError("A plan must be a DataFrame, with a column for each driver.")
        if self.plan is not None and not self.plan.empty and not self.drivers:
            raise DataError("A plan gives the future of drivers. Name them with drivers=.")
        for name, given, known in (
            ("method", self.method, tuple(METHODS)),
            ("repeats", self.repeats or "sum", get_args(Repeats)),
            ("empty", self.empty or "zero", get_args(Empty)),
        ):
            if given not in known:
                choices = listing((f"“{choice}”" for choice in known), "or")
                raise DataError(f"{name} must be {choices}, not “{given}”.")
