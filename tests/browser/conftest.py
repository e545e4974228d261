import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import CHROMIUM_NAMES, OFFLINE, Tab, serving


@pytest.fixture(scope="session")
def chromium(program):
    path = program(*CHROMIUM_NAMES)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server_log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log.txt"


@pytest.fixture(scope="session")
def address(server_log):
    with server_log.open("w") as log, serving(log=log) as (address, _):
        yield address


@pytest.fixture
def new_tab(chromium, address, server_log):
    """Opens tabs, and fails the test on a script error, a traceback or an outside request."""
    contexts, faults, logged = [], [], len(server_log.read_text())

    def watch(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:", "file:")):
            faults.append(f"outside request: {request.url}")

    def open_tab(beside=None, at=address, **settings):
        settings = {"viewport": {"width": 1280, "height": 720}} | settings
        context = beside.page.context if beside else chromium.new_context(**settings)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", watch)
        return Tab(page, at)

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []
    assert "Traceback" not in server_log.read_text()[logged:]


@pytest.fixture
def tab(new_tab):
    return new_tab()
