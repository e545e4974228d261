"""Times what a visitor waits for, inside the browser: from their action to the painted answer."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.browser.driving import CHROMIUM_NAMES, OFFLINE, Tab

IDLE = "document.querySelector('[data-test-script-state=notRunning]')"
WATCH = """([event, condition]) => {
    const done = new Function(`return ${condition}`);
    window.waited = new Promise((resolve) => addEventListener(event, () => {
        const start = performance.now();
        const painted = () => setTimeout(() => resolve((performance.now() - start) / 1000));
        const look = () => (done() ? painted() : requestAnimationFrame(look));
        requestAnimationFrame(look);
    }, {capture: true, once: true}));
}"""


def has(selector: str, text: str = "") -> str:
    """A condition: something that matches the selector holds the text."""
    return (
        f"[...document.querySelectorAll({selector!r})].some(e => e.textContent.includes({text!r}))"
    )


def both_charts_show(name: str) -> str:
    return " && ".join(
        has(f".st-key-{key} .xtitle", name) for key in ("fit_chart", "residual_chart")
    )


def chromium_path() -> str:
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)))


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=OFFLINE)


class TimedTab(Tab):
    def __init__(self, browser: Browser, address: str) -> None:
        super().__init__(browser.new_page(viewport={"width": 1280, "height": 900}), address)
        self.page.set_default_timeout(300_000)

    def time(self, act: Callable[[], object], condition: str, event: str = "pointerdown") -> float:
        self.page.evaluate(WATCH, [event, condition])
        act()
        seconds = self.page.evaluate(
            "Promise.race([waited, new Promise((_, fail) => setTimeout(fail, 2e5, 'no answer'))])"
        )
        self.settle()
        return seconds

    def time_run(self, act: Callable[[], object], pattern: str) -> float:
        """Until the run is over, and the page has text that newly matches the pattern."""
        says = f"/{pattern}/.test(document.querySelector('[data-testid=stMain]').textContent)"
        assert not self.page.evaluate(says), pattern
        return self.time(act, f"{IDLE} && {says}")

    def time_choice(self, label: str, option: str, pattern: str) -> float:
        return self.time_run(self.option_in(label, option).click, pattern)

    def time_upload(self, path: Path, x: str) -> float:
        box = self.page.locator("input[type=file]").first
        return self.time(lambda: box.set_input_files(path), both_charts_show(x), "change")

    def other_xs(self) -> list[str]:
        """The columns in the list for x that are neither x nor y now."""
        x, y = (self.page.locator(f".st-key-pick_{axis} input") for axis in "xy")
        chosen = (x.input_value(), y.input_value())
        x.click()
        self.page.get_by_role("option").first.wait_for()
        names = self.page.get_by_role("option").all_inner_texts()
        self.page.keyboard.press("Escape")
        x.blur()
        return [name for name in names if name not in chosen]

    def time_change_of_x(self, x: str) -> float:
        box = self.page.locator(".st-key-pick_x input")
        box.click()
        option = self.page.get_by_role("option", name=x, exact=True)
        option.hover()
        self.page.wait_for_timeout(200)
        return self.time(option.click, both_charts_show(x))

    def bytes_received(self, act: Callable[[], object]) -> int:
        frames: list[int] = []
        wire = self.page.context.new_cdp_session(self.page)
        wire.send("Network.enable")
        # A binary frame is reported in base64.
        wire.on(
            "Network.webSocketFrameReceived",
            lambda e: frames.append(len(e["response"]["payloadData"]) * 3 // 4),
        )
        act()
        wire.detach()
        return sum(frames)
