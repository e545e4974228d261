"""`explore` beside pandas, and the Explore page beside a change of x."""

from statistics import median

from benchmarks.browser import fresh_file, warmed
from benchmarks.measuring import numbers, race, report
from benchmarks.stopwatch import TimedTab, both_charts_show, chromium, has
from lr_core import explore
from tests.browser.driving import serving


def beside_corrwith() -> None:
    frame = numbers(500_000, seed=3, columns=21).copy()
    others, y = frame.drop(columns="c20"), frame["c20"]
    times = race({"ours": lambda: explore(frame, "c20"), "pandas": lambda: others.corrwith(y)})
    detail = f"{times['ours'] * 1e3:.1f} ms; corrwith {times['pandas'] * 1e3:.1f} ms"
    ratio = times["pandas"] / times["ours"]
    report("explore, 500,000 rows of 20 columns: times corrwith", ratio, least=2, detail=detail)


def change_and_open(tab: TimedTab, rows: int, columns: int) -> tuple[float, float]:
    def link(title: str):
        return tab.page.get_by_test_id("stTopNavLink").filter(has_text=title).first.click

    with fresh_file(rows, columns=columns) as (path, prefix):
        tab.time_upload(path, prefix)
    change = tab.time_change_of_x(tab.other_xs()[0])
    drawn = " && ".join(has(f".st-key-{key} .xtitle") for key in ("main_chart", "leading_charts"))
    opened = tab.time(link("Explore"), drawn)
    tab.time(link("Fit"), both_charts_show(prefix))
    return change, opened


def main() -> None:
    beside_corrwith()
    with chromium() as browser, serving() as (address, _):
        tab = warmed(browser, address)
        change_and_open(tab, 100, 5)
        for rows, columns in ((1000, 5), (1_000_000, 5), (1000, 2000)):
            rounds = [change_and_open(tab, rows, columns) for _ in range(3)]
            change, opened = map(median, zip(*rounds, strict=True))
            job = f"open Explore, {rows:,} rows of {columns:,}: changes of x"
            report(job, opened / change, most=3, detail=f"{opened:.2f} s; {change:.2f} s")


if __name__ == "__main__":
    main()
