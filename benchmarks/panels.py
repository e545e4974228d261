"""Groups, joins, lags and plans on daily sales of many shops, in `lr_core` and in the browser."""

from collections.abc import Callable
from statistics import median

import numpy as np
import pandas as pd
import pyarrow as pa

from benchmarks.browser import SERIALS, upload_and_change, warmed
from benchmarks.measuring import as_csv, race, report
from benchmarks.stopwatch import TimedTab, chromium
from lr_core import Workspace, diagnose, fit, forecast, read_table
from lr_core.table.steps import Change, Join, Summarise, prepare
from tests.browser.driving import serving

# By rows: how many shops share them.
SHOPS = {1000: 4, 1_000_000: 200}


def sales_and_weather(rows: int) -> tuple[bytes, bytes]:
    """Two CSV files that no run has seen: one row for each shop and day, and one for each day."""
    random, shops = np.random.default_rng(next(SERIALS)), SHOPS[rows]
    days = pd.date_range(end="2024-12-31", periods=rows // shops)
    dates = pd.Series(days).astype(pd.ArrowDtype(pa.date32()))
    day, shop = np.divmod(np.arange(rows), shops)
    price = random.uniform(3, 5, rows).round(2)
    season = 0.2 * (days.day_of_week > 4) + 0.2 * np.sin(days.day_of_year.to_numpy() / 58)
    logs = random.uniform(6, 7, shops)[shop] - 1.2 * np.log(price) + season[day]
    sales = {
        "Date": dates.array[day],
        "Shop": pd.Series([f"shop {n}" for n in range(shops)]).array[shop],
        "Region": np.array(["North", "South", "East", "West"])[shop % 4],
        "Price": price,
        "Sales": np.exp(logs + random.normal(0, 0.1, rows)).round(),
    }
    weather = {"Date": dates, "Rain": random.gamma(1, 3, len(days)).round(1)}
    return as_csv(pd.DataFrame(sales)), as_csv(pd.DataFrame(weather))


def in_python(rows: int) -> None:
    content, second = sales_and_weather(rows)
    weather, frame = read_table(second), read_table(content).frame
    month = pd.Grouper(key="Date", freq="MS")
    work = Workspace.of(content, y="Sales", x="Price")
    # Each job's first item is ours, and its second, if any, the same job in pandas.
    jobs: dict[str, list[Callable]] = {
        "join": [
            lambda table: prepare(table, [Join(weather, "Date", "Date")]),
            lambda: frame.merge(weather.frame, "left", "Date"),
        ],
        "change within each shop": [
            lambda table: prepare(table, [Change("Up", "Sales", time="Date", by="Shop")]),
            lambda: frame.sort_values("Date").groupby("Shop")["Sales"].diff(),
        ],
        "sum by month and shop": [
            lambda table: prepare(table, [Summarise("Date", "sum", "month", per="Shop")]),
            lambda: frame.groupby([month, "Shop"])[["Price", "Sales"]].sum(),
        ],
        "lines by region, with verdict": [
            lambda table: diagnose(fit(table, "Sales", "Price", by="Region"))
        ],
        "shares": [lambda table: fit(table, "Sales", ["Price", "Region", "Date"]).shares],
        "estimated weights": [lambda table: fit(table, "Sales", "Price", weights="estimated")],
        "forecast for each shop": [lambda table: forecast(table, "Sales", "Date", 28, by="Shop")],
        "the same with a driver": [
            lambda table: forecast(table, "Sales", "Date", 28, by="Shop", drivers="Price")
        ],
        "save": [lambda _: work.save()],
    }
    for job, (ours, *peer) in jobs.items():
        # A table remembers what was worked out about it, so each round gets a new one.
        tables = [read_table(content) for _ in range(3)]
        runners = {"ours": lambda ours=ours, tables=tables: ours(tables.pop())}
        times = race(runners | dict(zip(["pandas"], peer, strict=False)), 3)
        detail = f"pandas {times['pandas'] * 1e3:.1f} ms" if peer else ""
        report(f"{rows:,} rows, {job}: ms", times["ours"] * 1e3, detail=detail)


def in_browser(tab: TimedTab, rows: int) -> dict[str, float]:
    page, times = tab.page, {}
    content, second = sales_and_weather(rows)

    def button(name: str, pattern: str) -> float:
        return tab.time_run(page.get_by_role("button", name=name).first.click, pattern)

    tab.go("Fit").upload("sales.csv", content)
    tab.choose("What to predict", "Sales").choose("Predict from", "Price")
    times["separate lines"] = tab.time_choice("Separate lines for", "Region", "Parallel lines")
    times["undo"] = button("Undo", "with the best fit")
    times["a second predictor"] = tab.time_choice("More predictors", "Date", "held fixed")
    page.keyboard.press("Escape")

    tab.go("Data").click_text("Filter, summarise").click_text("Join a file")
    file = {"name": "weather.csv", "mimeType": "text/csv", "buffer": second}
    tab.main.locator("input[type=file]").set_input_files(file)
    tab.shows("weather.csv has").settle()
    times["join"] = button("Apply", "rows matched")
    tab.click_text("Change or lag")
    tab.choose("Of", "Sales").choose("Within each", "Shop")
    times["change within each shop"] = button("Apply", "Sales change")

    link = page.get_by_test_id("stTopNavLink").filter(has_text="Forecast").first
    times["open Forecast"] = tab.time_run(link.click, "Track record")
    times["forecast for each shop"] = tab.time_choice("Forecast for each", "Shop", "All together:")
    times["another shop's chart"] = tab.time_choice("Chart of", "shop 1", "Shop shop 1")
    tab.click_text("Prices, promotions and holidays")
    times["a driver"] = tab.time_choice("What drives", "Price", "Your plan")
    page.keyboard.press("Escape")
    tab.type("Percent", 5)
    times["a plan"] = button("Add to the plan", "5% from")
    times["holidays"] = tab.time_choice("Public holidays", "France", "France|the holidays")
    return times


def main() -> None:
    for rows in SHOPS:
        in_python(rows)
    with chromium() as browser, serving() as (address, _):
        tab = warmed(browser, address)
        ((_, unit),) = upload_and_change([tab], 1000, 3)
        in_browser(tab, 1000)  # the browser fetches each page's code once
        for rows, count in ((1000, 3), (1_000_000, 1)):
            rounds = [in_browser(tab, rows) for _ in range(count)]
            for action in rounds[0]:
                seconds = median(each[action] for each in rounds)
                job = f"{rows:,} rows, {action}: changes of x"
                report(job, seconds / unit, detail=f"{seconds:.2f} s")


if __name__ == "__main__":
    main()
