"""The app in Chromium, beside the usual pandas, statsmodels and Plotly Express app."""

import itertools
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from playwright.sync_api import Browser

from benchmarks.measuring import as_csv, numbers, report
from benchmarks.stopwatch import IDLE, TimedTab, both_charts_show, chromium, has
from tests.browser.driving import ROOT, serving

BASELINE = Path(os.environ.get("BESTFIT_BASELINE", ROOT.parent / "shared/baseline/typical_app.py"))
SERIALS = itertools.count(1)


def baseline_command(port: int) -> list[str]:
    settings = [f"--server.port={port}", "--server.headless=true", "--server.address=127.0.0.1"]
    return [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        str(BASELINE),
        *settings,
        "--browser.gatherUsageStats=false",
    ]


@contextmanager
def fresh_file(
    rows: int, dress: Callable[[pd.DataFrame], bytes] = as_csv, columns: int = 5
) -> Iterator[tuple[Path, str]]:
    """A table that no app has seen, and the prefix of its columns' names."""
    serial = next(SERIALS)
    prefix = f"v{serial}c"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"table{serial}.csv"
        path.write_bytes(dress(numbers(rows, serial, columns, prefix)))
        yield path, prefix


def warmed(browser: Browser, address: str) -> TimedTab:
    tab = TimedTab(browser, address).open()
    with fresh_file(100) as (path, prefix):
        tab.time_upload(path, prefix)
    return tab


def upload_and_change(
    tabs: list[TimedTab], rows: int, rounds: int, **kind
) -> list[tuple[float, float]]:
    """For each app, the median seconds of an upload and of a change of x. The apps take turns."""
    uploads, changes = [[] for _ in tabs], [[] for _ in tabs]
    for _ in range(rounds):
        with fresh_file(rows, **kind) as (path, prefix):
            for place, tab in enumerate(tabs):
                uploads[place].append(tab.time_upload(path, prefix))
                others = tab.other_xs()[:2]
                changes[place] += [tab.time_change_of_x(x) for x in others]
    return [(median(up), median(change)) for up, change in zip(uploads, changes, strict=True)]


def beside_the_baseline(browser: Browser, ours: TimedTab) -> None:
    if not BASELINE.exists():
        print(f"No baseline app at {BASELINE}; set BESTFIT_BASELINE to compare.")
        return
    with serving(command=baseline_command) as (address, _):
        usual = warmed(browser, address)
        for rows, rounds, targets in ((1000, 9, (1.5, 1.6)), (100_000, 2, (10, 20))):
            mine, theirs = upload_and_change([ours, usual], rows, rounds)
            for job, own, other, least in zip(
                ("upload", "change of x"), mine, theirs, targets, strict=True
            ):
                detail = f"{own:.2f} s; baseline {other:.2f} s"
                report(
                    f"{rows:,} rows, {job}: times the baseline",
                    other / own,
                    least=least,
                    detail=detail,
                )
        usual.page.close()


def a_million_rows(tab: TimedTab) -> float:
    """Returns the seconds of a change of x at 1,000 rows, which the other targets refer to."""
    ((_, unit),) = upload_and_change([tab], 1000, 5)
    ((upload, change),) = upload_and_change([tab], 1_000_000, 3)
    report("1,000,000 rows, upload: seconds", upload)
    report(
        "1,000,000 rows, change of x: times that at 1,000",
        change / unit,
        most=2,
        detail=f"{change:.2f} s; {unit:.2f} s",
    )
    x = tab.other_xs()[-1]
    report(
        "1,000,000 rows, change of x: MB sent",
        tab.bytes_received(lambda: tab.time_change_of_x(x)) / 1e6,
        most=2,
    )
    return unit


def with_dates(frame: pd.DataFrame) -> bytes:
    hours = pd.date_range("1910-01-01", periods=len(frame), freq="h", unit="s")
    return as_csv(frame.assign(**{frame.columns[0]: hours}))


def with_text_and_blanks(frame: pd.DataFrame) -> bytes:
    random = np.random.default_rng(0)
    frame = frame.mask(random.random(frame.shape) < 0.05)
    shops = random.choice([f"shop {n}" for n in range(40)], len(frame))
    return as_csv(frame.assign(Shop=shops, Order="order " + frame.index.astype(str)))


