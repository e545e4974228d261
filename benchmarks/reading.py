"""Times read_table beside pandas. Run `python -m benchmarks.reading`."""

import io
import multiprocessing
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pyarrow as pa
import pyarrow.csv

from lr_core.reading import read_table

MILLION = 1_000_000


def sales(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    days = np.datetime64("2000-01-01") + np.sort(random.integers(0, 9000, rows))
    return pd.DataFrame(
        {
            "Date": days,
            "Region": random.choice(["North", "South", "East", "West"], rows),
            "Units": random.integers(1, 500, rows),
            "Price": random.uniform(1, 900, rows).round(2),
            "Weight": random.normal(50, 10, rows).round(6),
        }
    )


def as_csv(frame: pd.DataFrame, separator: str = ",") -> bytes:
    table = pa.Table.from_pandas(frame, preserve_index=False)
    if "Date" in frame and frame["Date"].dtype.kind == "M":
        table = table.set_column(0, "Date", table["Date"].cast(pa.date32()))
    body = io.BytesIO()
    style = pyarrow.csv.WriteOptions(
        include_header=False, delimiter=separator, quoting_style="none"
    )
    pyarrow.csv.write_csv(table, body, style)
    return separator.join(frame.columns).encode() + b"\n" + body.getvalue()


def european(frame: pd.DataFrame) -> bytes:
    codes, days = pd.factorize(frame["Date"])
    written = frame.assign(Date=days.strftime("%d/%m/%Y")[codes])
    return as_csv(written, ";").replace(b".", b",")


def other_files() -> dict[str, bytes]:
    random = np.random.default_rng(1)
    frame = sales(MILLION // 4)
    wide = pd.DataFrame(random.normal(size=(500, 4000)).round(4)).add_prefix("x")
    words = np.array(["red", "quiet", "harbour", "engine", "paper", "winter", "glass"])
    texts = {
        f"Text {at}": pd.Series(random.choice(words, len(frame))) + " no " + frame.index.astype(str)
        for at in range(4)
    }
    holes = frame.mask(random.random(frame.shape) < 0.1)
    money = frame.assign(Price="$" + frame["Price"].astype(str))
    marked = frame.assign(Price=frame["Price"].astype(str).mask(holes["Price"].isna(), "n/a"))
    return {
        "4,000 columns": as_csv(wide),
        "mostly text": as_csv(frame.assign(**texts)),
        "a tenth blank": as_csv(holes),
        "n/a in a column": as_csv(marked),
        "currency signs": as_csv(money),
        "a title and a footnote": b"Sales,,,,\n" + as_csv(frame) + b"Source: the ledger\n",
    }


def best_times(*jobs: Callable[[], object], rounds: int = 5) -> list[float]:
    """The jobs take turns, so that a busy moment slows them alike."""
    times = np.empty((rounds, len(jobs)))
    for turn in range(rounds):
        for at, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            times[turn, at] = time.perf_counter() - start
    return times.min(axis=0).tolist()


def beside_pandas(data: bytes, rounds: int = 5) -> tuple[float, float]:
    ours, theirs = best_times(
        lambda: read_table(data),
        lambda: pd.read_csv(io.BytesIO(data), low_memory=False),
        rounds=rounds,
    )
    return ours, theirs


def peak_growth(path: Path) -> int:
    """The most memory that reading a file adds to a fresh process."""
    read_table(b"x,y\n1,2\n")
    process = psutil.Process()
    before = peak = process.memory_info().rss
    reader = threading.Thread(target=read_table, args=(path,))
    reader.start()
    while reader.is_alive():
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.001)
    return peak - before


def memory_ratio(data: bytes) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sales.csv"
        path.write_bytes(data)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            return fresh.submit(peak_growth, path).result() / len(data)


def report(job: str, ratio: float, limit: float | None = None, seconds: float = 0) -> bool:
    is_met = limit is None or ratio <= limit
    target = "" if limit is None else f"target at most {limit:g}: {'met' if is_met else 'MISSED'}"
    taken = f"{seconds * 1000:,.1f} ms" if seconds else ""
    print(f"{job:<62}{ratio:6.2f} {taken:>11}  {target}", flush=True)
    return is_met


def main() -> bool:
    frame = sales(MILLION)
    clean, continental = as_csv(frame), european(frame)
    ours, pandas, arrow, ours_european = best_times(
        lambda: read_table(clean),
        lambda: pd.read_csv(io.BytesIO(clean)),
        lambda: pyarrow.csv.read_csv(pa.BufferReader(clean)),
        lambda: read_table(continental),
        rounds=9,
    )
    met = [
        report("Clean million rows, time ÷ pandas.read_csv", ours / pandas, 1, ours),
        report("Clean million rows, time ÷ bare pyarrow.csv", ours / arrow),
        report("European million rows ÷ pandas on the clean file", ours_european / pandas, 3),
        report("European million rows ÷ our clean file", ours_european / ours, 3, ours_european),
        report("Clean million rows, peak memory ÷ file size", memory_ratio(clean), 6),
        report("European million rows, peak memory ÷ file size", memory_ratio(continental), 6),
    ]
    large = as_csv(sales(10 * MILLION))
    one, ten = best_times(lambda: read_table(clean), lambda: read_table(large), rounds=3)
    met.append(report("Ten million rows, time a row ÷ that of a million", ten / one / 10, 1.5, ten))
    met.append(report("Ten million rows, peak memory ÷ file size", memory_ratio(large), 6))

    ours, pandas = beside_pandas(as_csv(sales(1000)), rounds=50)
    report("Clean 1,000 rows, time ÷ pandas.read_csv", ours / pandas, seconds=ours)
    for kind, data in other_files().items():
        ours, pandas = beside_pandas(data)
        report(f"With {kind}, time ÷ pandas.read_csv", ours / pandas, seconds=ours)
    workbook = io.BytesIO()
    sales(50_000).to_excel(workbook, index=False, engine="xlsxwriter")
    ours, pandas = best_times(
        lambda: read_table(workbook.getvalue()),
        lambda: pd.read_excel(workbook, engine="calamine"),
        rounds=3,
    )
    report("Workbook of 50,000 rows ÷ pandas.read_excel with calamine", ours / pandas, seconds=ours)
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
