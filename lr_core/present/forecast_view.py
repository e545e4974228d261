"""What is shown of a forecast. The page, the figure, the report and the workbook all draw this."""

from dataclasses import dataclass

import pandas as pd

from lr_core.analysis.forecasting import Forecast
from lr_core.errors import DataError
from lr_core.present import forecast_words
from lr_core.present.charts.canvas import Chart
from lr_core.present.charts.forecast_charts import forecast_chart
from lr_core.present.forecast_table import period_table


@dataclass(frozen=True)
class ForecastView:
    whole: Forecast
    # `whole` without the user's plan for its drivers. None if it follows no plan.
    baseline: Forecast | None = None
    # The one group to show, or None for all together.
    group: str | None = None
    # Whether the straight line is drawn. None draws it only for a short series.
    with_line: bool | None = None

    def __post_init__(self) -> None:
        if self.group is not None and self.group not in self.whole.groups:
            raise DataError(f"This forecast has no group “{self.group}”.")

    @property
    def ahead(self) -> Forecast:
        return self._shown_part(self.whole)

    @property
    def unplanned(self) -> Forecast | None:
        return None if self.baseline is None else self._shown_part(self.baseline)

    @property
    def name(self) -> str:
        """Such as "Store 3" or "All together". Empty for a forecast without groups."""
        if self.ahead.group is not None:
            return f"{self.ahead.request.by} {self.ahead.group}"
        return "All together" if self.ahead.groups else ""

    @property
    def headline(self) -> str:
        return forecast_words.headline(self.ahead, self.name)

    def chart(self) -> Chart:
        return forecast_chart(self.ahead, self.with_line, self.unplanned)

    def table(self) -> pd.DataFrame:
        return period_table(self.ahead, self.with_line is not False, self.unplanned)

    def _shown_part(self, whole: Forecast) -> Forecast:
        return whole if self.group is None else whole.groups[self.group]
