"""A few lines of Python that repeat an analysis with `lr_core`."""

import math
from collections.abc import Mapping
from dataclasses import MISSING, fields
from datetime import date, datetime
from typing import Any

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting import Forecast
from lr_core.model.fit import Fit
from lr_core.model.sample import HELD_OUT
from lr_core.table.rows import SummaryRow
from lr_core.table.second_file import FileMark, SecondFile
from lr_core.table.steps import Step
from lr_core.table.table import Table, as_table

WIDEST_LINE = 88
HOW_TO_INSTALL = [
    "# Save this as analysis.py. In a terminal in",
    "# its folder, with Python 3.11 or later, run:",
    "#     python3 -m venv env",
    '#     env/bin/pip install "/path/to/bestfit"',
    "#     env/bin/python analysis.py",
    "# Give the full path of Bestfit's folder,",
    "# which holds start.py. Next time, run only",
    "# the last line. On Windows, type py for",
    "# python3, and env\\Scripts\\ for env/bin/.",
]


def python_lines(
    result: Fit | Forecast,
    *,
    reading: Mapping[str, Any] | None = None,
    path: str | None = None,
    hold_out: tuple[float, int] | None = None,
    rows: str | None = None,
) -> str:
    """`reading` holds keywords for `read_table`, and `hold_out` a share and a seed.

    `rows` is the data as text. The script then carries it, and opens no file for it.
    """
    script = _Script()
    script.read(result.table, path or result.table.name, reading or {}, rows)
    if isinstance(result, Forecast):
        script.forecast(result)
    else:
        script.fit(result, hold_out)
    return script.text()


