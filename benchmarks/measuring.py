"""What the benchmarks share: made-up tables, timing, and a figure printed beside its target."""

import io
import statistics
import time
from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv


def numbers(rows: int, seed: int, columns: int = 5, prefix: str = "c") -> pd.DataFrame:
    """Columns of figures with three decimals. The last follows the others."""
    random = np.random.default_rng(seed)
    x = random.normal(50, 15, (rows, columns - 1))
    y = x @ random.uniform(0.5, 2, columns - 1) + random.normal(0, 12, rows)
    names = [f"{prefix}{place}" for place in range(columns)]
    return pd.DataFrame(np.column_stack([x, y]).round(3), columns=names)


def as_csv(frame: pd.DataFrame, separator: str = ",") -> bytes:
    sink = io.BytesIO()
    options = pyarrow.csv.WriteOptions(
        delimiter=separator, quoting_style="none", quoting_header="none"
    )
    pyarrow.csv.write_csv(pa.Table.from_pandas(frame, preserve_index=False), sink, options)
    return sink.getvalue()


def race(runners: dict[str, Callable[[], object]], rounds: int = 7) -> dict[str, float]:
    """Median seconds. The runners take turns, so that drift in the machine falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in runners}
    for _ in range(rounds):
        for name, run in runners.items():
            time.sleep(0.2)  # BLAS threads spin for a while after their work, and would take a core
            start = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(each) for name, each in times.items()}


def report(
    job: str,
    value: float,
    *,
    least: float | None = None,
    most: float | None = None,
    detail: str = "",
) -> None:
    target, met = "", True
    if least is not None:
        target, met = f"≥ {least:g}", value >= least
    if most is not None:
        target, met = f"≤ {most:g}", value <= most
    verdict = "" if not target else "met" if met else "MISSED"
    print(f"{job:<58}{value:>9.2f}  {target:<8}{verdict:<8}{detail}", flush=True)
