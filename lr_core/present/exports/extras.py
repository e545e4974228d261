"""What a page shows beside the result itself, and passes on to the report and the workbook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lr_core.analysis.cases import Answer
from lr_core.analysis.holdout import Split
from lr_core.analysis.scenarios import Comparison, TotalChange
from lr_core.present.exports.read_off import Readings

# Further sentences, by heading.
Notes = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Extras:
    label: str | None
    split: Split | None
    marked: Answer | None
    comparison: Comparison | None
    total_change: TotalChange | None
    readings: Readings | None
