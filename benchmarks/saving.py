"""Saving and opening work in the browser, beside the upload of the same rows."""

import time
from statistics import median

from benchmarks.browser import fresh_file, warmed
from benchmarks.measuring import report
from benchmarks.stopwatch import TimedTab, chromium
from tests.browser.driving import serving


def upload_save_and_open(tab: TimedTab, rows: int) -> tuple[float, float, float]:
    with fresh_file(rows) as (path, prefix), fresh_file(100) as (other, other_prefix):
        upload = tab.time_upload(path, prefix)
        button = tab.press("Export").page.get_by_role("button", name="Save my work")
        button.hover()
        with tab.page.expect_download() as download:
            started = time.perf_counter()
            button.click()
        download.value.path()
        save = time.perf_counter() - started
        download.value.save_as(saved := path.with_name(download.value.suggested_filename))
        assert saved.suffix == ".bestfit"
        tab.page.keyboard.press("Escape")
        tab.settle().time_upload(other, other_prefix)
        return upload, save, tab.time_upload(saved, prefix)


def main() -> None:
    with chromium() as browser, serving() as (address, _):
        tab = warmed(browser, address)
        upload_save_and_open(tab, 100)
        for rows in (1000, 1_000_000):
            rounds = [upload_save_and_open(tab, rows) for _ in range(3)]
            upload, *times = map(median, zip(*rounds, strict=True))
            for job, seconds in zip(("save", "open"), times, strict=True):
                detail = f"{seconds:.2f} s; upload {upload:.2f} s"
                report(f"{rows:,} rows, {job}: uploads", seconds / upload, most=2, detail=detail)


if __name__ == "__main__":
    main()
