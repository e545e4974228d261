"""Times read_table beside pandas. Run `python -m benchmarks.reading`."""

import io
import multiprocessing
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pyarrow as pa

from benchmarks.measuring import as_csv, race, report
from lr_core import read_table

MILLION = 1_000_000
TARGETS = {"a tenth blank": 1.5, "n/a in a column": 1.5, "a title and a footnote": 1.5}


def sales(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    days = np.datetime64("2000-01-01") + np.sort(random.integers(0, 9000, rows))
    return pd.DataFrame(
        {
            "Date": pd.Series(days).astype(pd.ArrowDtype(pa.date32())),
            "Region": random.choice(["North", "South", "East", "West"], rows),
            "Units": random.integers(1, 500, rows),
            "Price": random.uniform(1, 900, rows).round(2),
            "Weight": random.normal(50, 10, rows).round(6),
        }
    )


def european(frame: pd.DataFrame) -> bytes:
    codes, days = pd.factorize(frame["Date"])
    written = frame.assign(Date=pd.DatetimeIndex(days).strftime("%d/%m/%Y")[codes])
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


def beside_pandas(
    job: str, data: bytes, peer: Callable = pd.read_csv, most: float | None = None
) -> None:
    times = race({"ours": lambda: read_table(data), "pandas": lambda: peer(io.BytesIO(data))}, 5)
    detail = f"{times['ours'] * 1e3:,.1f} ms"
    report(f"{job}: time over pandas'", times["ours"] / times["pandas"], most=most, detail=detail)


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


def main() -> None:
    frame = sales(MILLION)
    clean, continental, large = as_csv(frame), european(frame), as_csv(sales(10 * MILLION))
    times = race(
        {
            "clean": lambda: read_table(clean),
            "pandas": lambda: pd.read_csv(io.BytesIO(clean)),
            "European": lambda: read_table(continental),
        }
    )
    times |= race({"large": lambda: read_table(large)}, 3)
    for job, name, against, most in (
        ("clean million rows: time over pandas'", "clean", times["pandas"], 1),
        ("European million rows: time over our clean file's", "European", times["clean"], 3),
        ("ten million rows: time a row, over that at a million", "large", 10 * times["clean"], 1.5),
    ):
        report(job, times[name] / against, most=most, detail=f"{times[name] * 1e3:,.0f} ms")
    for name, data in (("clean", clean), ("European", continental), ("ten million rows", large)):
        report(f"{name}: peak memory over the file's size", memory_ratio(data), most=6)

    beside_pandas("clean 1,000 rows", as_csv(sales(1000)))
    for kind, data in other_files().items():
        beside_pandas(kind, data, partial(pd.read_csv, low_memory=False), TARGETS.get(kind))
    workbook = io.BytesIO()
    sales(50_000).to_excel(workbook, index=False, engine="xlsxwriter")
    peer = partial(pd.read_excel, engine="calamine")
    beside_pandas("workbook of 50,000 rows", workbook.getvalue(), peer)


if __name__ == "__main__":
    main()
