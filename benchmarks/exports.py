"""Sizes and times of the exports, beside pandas writing the same rows.

Run with `python -m benchmarks.exports`. pandas is handed the finished table, while Bestfit's times
include the predictions, and for the workbook the verdict, the chart and the calculator too.
"""

import argparse
import io
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from lr_core import fit
from lr_core.present import report_html, results_csv, workbook
from lr_core.present.exports.progress import Stage
from lr_core.present.exports.tables import row_table

SIZES = (1_000, 1_000_000)
# A quick job is timed several times, and its best time kept.
PATIENCE_SECONDS = 2
MOST_RUNS = 7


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


def timed(make: Callable[[], bytes]) -> tuple[float, float]:
    """Seconds and megabytes."""
    times: list[float] = []
    while sum(times) < PATIENCE_SECONDS and len(times) < MOST_RUNS:
        start = time.perf_counter()
        size = len(make())
        times.append(time.perf_counter() - start)
    return min(times), size / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=SIZES)
    sizes = parser.parse_args().rows
    print("| rows | file | Bestfit | size | pandas | its size | times as fast |")
    print("| --: | --- | --: | --: | --: | --: | --: |")
    for rows in sizes:
        frame = orders(rows)
        table = row_table(fit(frame, "Cost", "Weight"), "Order", Stage())
        for name, export, peer in (
            ("report", report_html, None),
            ("CSV", results_csv, pandas_csv),
            ("workbook", workbook, pandas_workbook),
        ):
            seconds, size = timed(partial(ours, export, frame))
            beside = "| |"
            if peer is not None:
                its_seconds, its_size = timed(partial(peer, table))
                beside = f"{its_seconds:.3f} s | {its_size:.2f} MB | {its_seconds / seconds:.1f}"
            print(f"| {rows:,} | {name} | {seconds:.3f} s | {size:.2f} MB | {beside} |", flush=True)


if __name__ == "__main__":
    main()
