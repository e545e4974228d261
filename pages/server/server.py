"""What runs beside the pages: Plotly's script, checks on each request, and freeing memory."""

import asyncio
import gc
import os
import posixpath
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module, metadata, resources
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from pages.server.internals import close_session
from pages.server.visitors import VISITORS

PLOTLY_VERSION = metadata.version("plotly")
ONLY_THIS_SERVER = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'"
SWEEP_SECONDS = 5
THIS_MACHINE = {"localhost", "127.0.0.1"}
PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")


def _import_the_app() -> None:
    # Each visitor has a thread already. Idle BLAS threads would busy-wait and slow the browser.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import_module("pages.server.frame")
    # Streamlit collects garbage after every run. Freezing the loaded modules makes that quicker.
    gc.freeze()


# pandas and SciPy load while the browser is still fetching the page.
IMPORTS = threading.Thread(target=_import_the_app, daemon=True)


def plotly_address() -> str:
    """Relative to the page, since a proxy may add a prefix that the server never sees."""
    return f"plotly-{PLOTLY_VERSION}.js"


def routes() -> list[Route]:
    async def plotly(_: Request) -> FileResponse:
        script = str(resources.files("plotly") / "package_data/plotly.min.js")
        # Naming an encoding keeps the server from spending a third of a second on compressing it.
        headers = {"Cache-Control": "max-age=31536000, immutable", "Content-Encoding": "identity"}
        return FileResponse(script, media_type="text/javascript", headers=headers)

    base = st.get_option("server.baseUrlPath").strip("/")
    return [Route(posixpath.join("/", base, plotly_address()), plotly)]


class Guard:
    """Stops the page from loading anything from other sites, and refuses their WebSockets."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Streamlit would refuse a foreign origin too, but first asks an outside service
        # for this machine's public address.
        if scope["type"] == "websocket" and _is_foreign(Headers(scope=scope)):
            return await WebSocketClose(1008)(scope, receive, send)

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = ONLY_THIS_SERVER
            await send(message)

        return await self.app(scope, receive, send_with_policy)


def _is_foreign(headers: Headers) -> bool:
    """Whether another site sent this. Unlike Streamlit, it counts other local ports as such."""
    origin, host = headers.get("origin"), headers.get("host")
    if origin is None or origin.partition("://")[2] == host:
        return False
    name = _hostname(origin)
    # Browsers leave out only ports 80 and 443. Any other port was removed from `Host` by a proxy.
    port_was_dropped = name == host and st.get_option("server.port") not in {80, 443}
    return not (name in _listed_hostnames() or (name in THIS_MACHINE and port_was_dropped))


def _listed_hostnames() -> set[str]:
    """The other sites that the settings allow. Streamlit ignores their scheme, port and path."""
    listed = {_hostname(origin) for origin in st.get_option("server.corsAllowedOrigins")}
    public = {_hostname(st.get_option("browser.serverAddress"))} - THIS_MACHINE
    return (listed | public) - {""}


def _hostname(address: str) -> str:
    """Empty if the address names no host."""
    try:
        return urlsplit("//" + address.strip().split("://", 1)[-1]).hostname or ""
    except ValueError:
        return ""


def is_personal() -> bool:
    """Whether the server is for this machine only, and this visitor came straight to it."""
    hosts, headers = set(st.get_option("server.allowedHosts")), st.context.headers
    return (
        st.get_option("server.address") in THIS_MACHINE
        and hosts <= THIS_MACHINE
        and not _listed_hostnames()
        and headers.get("host") in {f"{host}:{st.get_option('server.port')}" for host in hosts}
        and not any(name.lower().startswith(PROXY_HEADERS) for name in headers)
    )


def middleware() -> list[Middleware]:
    return [Middleware(Guard)]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    IMPORTS.start()
    sweeper = asyncio.create_task(_sweep())
    yield
    sweeper.cancel()


async def _sweep() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        if sessions := VISITORS.sweep():
            for session in sessions:
                close_session(session)
            gc.collect()
            import_module("pyarrow").default_memory_pool().release_unused()


def apologise(_: Exception) -> bool:
    """The traceback goes to the server's log, never to the visitor."""
    st.error(
        "Bestfit ran into a fault of its own. Your data is still here: undo your last change, or "
        "try another page."
    )
    return True
