"""The report: one HTML file that needs nothing else, and prints cleanly."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from lr_core.analysis.cases import Answer
from lr_core.analysis.forecasting import Forecast
from lr_core.analysis.holdout import Split
from lr_core.analysis.scenarios import Comparison, TotalChange
from lr_core.model.fit import Fit
from lr_core.present.exports import report_parts as parts
from lr_core.present.exports.account import account
from lr_core.present.exports.extras import Extras, Notes
from lr_core.present.exports.progress import Progress, Stage
from lr_core.present.exports.read_off import Readings, sample_names
from lr_core.present.forecast_view import ForecastView

if TYPE_CHECKING:
    from jinja2 import Template


def report_html(
    result: Fit | Forecast,
    *,
    label: str | None = None,
    with_labels: bool = False,
    with_trend: bool = False,
    split: Split | None = None,
    marked: Answer | None = None,
    comparison: Comparison | None = None,
    total_change: TotalChange | None = None,
    readings: Readings | None = None,
    plans: Sequence[str] = (),
    baseline: Forecast | None = None,
    group: str | None = None,
    notes: Notes | None = None,
    progress: Progress | None = None,
) -> str:
    """The report holds only the columns that were used, plus `label` if `with_labels` is set."""
    stage, label = Stage(progress), label if with_labels else None
    if isinstance(result, Forecast):
        stage.say(0, "Drawing the forecast")
        page = parts.forecast_page(
            ForecastView(result, baseline, group), plans, notes or {}, with_trend
        )
    else:
        label = sample_names(result, label, readings) if with_labels else None
        extras = Extras(label, split, marked, comparison, total_change, readings)
        page = parts.fit_page(result, extras, notes or {}, stage.within(0, 0.8))
    stage.say(0.8, "Listing how the result was reached")
    html = _template().render(
        page=page,
        scope=parts.scope(result, label),
        account=account(result, label),
        plotly=_plotly(),
    )
    stage.say(1, "The report is ready")
    return html


@cache
def _template() -> "Template":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("lr_core", "present"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("exports/template/report.html")


@cache
def _plotly() -> str:
    return (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
