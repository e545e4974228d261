"""start.py, always on a copy with a .venv of its own, and stopping the launcher."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from tests.browser.driving import serving

ROOT = Path(__file__).parents[1]


@pytest.fixture
def copy(tmp_path):
    """The starters beside a one-line app, whose only package installs without a network."""
    folder = tmp_path / "My Bestfit"
    (folder / "lr_core").mkdir(parents=True)
    for name in ("start.py", "start-macos.command"):
        shutil.copy(ROOT / name, folder)
    (folder / "lr_core/launcher.py").write_text("import sys, tiny; print(tiny.WORD, *sys.argv[1:])")
    (folder / "requirements.txt").write_text("--no-index\n--find-links .\ntiny\n")
    with zipfile.ZipFile(folder / "tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "WORD = 'started'")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return folder


def start(folder):
    done = subprocess.run([sys.executable, folder / "start.py"], capture_output=True, text=True)
    return done.stdout + done.stderr


def interrupt_install(folder):
    next(folder.glob(".venv/**/tiny.py")).unlink()
    (folder / ".venv/installing").touch()


def test_a_first_start_installs_once_and_an_interrupted_install_recovers(copy):
    assert "started" in start(copy)
    again = subprocess.check_output([copy / "start-macos.command", "my file.csv"], text=True)
    assert again == "started my file.csv\n"
    interrupt_install(copy)
    assert "started" in start(copy)


def test_someone_elses_venv_without_pip_is_used_and_never_emptied(copy):
    venv.create(copy / ".venv", with_pip=False, symlinks=os.name != "nt")
    (copy / ".venv/mine.txt").touch()
    assert "started" in start(copy)
    assert start(copy) == "started\n"
    interrupt_install(copy)
    assert "started" in start(copy)
    assert (copy / ".venv/mine.txt").exists()


def test_a_folder_that_holds_no_python_is_left_alone(copy):
    (copy / ".venv").mkdir()
    (copy / ".venv/mine.txt").touch()
    assert "Rename or remove it" in start(copy)
    assert [each.name for each in (copy / ".venv").iterdir()] == ["mine.txt"]


def test_an_old_python_gets_the_version_message(copy):
    # Before Python 3.9, `tuple[str]` and its like raise a TypeError.
    as_3_8 = (
        "import runpy, sys; sys.version_info = (3, 8); "
        "runpy.run_path('start.py', dict.fromkeys(['dict', 'list', 'tuple']), '__main__')"
    )
    done = subprocess.run([sys.executable, "-c", as_3_8], cwd=copy, capture_output=True, text=True)
    assert done.stderr.startswith("Bestfit needs Python 3.11 or later")
    assert not (copy / ".venv").exists()


def test_the_readme_gives_the_test_command_that_ci_runs():
    for name in ("README.md", ".ci/run"):
        assert "python3 start.py test" in (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_to_stop_frees_the_port_and_exits_with_0(name):
    # The launcher would inherit an ignored signal, as under nohup, but not a handled one.
    number = signal.Signals[name]
    before = signal.signal(number, signal.default_int_handler)
    try:
        with serving() as (address, launcher), socket.socket() as probe:
            launcher.send_signal(number)
            assert launcher.wait(60) == 0
            assert probe.connect_ex(("127.0.0.1", int(address.rpartition(":")[2]))) != 0
    finally:
        signal.signal(number, before)


def test_the_windows_starter_runs_start_py_beside_itself_and_has_windows_line_ends():
    script = (ROOT / "start-windows.bat").read_bytes()
    assert b'"%~dp0start.py" %*' in script
    assert script.count(b"\n") == script.count(b"\r\n")
