"""The defaults that keep data on this machine."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from pages.server.server import Guard
from tests.browser.driving import serving


@pytest.fixture(scope="module")
def server():
    def plain_streamlit(port):
        return [
            sys.executable,
            "-m",
            "streamlit",
            "run",
            "app.py",
            f"--server.port={port}",
            "--server.headless=true",
        ]

    with serving(command=plain_streamlit) as running:
        yield running


def test_it_listens_on_this_machine_only(server):
    sockets = psutil.Process(server[1].pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_the_page_may_load_nothing_from_outside(server):
    with build_opener(ProxyHandler({})).open(server[0]) as page:
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self' data: blob:")


def test_the_launcher_refuses_a_busy_port(server):
    port = server[0].rpartition(":")[2]
    command = [sys.executable, "-m", "lr_core.launcher", "--no-browser", "--port", port]
    assert (
        f"port {port} is in use" in subprocess.run(command, capture_output=True, text=True).stderr
    )


@pytest.mark.parametrize(
    ("origin", "admitted"), [("http://localhost:8501", True), ("http://localhost:3000", False)]
)
def test_another_sites_socket_never_reaches_streamlit(origin, admitted):
    reached = []

    async def streamlit(*_):
        reached.append(True)

    async def send(_):
        pass

    scope = {
        "type": "websocket",
        "headers": [(b"host", b"localhost:8501"), (b"origin", origin.encode())],
    }
    # A thread of its own, since Playwright may be running a loop in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, Guard(streamlit)(scope, None, send)).result()
    assert bool(reached) == admitted