class _Script:
    def __init__(self) -> None:
        self.imports: dict[str, set[str]] = {}
        self.lines: list[str] = []
        self.joined = 0
        self.files: list[str] = []

    def read(self, table: Table, path: str, reading: Mapping[str, Any], rows: str | None) -> None:
        if rows is None:
            self._open("table", path, reading)
        else:
            self.lines += ["rows = (", *(f"    {row!r}" for row in rows.splitlines(True)), ")"]
            self._call("table", "read_table", "rows.encode()", name=table.name, **reading)
        self._prepare("table", table.steps)

    def fit(self, line: Fit, hold_out: tuple[float, int] | None) -> None:
        chosen = _changed(line.choices)
        if len(line.choices.x) == 1:
            chosen["x"] = line.choices.x[0]
        chosen.pop("degree", None)
        if line.choices.form.has_degree:
            chosen["degree"] = line.choices.degree
        if line.held_out is not None and hold_out is None:
            tested = line.table.frame.index[line.sample.excluded_for(HELD_OUT)]
            chosen["leave_out"] = (*line.choices.leave_out, *tested)
        self._call("line", "fit", "table", **chosen)
        if hold_out is not None:
            self._call("split", "hold_out", "line", share=hold_out[0], seed=hold_out[1])
            self.lines += ["line = split.train", "print(split.test_scores)"]
        self.lines += ["print(line.coefficients.to_string())", "print(line.scores)"]

    def forecast(self, ahead: Forecast) -> None:
        chosen: dict[str, Any] = {"y": ahead.y}
        chosen |= {"row_order": True} if ahead.time is None else {"time": ahead.time}
        chosen |= {"periods": len(ahead.periods), "level": ahead.level, "method": ahead.method}
        chosen |= {"repeats": ahead.repeats}
        chosen |= {"leave_out": ahead.leave_out} if ahead.leave_out else {}
        request = ahead.request
        for name in ("empty", "by", "drivers", "plan", "holidays", "usual"):
            if (value := getattr(request, name)) is not None and len(value):
                chosen[name] = value
        if ahead.what_if is not None:
            chosen |= {name: value for name, value in vars(request.what_if).items() if value}
            chosen["step_from"] = ahead.what_if.step_from
        self._call("ahead", "forecast", "table", **chosen)
        if ahead.group is not None:
            self.lines.append(f"ahead = ahead.groups[{ahead.group!r}]")
        self.lines.append("print(ahead.future.to_string())")
        if ahead.groups:
            tabled = self._import("lr_core.present.outlook_by_group", "outlook_table")
            self.lines.append(f"print({tabled}(ahead).to_string())")

    def text(self) -> str:
        imports = [
            f"from {module} import {', '.join(sorted(names))}"
            for module, names in sorted(self.imports.items())
        ]
        files = [f"# Put {name!r} in the same folder." for name in self.files]
        return "\n".join([*HOW_TO_INSTALL, *files, *imports, "", *self.lines, ""])

    def _open(self, variable: str, path: str, reading: Mapping[str, Any]) -> None:
        self.files.append(path)
        self._call(variable, "read_table", self._literal(path), **reading)

    def _import(self, module: str, name: str) -> str:
        self.imports.setdefault(module, set()).add(name)
        return name

    def _call(self, variable: str, function: str, first: str, /, **keywords: Any) -> None:
        opening = f"{variable} = {self._import('lr_core', function)}("
        given = [first, *self._keywords(keywords)]
        whole = f"{opening}{', '.join(given)})"
        spread = [opening, *(f"    {each}," for each in given), ")"]
        self.lines += [whole] if len(whole) <= WIDEST_LINE else spread

    def _keywords(self, keywords: Mapping[str, Any]) -> list[str]:
        return [f"{name}={self._literal(value)}" for name, value in keywords.items()]

    def _step(self, step: Any) -> str:
        name = self._import("lr_core.table.steps", type(step).__name__)
        return f"{name}({', '.join(self._keywords(_changed(step)))})"

    def _second_table(self, file: FileMark) -> str:
        """Adds the line that reads a joined file, and gives its variable."""
        keywords, steps = (
            (file.keywords(), file.steps) if isinstance(file, SecondFile) else ({}, ())
        )
        self.joined += 1
        variable = "other" if self.joined == 1 else f"other_{self.joined}"
        self._open(variable, file.name, keywords)
        self._prepare(variable, steps)
        return variable

    def _prepare(self, variable: str, steps: tuple[Step, ...]) -> None:
        if steps:
            listed = [f"    {self._step(step)}," for step in steps]
            prepare = self._import("lr_core.table.steps", "prepare")
            self.lines += ["steps = [", *listed, "]", f"{variable} = {prepare}({variable}, steps)"]

    def _plan(self, plan: pd.DataFrame) -> str:
        """Adds the lines that make the plan, a column each, and gives its variable."""
        named = [name for name in plan.index.names if name is not None and name not in plan]
        plan = as_table(plan.reset_index(named) if named else plan).frame
        columns = [line for name in plan for line in self._column(name, plan[name].tolist())]
        counted = plan.index.equals(pd.RangeIndex(len(plan)))
        index = "" if counted else f", index={self._literal(plan.index.tolist())}"
        self.lines += [f"plan = {self._import('pandas', 'DataFrame')}({{", *columns, f"}}{index})"]
        return "plan"

    def _column(self, name: str, values: list[Any]) -> list[str]:
        """A column of the plan, with as many values on each line as fit."""
        lines: list[str] = []
        for value in map(self._literal, values):
            if not lines or len(lines[-1]) + len(value) + 2 > WIDEST_LINE:
                lines.append(" " * 7)
            lines[-1] += f" {value},"
        return [f"    {name!r}: [", *lines, "    ],"]

    def _literal(self, value: Any) -> str:
        if isinstance(value, pd.DataFrame):
            return self._plan(value)
        if value is pd.NaT or value is pd.NA:
            return "None"
        if isinstance(value, Mapping):
            pairs = (f"{self._literal(key)}: {self._literal(each)}" for key, each in value.items())
            return f"{{{', '.join(pairs)}}}"
        if isinstance(value, FileMark):
            return self._second_table(value)
        if isinstance(value, SummaryRow):
            kind = self._import("lr_core.table.rows", "SummaryRow")
            key = "".join(f"{self._literal(part)}, " for part in value.key)
            return f"{kind}({value.by!r}, {value.period!r}, ({key.strip()}))"
        if isinstance(value, tuple | list):
            return f"[{', '.join(map(self._literal, value))}]"
        if isinstance(value, pd.Timestamp):
            return f"{self._import('pandas', 'Timestamp')}({str(value)!r})"
        if isinstance(value, date):
            kind = self._import("datetime", "datetime" if isinstance(value, datetime) else "date")
            return f"{kind}.fromisoformat({value.isoformat()!r})"
        if isinstance(value, float) and not math.isfinite(value):
            return f"float('{value}')"
        return repr(value.item() if isinstance(value, np.generic) else value)


def _changed(settings: Any) -> dict[str, Any]:
    """The fields of a dataclass that differ from their defaults."""
    pairs = ((field, getattr(settings, field.name)) for field in fields(settings))
    return {
        field.name: value
        for field, value in pairs
        if field.default is MISSING or value != field.default
    }
