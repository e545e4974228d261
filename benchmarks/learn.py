"""The Learn page in Chromium: dragging, refitting, and switching lesson.

Run as `python -m benchmarks.learn`.
"""

from functools import partial
from statistics import median

from playwright.sync_api import Locator

from benchmarks.browser import upload_and_change, warmed
from benchmarks.measuring import report
from benchmarks.stopwatch import TimedTab, chromium
from tests.browser.driving import serving

LESSONS = (2, 3, 4, 5, 1)
# Counts only the frames in which the squares have moved.
COUNT_FRAMES = """() => {
    const shown = () => document.querySelector('.lesson-square').getAttribute('height');
    let last = shown();
    window.frameTimes = [];
    const look = (now) => {
        if (shown() !== last) frameTimes.push(now);
        last = shown();
        window.looking = requestAnimationFrame(look);
    };
    look();
}"""
FRAME_RATE = """() => {
    cancelAnimationFrame(looking);
    return 1000 * (frameTimes.length - 1) / (frameTimes.at(-1) - frameTimes[0]);
}"""
LINE = "document.querySelector('.lesson-line').getAttribute('points')"


def take_hold(tab: TimedTab, grip: Locator) -> tuple[float, float]:
    box = grip.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.settle()
    return x, y


def switch_to(tab: TimedTab, lesson: int) -> float:
    button = tab.page.get_by_role("radio", name=f"{lesson} · ")
    return tab.time(button.click, f"document.querySelector('.st-key-lesson_{lesson} polyline')")


def frames_a_second(tab: TimedTab) -> float:
    if (squares := tab.page.locator(".lesson-square").count()) != 50:
        raise RuntimeError(f"expected 50 squares, found {squares}")
    x, y = take_hold(tab, tab.page.locator(".lesson-grip").first)
    tab.page.evaluate(COUNT_FRAMES)
    for reach in (120, -120, 120, -120):
        tab.page.mouse.move(x, y + reach, steps=60)
    rate = tab.page.evaluate(FRAME_RATE)
    tab.page.mouse.up()
    return rate


def refit_seconds(tab: TimedTab) -> list[float]:
    """From each move of a held point to the painted new line."""
    x, y = take_hold(tab, tab.page.locator(".lesson-grip").last)
    times = []
    for step in range(-35, 36, 10):
        move = partial(tab.page.mouse.move, x, y + step)
        times.append(tab.time(move, f"{LINE} !== {tab.page.evaluate(LINE)!r}", "pointermove"))
    tab.page.mouse.up()
    return times


def main() -> None:
    with serving() as (address, _), chromium() as browser:
        tab, unit = warmed(browser, address), None
        for rows in (1000, 1_000_000):
            tab.go("Fit")
            ((_, change),) = upload_and_change([tab], rows, 2)
            unit = unit or change
            tab.go("Learn").click_text("1 · ").click_text("My data")
            report(f"{rows:,} rows, dragging 50 squares: frames/s", frames_a_second(tab), least=30)
            tab.settle()
            switches = {lesson: switch_to(tab, lesson) for lesson in LESSONS}
            report(
                f"{rows:,} rows, slowest lesson: times a change of x",
                max(switches.values()) / unit,
                most=2,
                detail="; ".join(f"{lesson}: {time:.2f} s" for lesson, time in switches.items()),
            )
            switch_to(tab, 4)
            times = refit_seconds(tab)
            report(
                f"{rows:,} rows, refit after a moved point: ms",
                1000 * median(times),
                most=250,
                detail=f"slowest {1000 * max(times):.0f} ms",
            )


if __name__ == "__main__":
    main()
