"""Starts the app and uses it in Chromium. The benchmarks drive it the same way."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(*arguments, command=None, environment=None, log=subprocess.DEVNULL):
    """Yields the app's address and its process. `command` takes a port and gives a command."""
    port = free_port()
    launcher = [sys.executable, "-P", str(ROOT / "lr_core/launcher.py"), "--no-browser"]
    words = command(port) if command else [*launcher, "--port", str(port)]
    settings = os.environ | (environment or {})
    with subprocess.Popen([*words, *arguments], env=settings, stdout=log, stderr=log) as process:
        try:
            _wait_for(port, process)
            yield f"http://127.0.0.1:{port}", process
        finally:
            process.terminate()


def _wait_for(port, process):
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError("the app did not start")


class Tab:
    """One browser tab, in the words of someone using Bestfit."""

    def __init__(self, page, address):
        self.page, self.address = page, address
        self.main = page.get_by_test_id("stMain")
        page.set_default_timeout(PATIENCE_MS)

    def open(self, path="/"):
        self.page.goto(self.address + path)
        self.page.locator("input[type=file]").first.wait_for(state="attached")
        return self.settle()

    def settle(self):
        """Waits until the app has been idle for a moment."""
        self.page.evaluate("window.idleSince = null")
        self.page.wait_for_function(
            """() => {
                const idle = document.querySelector('[data-test-script-state=notRunning]');
                window.idleSince = idle ? window.idleSince ?? performance.now() : null;
                return idle && performance.now() - window.idleSince > 250;
            }"""
        )
        return self

    def upload(self, name, content):
        content = content.encode() if isinstance(content, str) else content
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        box = self.page.get_by_test_id("stSidebar").locator("input[type=file]")
        old = box.element_handle()
        box.set_input_files(file)
        self.page.wait_for_function("box => !box.isConnected", arg=old)
        return self.settle()

    def go(self, title):
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).first.click()
        return self.settle()

    def choose(self, label, option):
        self.option_in(label, option).click()
        return self.settle()

    def option_in(self, label, option):
        """Opens a select box, and gives the option to click."""
        box = self.page.get_by_role("combobox", name=label).first
        # A scroll closes an open list, so the scroll must be over before the click.
        box.hover()
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        box.click()
        box.fill(option)
        return self.page.get_by_role("option", name=option, exact=True)

    def type(self, label, text):
        box = self.page.get_by_label(label, exact=True).and_(self.page.locator("input, textarea"))
        box.fill(str(text))
        box.blur()
        return self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()
        return self.settle()

    def click_text(self, text):
        self.page.get_by_text(text).first.click()
        return self.settle()

    def shows(self, *texts):
        for text in texts:
            expect(self.main).to_contain_text(text)
        return self

    def chart(self, key):
        plot = self.page.locator(f".st-key-{key} .js-plotly-plot")
        plot.locator(".xtitle").wait_for()
        return plot

    def traces(self, key):
        """What Plotly is drawing, with arrays decoded."""
        return self.chart(key).evaluate(
            """plot => plot._fullData.map(({type, mode, name, x, y, customdata}) => ({
                type, mode, name, x: [...x], y: [...y], rows: [...(customdata ?? [])],
            }))"""
        )

    def spot(self, key, x, y):
        """Where a value of a chart lies on the screen."""
        plot = self.chart(key)
        plot.scroll_into_view_if_needed()
        return plot.evaluate(
            """(plot, [x, y]) => {
                const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
                const along = (axis, value) => axis._offset + axis.d2p(value);
                return [box.left + along(xaxis, x), box.top + along(yaxis, y)];
            }""",
            [x, y],
        )

    def drag(self, start, *through):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        for point in through:
            mouse.move(*point, steps=4)
        mouse.up()
        return self.settle()
