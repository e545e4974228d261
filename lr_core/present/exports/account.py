"""How a result was reached: the file, its reading, the steps, the rows left out and the model."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting import Forecast
from lr_core.model.fit import Fit
from lr_core.present import sentences
from lr_core.present.exports import forecast_facts, privacy
from lr_core.table.notes import Reason
from lr_core.table.phrases.steps import StepReason
from lr_core.table.steps import columns_behind
from lr_core.table.table import Table
from lr_core.version import __version__
from lr_core.wording import count, listing

MOST_REASONS = 20
MOST_ROWS_NAMED = 12
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces"}


@dataclass(frozen=True)
class AccountEntry:
    heading: str
    lines: list[str]


def account(result: Fit | Forecast, label: str | None) -> list[AccountEntry]:
    """The account names only the model's columns, those that a step used, and `label`."""
    table = result.table
    if isinstance(result, Forecast):
        names, left_out = forecast_facts.columns_used(result), table.left_out
        rows = [f"{count(table.row_count, 'row')} in all"]
        model = forecast_facts.model_lines(result)
    else:
        choices, left_out = result.choices, result.left_out
        names = [choices.y, *choices.inputs, choices.weights_column, label]
        rows = [sentences.rows_used(result)]
        model = [f"Least squares of {sentences.model_text(result)}"]
    used = columns_behind(table.steps, names)
    notes = [str(kept) for note in table.assumed if (kept := note.about(used))]
    steps = [privacy.step_text(step, table, used) for step in table.steps]
    reworded = {
        step.describe(): text for step, text in zip(table.steps, steps, strict=True) if text
    }
    gone = [
        f"Before summarising: {text}"
        for earlier in table.stages[:-1]
        for text in _reasons(earlier.left_out, reworded)
    ]
    gone += _reasons(left_out, reworded)
    return [
        AccountEntry("File", [_file(table)]),
        AccountEntry("Assumed in reading it", notes or ["Nothing that bears on this result"]),
        AccountEntry("Edits and filters", [text for text in steps if text] or ["None"]),
        AccountEntry("Rows", rows),
        *([AccountEntry("Rows left out", gone)] if gone else []),
        AccountEntry("Model", model),
        AccountEntry("Made with", [f"Bestfit {__version__}"]),
    ]


def _file(table: Table) -> str:
    layout, details = table.layout, []
    if layout.sheet is not None:
        details.append(f"sheet “{layout.sheet}”")
    if layout.header_row:
        details.append(f"header in row {layout.header_row}")
    if layout.separator in SEPARATORS:
        details.append(f"separated by {SEPARATORS[layout.separator]}")
    return f"{table.name} ({', '.join(details)})" if details else table.name


def _without_private_cells(reason: Reason, reworded: dict[str, str]) -> str:
    """A reason without the cell that it quotes. A filter is worded as in the list of steps."""
    if reason.kind is StepReason.FILTERED:
        return Reason(reason.kind, step=reworded[str(reason.facts["step"])])
    return reason.without_cell()


def _reasons(left_out: pd.Series, reworded: dict[str, str]) -> list[str]:
    """One line for each kind of reason, the commonest first, with its first rows."""
    if left_out.empty:
        return []
    reasons = left_out.cat
    kinds, words = pd.factorize(
        pd.Index([_without_private_cells(each, reworded) for each in reasons.categories])
    )
    kinds = kinds[reasons.codes.to_numpy()]
    tally = np.bincount(kinds)
    order = np.argsort(-tally, kind="stable")[: np.count_nonzero(tally)]
    lines = []
    for kind in order[:MOST_REASONS]:
        rows = [str(row) for row in left_out.index[np.flatnonzero(kinds == kind)[:MOST_ROWS_NAMED]]]
        if more := tally[kind] - len(rows):
            rows.append(f"{more:,} more")
        named = listing(rows, most=len(rows))
        which = f"Row {named}" if tally[kind] == 1 else f"{tally[kind]:,} rows ({named})"
        lines.append(f"{which}: {words[kind]}")
    if rest := tally[order[MOST_REASONS:]].sum():
        lines.append(f"{count(rest, 'more row')}: other reasons")
    return lines
