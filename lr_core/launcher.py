"""The `bestfit` command: starts the app as a process, and opens the browser once it answers."""

import argparse
import os
import signal
import socket
import subprocess
import sys
import time
import webbrowser
from pathlib import Path

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8501, 8601)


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
    with subprocess.Popen(command, cwd=app_folder(), env=environment) as server:
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        try:
            while server.poll() is None and not _answers(port):
                time.sleep(0.05)
            if server.poll() is None and not given.no_browser:
                webbrowser.open(f"http://{LOOPBACK}:{port}")
            return server.wait()
        except KeyboardInterrupt:
            server.terminate()
            return 0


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
