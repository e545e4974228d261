"""Runs Bestfit from this folder, with nothing installed but Python 3.11 or later.

python start.py [FILE] [--port N] [--no-browser]    start the app
python start.py test [pytest's options]             run the tests
python start.py benchmark [NAME ...]                run the benchmarks
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The dependency groups that each task needs, and what it runs.
TASKS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "test": (("test",), ("-m", "pytest", "-n", "2")),
    "benchmark": (("test", "benchmark"), ("-m", "benchmarks")),
}


def install(name: str, wanted: str, arguments: list[str]) -> None:
    """The record is written last, so an interrupted install is noticed and begun again."""
    record, unfinished = VENV / f"installed-{name}.txt", VENV / "installing"
    # pip can leave half a package behind, and would then count it as installed.
    if unfinished.exists() or not PYTHON.exists() or not any(PYTHON.parent.glob("pip*")):
        print("Making .venv …", flush=True)
        subprocess.run([sys.executable, "-m", "venv", "--clear", str(VENV)], check=True)
    if record.exists() and record.read_text(encoding="utf-8") == wanted:
        return
    print(f"Installing the {name} packages. This takes a minute or two, once.", flush=True)
    unfinished.touch()
    subprocess.run([str(PYTHON), "-m", "pip", "install", "--quiet", *arguments], check=True)
    record.write_text(wanted, encoding="utf-8")
    unfinished.unlink()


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
    if os.name != "nt":  # become the command, so that a signal reaches it
        os.execv(PYTHON, command)
    return subprocess.call(command)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Bestfit needs Python 3.11 or later. This is {sys.version.split()[0]}.")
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
    # By path, so that FILE may be relative to any folder.
    return run("-P", str(ROOT / "lr_core/launcher.py"), *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