def as_workbook(frame: pd.DataFrame) -> bytes:
    with tempfile.TemporaryFile() as file:
        frame.to_excel(file, index=False, engine="xlsxwriter")
        file.seek(0)
        return file.read()


def other_tables(tab: TimedTab) -> None:
    for name, rows, kind in (
        ("dates", 1_000_000, {"dress": with_dates}),
        ("text and blanks", 1_000_000, {"dress": with_text_and_blanks}),
        ("2,000 columns", 1000, {"columns": 2000}),
        ("workbook", 50_000, {"dress": as_workbook}),
    ):
        ((upload, change),) = upload_and_change([tab], rows, 1, **kind)
        report(
            f"{rows:,} rows, {name}, change of x: seconds", change, detail=f"upload {upload:.2f} s"
        )


def actions(tab: TimedTab, rows: int) -> dict[str, float]:
    """The first time that each other action is done on a new file."""
    page, times = tab.page, {}

    def link(title: str) -> Callable[[], None]:
        return page.get_by_test_id("stTopNavLink").filter(has_text=title).first.click

    def button(name: str) -> Callable[[], None]:
        return page.get_by_role("button", name=name).first.click

    with fresh_file(rows, with_dates) as (path, prefix):
        tab.time_upload(path, prefix)
    x = next(name for name in tab.other_xs() if name != f"{prefix}0")
    page.locator(".st-key-pick_x input").click()
    option = page.get_by_role("option", name=x, exact=True)
    times["change of x with its verdict"] = tab.time(
        option.click, f"{both_charts_show(x)} && {IDLE}"
    )
    times["compare shapes"] = tab.time(
        page.get_by_text("Compare shapes").click, has("[data-testid=stDataFrame] canvas")
    )
    tab.click_text("Compare shapes")
    times["open What if"] = tab.time(link("What if"), has(".st-key-main_chart .xtitle"))
    tab.type(x, 60)
    times["save a scenario"] = tab.time(
        button("Save to compare"), has(".st-key-contribution_chart .xtitle")
    )
    times["open Forecast"] = tab.time(
        link("Forecast"), has(".st-key-main_chart .xtitle", f"{prefix}0")
    )
    times["open Data"] = tab.time(
        link("Data"), f"{has('h1', 'columns')} && {has('[data-testid=stDataFrame] canvas')}"
    )
    tab.click_text("Filter, summarise").choose("Keep rows by", f"{prefix}1").type("Up to", 80)
    times["apply a filter"] = tab.time(
        button("Apply"), has("[data-testid=stMain] li", "Filtered out")
    )
    times["open Learn"] = tab.time(link("Learn"), has(".st-key-main_chart svg"))
    times["back to Fit"] = tab.time(link("Fit"), both_charts_show(x))
    return times


def other_actions(tab: TimedTab, unit: float) -> None:
    actions(tab, 100)  # the browser fetches each page's code once
    for rows, most in ((1000, 2), (1_000_000, 10)):
        rounds = [actions(tab, rows) for _ in range(3)]
        for action in rounds[0]:
            seconds = median(each[action] for each in rounds)
            report(
                f"{rows:,} rows, {action}: changes of x",
                seconds / unit,
                most=most,
                detail=f"{seconds:.2f} s",
            )


def start_up(browser: Browser) -> float:
    started = time.perf_counter()
    with serving() as (address, _):
        tab = TimedTab(browser, address)
        tab.page.goto(address)
        tab.page.wait_for_function(both_charts_show("Hours"))
        seconds = time.perf_counter() - started
        tab.page.close()
    return seconds


def main() -> None:
    with chromium() as browser:
        report(
            "start-up, from the command to the first chart: seconds",
            median(start_up(browser) for _ in range(3)),
        )
        with serving() as (address, _):
            tab = warmed(browser, address)
            beside_the_baseline(browser, tab)
            unit = a_million_rows(tab)
            other_tables(tab)
            other_actions(tab, unit)


if __name__ == "__main__":
    main()
