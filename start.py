"""Runs Bestfit from this folder, with nothing installed but Python 3.11 or later.

python3 start.py [FILE] [--port N] [--no-browser]    start the app
python3 start.py test [pytest's options]             run the tests
python3 start.py benchmark [NAME ...]                run the benchmarks
"""

from __future__ import annotations  # lets an old Python get as far as the version message

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MADE_HERE = VENV / "made-by-bestfit"
UNFINISHED = VENV / "installing"
# The dependency groups that each task needs, and what it runs.
TASKS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "test": (("test",), ("-m", "pytest", "-n", "2", "--dist", "worksteal")),
    "benchmark": (("test", "benchmark"), ("-m", "benchmarks")),
}


def make_venv() -> None:
    """Makes .venv, or begins it again. Only one that this script made is ever emptied."""
    if not os.path.lexists(VENV):
        VENV.mkdir()
        MADE_HERE.touch()
    if not is_ours():
        sys.exit(
            f"{VENV} has no working Python. Bestfit did not mark it as its own, so it was left "
            "as it is. Rename or remove it, and run this again."
        )
    print("Making .venv …", flush=True)
    # The marker file is kept, so that the next start can carry on if this one is interrupted.
    for entry in set(VENV.iterdir()) - {MADE_HERE}:
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink()
    UNFINISHED.touch()
    subprocess.run([sys.executable, "-m", "venv", str(VENV)], check=True)
    UNFINISHED.unlink()


def is_ours() -> bool:
    return MADE_HERE.exists() and not VENV.is_symlink()


def install(name: str, wanted: str, arguments: list[str]) -> None:
    """Installs packages unless a record says that they are there. The record is written last."""
    if not PYTHON.exists() or (UNFINISHED.exists() and is_ours()):
        make_venv()
    record = VENV / f"installed-{name}.txt"
    if UNFINISHED.exists():
        # An interrupted pip can leave half a package, and would then count it as installed.
        arguments = ["--ignore-installed", *arguments]
    elif record.exists() and record.read_text(encoding="utf-8") == wanted:
        return
    print(f"Installing the {name} packages. This takes a minute or two, once.", flush=True)
    pip = [str(PYTHON), "-m", "pip"]
    if subprocess.run([*pip, "--version"], capture_output=True).returncode:  # uv leaves pip out
        subprocess.run([str(PYTHON), "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
    UNFINISHED.touch()
    subprocess.run([*pip, "install", "--quiet", *arguments], check=True)
    record.write_text(wanted, encoding="utf-8")
    UNFINISHED.unlink()


def install_app() -> None:
    requirements = ROOT / "requirements.txt"
    install("app", requirements.read_text(encoding="utf-8"), ["-r", str(requirements)])


def install_group(group: str) -> None:
    """One of the dependency groups in pyproject.toml."""
    import tomllib  # only now is Python known to be new enough to have it

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packages = project["dependency-groups"][group]
    install(group, "\n".join(packages), ["-r", str(ROOT / "requirements.txt"), *packages])


def run(*arguments: str) -> int:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":  # replace this process, so that signals go straight to the command
        os.execv(PYTHON, command)
    return subprocess.call(command)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            f"Bestfit needs Python 3.11 or later. This is {sys.version.split()[0]}. "
            "Get a newer one from https://www.python.org/downloads/"
        )
    arguments = sys.argv[1:]
    groups, command = TASKS.get(arguments[0] if arguments else "", ((), ()))
    try:
        install_app()
        for group in groups:
            install_group(group)
    except subprocess.CalledProcessError:
        sys.exit("The install did not finish; the reason is above. Run this again to retry.")
    if command:
        os.chdir(ROOT)
        return run(*command, *arguments[1:])
    # Run by its path, without changing folder, so that a relative FILE is still found.
    return run("-P", str(ROOT / "lr_core/launcher.py"), *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
