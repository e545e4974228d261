"""The `bestfit` command: starts the app as a process, and opens the browser once it answers."""

import argparse
import os
import signal
import socket
import subprocess
import sys
import threading
import time
import webbrowser
from pathlib import Path

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8501, 8601)
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")  # by name, since Windows has no SIGHUP


def main() -> int:
    parser = argparse.ArgumentParser(prog="bestfit", description="Fit a line to your own data.")
    parser.add_argument("file", nargs="?", type=Path, help="a table to open")
    parser.add_argument("--port", type=int, help="by default, the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    given = parser.parse_args()

    environment = dict(os.environ)
    if given.file is not None:
        if not given.file.is_file():
            parser.error(f"there is no file {given.file}")
        environment["BESTFIT_FILE"] = str(given.file.resolve())
    if given.port is not None and not 0 < given.port < 65536:
        parser.error("a port is a number from 1 to 65535")
    ports = USUAL_PORTS if given.port is None else [given.port]
    port = next((port for port in ports if not _answers(port)), None)
    if port is None:
        parser.error(f"port {ports[-1]} is in use; choose another with --port")

    command = [sys.executable, "-m", "streamlit", "run", "app.py"]
    command += [f"--server.port={port}", "--server.headless=true"]
    stop = _stop_on_signals()
    with subprocess.Popen(command, cwd=app_folder(), env=environment) as server:
        to_open = not given.no_browser
        while server.poll() is None and not stop:
            if to_open and _answers(port):
                to_open = False
                # In a thread, because opening can last until the browser is closed.
                address = f"http://{LOOPBACK}:{port}"
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            time.sleep(0.05)
        server.terminate()
    return 0 if stop else server.returncode


def _stop_on_signals() -> list[int]:
    """A list that fills when Ctrl+C, `kill` or a closed terminal asks the app to stop."""
    received: list[int] = []
    for each in signal.Signals:
        # A signal that is being ignored, as SIGHUP is under nohup, stays ignored.
        if each.name in STOP_SIGNALS and signal.getsignal(each) != signal.SIG_IGN:
            signal.signal(each, lambda number, _: received.append(number))
    return received


def app_folder() -> Path:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return package / "_app" if (package / "_app").is_dir() else package.parent


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(0.2)
        return probe.connect_ex((LOOPBACK, port)) == 0


if __name__ == "__main__":
    sys.exit(main())
