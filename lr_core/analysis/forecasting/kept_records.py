"""Track records look only at the past, so a new plan or what-if reuses the latest ones."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from lr_core.analysis.forecasting.request import Request
from lr_core.analysis.forecasting.track_record import TrackRecord
from lr_core.table.table import Table

ABOUT_THE_FUTURE = ("plan", "what_if")


class SteeredRecord(NamedTuple):
    record: TrackRecord
    with_holidays: bool


@dataclass
class Records:
    """One series' records, each filled in when it is first needed."""

    plain: TrackRecord | None = None
    steered: SteeredRecord | None = None


def records_for(table: Table, request: Request) -> defaultdict[str | None, Records]:
    """By group, or under None for a lone series. The table keeps those of one request."""
    asked = [value for name, value in vars(request).items() if name not in ABOUT_THE_FUTURE]
    known = table.learned.get("track records")
    if known is None or known[0] != asked:
        known = table.learned["track records"] = asked, defaultdict(Records)
    return known[1]
