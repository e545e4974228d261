"""A Forecast together with what was asked for, so that it can be asked for again."""

from dataclasses import dataclass, field, fields

from lr_core.analysis.forecasting.request import Request
from lr_core.analysis.forecasting.result import Forecast


@dataclass(frozen=True, eq=False, kw_only=True)
class AskedForecast(Forecast):
    request: Request = field(repr=False)
    # Which of the request's groups this is. None for a total, or a lone series.
    group: str | None = None


def asked(ahead: Forecast, request: Request, group: str | None = None) -> AskedForecast:
    held = {each.name: getattr(ahead, each.name) for each in fields(Forecast)}
    return AskedForecast(**held, request=request, group=group)
