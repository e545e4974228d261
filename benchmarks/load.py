"""A class on one server, and the server's memory. All of it runs on loopback."""

import asyncio
import statistics
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from playwright.async_api import async_playwright

from benchmarks.browser import fresh_file, warmed
from benchmarks.measuring import as_csv, report
from benchmarks.stopwatch import chromium, chromium_path
from tests.browser.driving import OFFLINE, serving

PUPILS = 30
HOLD_SECONDS = 6


def megabytes(launcher) -> float:
    (server,) = psutil.Process(launcher.pid).children()
    return server.memory_info().rss / 1e6


def own_file(pupil: int) -> dict:
    """A thousand rows whose slope is the pupil's number."""
    x = np.random.default_rng(pupil).uniform(0, 100, 500).round(1).repeat(2)
    frame = pd.DataFrame({f"x{pupil}": x, f"y{pupil}": pupil * x + np.tile([5, -5], 500)})
    return {"name": f"pupil{pupil}.csv", "mimeType": "text/csv", "buffer": as_csv(frame)}


async def a_class(address: str, server: psutil.Process) -> tuple[list[float], float]:
    """Everyone uploads at the same moment, and must see their own slope and no error.

    Returns each wait, and the processor time that the server spent meanwhile.
    """

    async def upload(page, pupil: int) -> float:
        started = time.perf_counter()
        await page.locator("input[type=file]").set_input_files(own_file(pupil))
        await page.locator(".st-key-residual_chart .xtitle", has_text=f"x{pupil}").wait_for()
        await page.get_by_text(f"y{pupil} is about {pupil} higher").wait_for()
        return time.perf_counter() - started

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path(), args=OFFLINE)
        pages = {pupil: await browser.new_page() for pupil in range(1, PUPILS + 1)}
        for page in pages.values():
            page.set_default_timeout(180_000)
            await page.goto(address)
            await page.locator(".st-key-residual_chart .xtitle").wait_for()
        before = sum(server.cpu_times()[:2])
        waits = await asyncio.gather(*(upload(page, pupil) for pupil, page in pages.items()))
        spent = sum(server.cpu_times()[:2]) - before
        for pupil, page in pages.items():
            text = await page.get_by_test_id("stMain").inner_text()
            assert f"y{pupil} = {pupil} * x{pupil}" in text and "fault" not in text, text
        await browser.close()
    return waits, spent


def class_waits() -> None:
    with serving() as (address, launcher):
        (server,) = psutil.Process(launcher.pid).children()
        waits, spent = asyncio.run(a_class(address, server))
        detail = f"slowest {max(waits):.1f} s; the server's own work, in all, {spent:.1f} s"
        report(
            f"{PUPILS} uploads at once: median wait in seconds",
            statistics.median(waits),
            detail=detail,
        )


def upload(tab, rows: int) -> float:
    with fresh_file(rows) as (path, prefix):
        return tab.time_upload(path, prefix)


def memory(browser) -> None:
    with serving(environment={"BESTFIT_HOLD_MINUTES": str(HOLD_SECONDS / 60)}) as (
        address,
        launcher,
    ):
        tab = warmed(browser, address)
        idle, sizes = megabytes(launcher), []
        for _ in range(100):
            upload(tab, 100_000)
            sizes.append(megabytes(launcher))
        early, late = statistics.median(sizes[20:40]), statistics.median(sizes[80:])
        detail = f"{early:.0f} MB, then {late:.0f} MB; idle {idle:.0f} MB"
        report(
            "100 uploads: memory at the end, over that at the 30th",
            late / early,
            most=1.1,
            detail=detail,
        )
        # Every uploaded file is kept, and the two medians lie 60 uploads apart.
        with fresh_file(100_000) as (path, _):
            kept = 60 * path.stat().st_size / 1e6
        report("100 uploads: that growth, over the size of the files", (late - early) / kept)

        seconds = upload(tab, 10_000_000)
        change = tab.time_change_of_x(tab.other_xs()[0])
        (server,) = psutil.Process(launcher.pid).children()
        with Path(f"/proc/{server.pid}/status").open() as status:
            peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1e3
        detail = (
            f"upload {seconds:.1f} s, change of x {change:.1f} s, held {megabytes(launcher):.0f} MB"
        )
        report("10,000,000 rows: peak MB", peak, most=4000, detail=detail)

        tab.page.close()
        time.sleep(HOLD_SECONDS + 12)
        report("after that visitor's time is up: MB over idle", megabytes(launcher) - idle)


def memory_across_visitors(browser) -> None:
    budget = 500
    with serving(environment={"BESTFIT_MEMORY_MB": str(budget)}) as (address, launcher):
        sizes = []
        for _ in range(25):
            tab = warmed(browser, address)
            sizes.append(megabytes(launcher))
            upload(tab, 1_000_000)
            tab.page.close()
        detail = f"budget {budget} MB"
        report(
            "25 visitors with 1,000,000 rows each: most MB over idle",
            max(sizes) - sizes[0],
            detail=detail,
        )


def main() -> None:
    class_waits()
    with chromium() as browser:
        memory(browser)
        memory_across_visitors(browser)


if __name__ == "__main__":
    main()
