"""The defaults that keep data on this machine."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from pages.server.server import Guard, is_personal
from tests.browser.driving import ROOT, serving

DEFAULTS = {
    "server.address": "127.0.0.1",
    "server.allowedHosts": ["localhost", "127.0.0.1"],
    "server.corsAllowedOrigins": [],
    "server.port": 8501,
    "browser.serverAddress": "localhost",
}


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


def test_only_the_tested_minor_release_of_streamlit_is_allowed():
    major, minor = map(int, metadata.version("streamlit").split(".")[:2])
    requirements = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    assert f"streamlit>={major}.{minor},<{major}.{minor + 1}" in requirements


def allowing(*origins):
    return {"server.corsAllowedOrigins": list(origins)}


@pytest.mark.parametrize(
    ("options", "host", "origin", "admitted"),
    [
        ({}, "localhost:8501", "http://localhost:8501", True),
        ({}, "localhost:8501", "http://localhost:3000", False),
        ({}, "localhost:8501", "http://localhost", False),
        ({}, "localhost:8501", "null", False),
        ({}, "localhost:8501", "http://[", False),
        ({}, "localhost", "http://localhost:8080", True),
        ({}, "localhost", "http://other.example:8080", False),
        ({"server.port": 80}, "localhost", "http://localhost:3000", False),
        ({}, "fit.example", "https://fit.example:8443", False),
        (allowing("https://fit.example"), "fit.example", "https://fit.example:8443", True),
        (allowing("https://fit.example/"), "localhost:8501", "https://fit.example", True),
        (allowing(" Fit.example"), "localhost:8501", "https://fit.example", True),
        (allowing("fit.example:8443"), "localhost:8501", "https://fit.example", True),
        (allowing("fit.example"), "localhost:8501", "https://fit.example.other.example", False),
        (allowing("fit.example"), "localhost:8501", "https://misfit.example", False),
        (allowing("fit.example"), "localhost:8501", "http://localhost:3000", False),
        (allowing(""), "localhost:8501", "http://[", False),
        ({"browser.serverAddress": "fit.example"}, "localhost:8501", "https://fit.example", True),
    ],
)
def test_only_an_allowed_sites_socket_reaches_streamlit(
    monkeypatch, options, host, origin, admitted
):
    monkeypatch.setattr(
        "pages.server.server.st", SimpleNamespace(get_option=(DEFAULTS | options).get)
    )
    reached = []

    async def streamlit(*_):
        reached.append(True)

    async def send(_):
        pass

    scope = {
        "type": "websocket",
        "headers": [(b"host", host.encode()), (b"origin", origin.encode())],
    }
    # A thread of its own, since Playwright may be running a loop in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, Guard(streamlit)(scope, None, send)).result()
    assert bool(reached) == admitted


@pytest.mark.parametrize(
    ("options", "headers", "personal"),
    [
        ({}, {}, True),
        ({"server.address": "192.168.1.20"}, {}, False),
        ({"server.allowedHosts": ["localhost", "bestfit.school.example"]}, {}, False),
        ({"server.allowedHosts": []}, {}, False),
        ({"server.corsAllowedOrigins": ["https://bestfit.school.example"]}, {}, False),
        ({"browser.serverAddress": "bestfit.school.example"}, {}, False),
        ({}, {"X-Forwarded-For": "192.168.1.7"}, False),
        ({}, {"Forwarded": "for=192.168.1.7"}, False),
        ({}, {"host": "localhost:8080"}, False),
    ],
)
def test_only_a_direct_visit_to_the_default_server_is_personal(
    monkeypatch, options, headers, personal
):
    request = SimpleNamespace(headers={"host": "localhost:8501"} | headers)
    streamlit = SimpleNamespace(get_option=(DEFAULTS | options).get, context=request)
    monkeypatch.setattr("pages.server.server.st", streamlit)
    assert is_personal() == personal
