"""Many answers at once: y for rows of inputs."""

import numpy as np
import pandas as pd

from lr_core.analysis.cases import past_bounds
from lr_core.errors import DataError
from lr_core.model import prediction
from lr_core.model.fit import Fit
from lr_core.table.table import Table, as_table
from lr_core.wording import listing

OUTSIDE = "Outside the data"
ANSWER = " (answer)"


def predict_rows(line: Fit, rows: Table | pd.DataFrame) -> pd.DataFrame:
    """The rows with estimate, low, high and a note. One bad row does not stop the others."""
    table = as_table(rows)
    sources = match_columns(table, line.choices.inputs)
    if (weight := line.choices.weights_column) is not None and weight in table.frame.columns:
        sources[weight] = weight
    given = pd.DataFrame({name: table.column(source) for name, source in sources.items()})
    inputs = prediction.encode_loosely(line, given)
    ranges = prediction.ranges(line, inputs)

    notes = np.full(len(given), "", dtype=object)
    notes[ranges["outside_data"]] = OUTSIDE
    notes[past_bounds(line, ranges["estimate"])] = f"Past what {line.choices.y} seems able to be"
    for factor in line.design.factors:
        why = "is not a fitted category" if factor.is_category else "cannot be used"
        notes[~factor.takes(inputs[factor.column])] = f"{factor.column} {why}"
        notes[given[factor.column].isna().to_numpy()] = f"{factor.column} has no value"
        if (unread := table.unread.get(sources[factor.column])) is not None:
            notes[given.index.get_indexer(unread.index)] = [why.of(factor.column) for why in unread]
    shown = ["estimate"] if line.y_has_two_values else ["estimate", "low", "high"]
    own = table.frame
    if table.layout.header_row == 0:
        own = own.rename(columns={source: name for name, source in sources.items()})
    found = beside(own, {name: ranges[name] for name in shown} | {"note": notes})
    if table.left_out.empty:
        return found
    left_out = pd.DataFrame({found.columns[-1]: [f"Left out: {why}" for why in table.left_out]})
    return pd.concat([found, left_out.set_axis(table.left_out.index)]).sort_index()


def predict_unanswered(line: Fit) -> pd.DataFrame:
    """`predict_rows` for the table's own rows that have some x but no y."""
    frame, y = line.table.frame, line.choices.y
    wanted = frame[y].isna() & frame[list(line.choices.inputs)].notna().any(axis=1)
    return predict_rows(line, frame[wanted].drop(columns=y))


def headed(answers: pd.DataFrame, name: str) -> tuple[pd.DataFrame, list[str]]:
    """Renames the answer columns after `name`. Also returns the headings of the numeric ones."""
    wanted = {
        "estimate": f"{name} (estimate)",
        "low": f"{name} (95% low)",
        "high": f"{name} (95% high)",
        "note": "Note",
    }
    # The user's columns may share these names, so the answers start at the last "estimate".
    keys = [str(column).split(ANSWER)[0] for column in answers.columns]
    start = max(at for at, key in enumerate(keys) if key == "estimate")
    headings = {
        column: _unused(wanted[key], answers)
        for column, key in zip(answers.columns[start:], keys[start:], strict=True)
    }
    figures = [text for column, text in headings.items() if answers[column].dtype.kind == "f"]
    return answers.rename(columns=headings), figures


def not_predicted(answers: pd.DataFrame) -> pd.Series:
    """The note of each row that has no estimate."""
    frame, figures = headed(answers, "y")
    return frame.loc[frame[figures[0]].isna(), frame.columns[-1]]


def with_labels(answers: pd.DataFrame, table: Table, label: str | None) -> pd.DataFrame:
    """Answers for the table's own rows, led by each row's label, or else its first other text."""
    label = label or next((name for name in table.columns_of("text") if name not in answers), None)
    if label is None or label in answers.columns:
        return answers
    return beside(table.frame.loc[answers.index, [label]], dict(answers))


def match_columns(table: Table, wanted: tuple[str, ...]) -> dict[str, str]:
    """Maps `wanted` to the table's columns, ignoring case, or by position if it has no header."""
    columns = list(table.frame.columns)
    loose = {str(name).strip().casefold(): name for name in columns}
    found = {
        name: name if name in columns else loose.get(name.strip().casefold()) for name in wanted
    }
    if all(found.values()):
        return {name: str(source) for name, source in found.items()}
    if table.layout.header_row == 0 and len(columns) == len(wanted):
        return dict(zip(wanted, columns, strict=True))
    missing = listing(f"“{name}”" for name, source in found.items() if source is None)
    raise DataError(f"These rows have no column called {missing}. Put the names in the first line.")


def beside(given: pd.DataFrame, answers: dict) -> pd.DataFrame:
    """`given` with the answers as new columns, renamed where they would overwrite the user's."""
    joined = given.copy(deep=False)
    for name, values in answers.items():
        joined[_unused(name, given)] = values
    return joined


def _unused(name: str, frame: pd.DataFrame) -> str:
    while name in frame.columns:
        name += ANSWER
    return name
