"""Charts draw behind a proxy, and say so when they cannot."""

import re
import select
import socket
import threading
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import axe_faults
from tests.browser.driving import serving

PREFIX = b"/~/+"


class StrippingProxy(StreamRequestHandler):
    """Serves the app under PREFIX only. It drops the port from `Host`, as nginx's `$host` does."""

    rbufsize = 0

    def handle(self):
        head = b""
        while (line := self.rfile.readline()).strip():
            head += line
        method, _, rest = head.partition(b" ")
        if not rest.startswith(PREFIX + b"/"):
            self.wfile.write(b"HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n")
            return
        rest = re.sub(rb"(?im)^(host: [^:]+):\d+", rb"\1", rest.removeprefix(PREFIX))
        # One request to a connection, so that every request's prefix is stripped.
        rest = re.sub(rb"(?im)^connection: keep-alive", b"Connection: close", rest)
        with socket.create_connection(self.server.app) as app, suppress(ConnectionError):
            app.sendall(method + b" " + rest + b"\r\n")
            other = {app: self.connection, self.connection: app}
            while data := (source := select.select(list(other), [], [])[0][0]).recv(65536):
                other[source].sendall(data)


@pytest.fixture
def proxied(address):
    with ThreadingTCPServer(("127.0.0.1", 0), StrippingProxy) as proxy:
        proxy.app, proxy.daemon_threads = ("127.0.0.1", urlsplit(address).port), True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_address[1]}{PREFIX.decode()}"
        proxy.shutdown()


def drawn(tab):
    return tab.main.locator(".js-plotly-plot .xtitle").first


def test_charts_draw_behind_a_proxy_that_strips_a_prefix(new_tab, proxied):
    tab = new_tab(at=proxied).open()
    expect(drawn(tab)).to_be_visible()
    tab.upload("plants.csv", "water,height\n1,3\n2,5\n3,8\n4,9\n5,12\n")
    expect(drawn(tab)).to_have_text("water")
    tab.go("Forecast").page.reload()
    assert tab.page.url.startswith(f"{proxied}/forecast")
    tab.settle().go("Fit")
    expect(drawn(tab)).to_have_text("water")
    tab.go("Learn").press("Copy link")
    expect(tab.page.get_by_test_id("stCode")).to_have_text(f"{proxied}/learn?lesson=1")


@pytest.mark.parametrize(
    "answer", [{"status": 404}, {"content_type": "text/javascript", "body": ""}]
)
def test_a_chart_says_that_plotly_did_not_load_and_draws_once_it_does(tab, answer):
    tab.page.route("**/plotly-*.js", lambda route: route.fulfill(**answer))
    message = tab.open().main.get_by_role("alert").filter(has_text="(Plotly) did not load")
    expect(message.first).to_contain_text(f"{tab.address}/plotly-")
    assert axe_faults(tab) == []
    tab.page.unroute("**/plotly-*.js")
    tab.upload("plants.csv", "water,height\n1,3\n2,5\n3,8\n4,9\n5,12\n")
    expect(drawn(tab)).to_have_text("water")
    expect(message).to_have_count(0)


def test_the_figure_for_print_says_that_plotly_did_not_load(tab):
    tab.page.route("**/plotly-*.js", lambda route: route.fulfill(status=404))
    tab.open().press("Export").press("Figure")
    expect(tab.page.get_by_role("dialog").filter(has_text="(Plotly) did not load")).to_be_visible()


def test_charts_draw_under_a_prefix_that_the_server_knows(new_tab):
    with serving(environment={"STREAMLIT_SERVER_BASE_URL_PATH": "bestfit"}) as (address, _):
        expect(drawn(new_tab(at=address).open("/bestfit"))).to_be_visible()
