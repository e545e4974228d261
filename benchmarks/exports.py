"""Sizes and times of the exports, beside pandas writing the same rows.

Run with `python -m benchmarks.exports`. pandas is handed the finished table, while Bestfit's times
include the predictions, and for the workbook the verdict, the chart and the calculator too.
"""

import io
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.measuring import race, report
from lr_core import fit
from lr_core.present import report_html, results_csv, workbook
from lr_core.present.exports.progress import Stage
from lr_core.present.exports.tables import row_table


def orders(rows: int) -> pd.DataFrame:
    """A label, an x and a y, with one y in a hundred blank."""
    random = np.random.default_rng(0)
    weight = random.uniform(1, 40, rows).round(2)
    cost = (4 + 1.5 * weight + random.normal(0, 3, rows)).round(2)
    cost[random.random(rows) < 0.01] = np.nan
    names = "Order " + pd.Series(np.arange(rows)).astype("str")
    return pd.DataFrame({"Order": names, "Weight": weight, "Cost": cost})


def ours(export: Callable[..., bytes | str], frame: pd.DataFrame) -> bytes:
    made = export(fit(frame, "Cost", "Weight"), label="Order")
    return made.encode() if isinstance(made, str) else made


def pandas_csv(table: pd.DataFrame) -> bytes:
    return table.to_csv().encode("utf-8-sig")


def pandas_workbook(table: pd.DataFrame) -> bytes:
    out = io.BytesIO()
    table.to_excel(out, engine="xlsxwriter")
    return out.getvalue()


def main() -> None:
    for rows, rounds in ((1000, 7), (1_000_000, 1)):
        frame = orders(rows)
        table = row_table(fit(frame, "Cost", "Weight"), "Order", Stage())
        report(f"report, {rows:,} rows: MB", len(ours(report_html, frame)) / 1e6, most=8)
        for name, export, peer in (
            ("CSV", results_csv, pandas_csv),
            ("workbook", workbook, pandas_workbook),
        ):
            times = race(
                {"ours": partial(ours, export, frame), "pandas": partial(peer, table)}, rounds
            )
            detail = f"{times['ours']:.3f} s"
            report(
                f"{name}, {rows:,} rows: times pandas' speed",
                times["pandas"] / times["ours"],
                detail=detail,
            )


if __name__ == "__main__":
    main()
