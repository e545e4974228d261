"""Uses the app in stock Firefox, through Mozilla's Marionette. Playwright needs a patched build."""

from contextlib import contextmanager

from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.browser.driving import PATIENCE_MS, free_port

OFFLINE = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # No host name resolves. The app is reached by its number.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "toolkit.telemetry.enabled": False,
}


@contextmanager
def german_firefox(path, folder):
    """Yields a browser that keeps its profile, log and downloads in `folder`."""
    preferences = OFFLINE | {
        "browser.download.alwaysOpenPanel": False,
        "browser.download.dir": str(folder),
        "browser.download.folderList": 2,
        "intl.accept_languages": "de-DE, de",
    }
    browser = Marionette(
        bin=path,
        app="fxdesktop",
        port=free_port(),
        headless=True,
        prefs=preferences,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        browser.start_session()
        browser.set_window_rect(width=1280, height=900)
        yield browser
    finally:
        browser.cleanup()


class FirefoxTab:
    """A new Firefox tab, in the words of someone using Bestfit."""

    def __init__(self, browser, address):
        self.browser, self.address = browser, address
        browser.switch_to_window(browser.open(type="tab", focus=True)["handle"])
        # Without a language pack, only this makes scripts format numbers the German way.
        with browser.using_context("chrome"):
            browser.execute_script(
                "gBrowser.selectedBrowser.browsingContext.languageOverride = 'de-DE'"
            )

    def until(self, condition):
        redrawn = (NoSuchElementException, StaleElementException)
        wait = Wait(self.browser, PATIENCE_MS / 1000, interval=0.05, ignored_exceptions=redrawn)
        return wait.until(lambda _: condition())

    def evaluate(self, script, *arguments):
        return self.browser.execute_script(script, arguments, sandbox=None)

    def find(self, selector):
        return self.until(lambda: self.browser.find_element(By.CSS_SELECTOR, selector))

    def open(self, path="/"):
        self.browser.navigate(self.address + path)
        self.find("input[type=file]")
        return self.settle()

    def settle(self):
        """Waits until the app has been idle for a moment."""
        self.evaluate("window.idleSince = null")
        script = """
            const idle = document.querySelector('[data-test-script-state=notRunning]');
            window.idleSince = idle ? window.idleSince ?? performance.now() : null;
            return idle !== null && performance.now() - window.idleSince > 250;"""
        self.until(lambda: self.evaluate(script))
        return self

    def shows(self, text):
        self.until(lambda: text in self.find("[data-testid=stMain]").get_property("innerText"))
        return self.settle()

    def press(self, name):
        path = f"//*[self::button or self::a][contains(., '{name}')]"

        def visible():
            return [one for one in self.browser.find_elements(By.XPATH, path) if one.is_displayed()]

        self.until(visible)[0].click()
        return self.settle()

    def mouse_at(self, element, below_centre=0):
        mouse = self.browser.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        return mouse.pointer_move(0, round(below_centre), origin=element)

    def drag(self, element, down):
        mouse = self.mouse_at(element).pointer_down()
        mouse.pointer_move(0, down, duration=100, origin="pointer").pointer_up().perform()
        return self.settle()

    def paste(self, text):
        self.evaluate("return navigator.clipboard.writeText(arguments[0])", text)
        keyboard = self.browser.actions.sequence("key", "keyboard")
        is_mac = self.browser.session_capabilities["platformName"] == "mac"
        held = Keys.META if is_mac else Keys.CONTROL
        keyboard.key_down(held).send_keys("v").key_up(held).perform()
        return self.settle()

    def points(self, key, x_title):
        """The x and y values of the markers that Plotly draws, once its x axis has this title."""
        plot = f".st-key-{key} .js-plotly-plot"
        self.until(lambda: self.find(f"{plot} .xtitle").get_property("textContent") == x_title)
        return self.evaluate(
            """const {x, y} = arguments[0]._fullData.find(trace => trace.mode === 'markers');
            return [[...x], [...y]];""",
            self.find(plot),
        )
