"""`python -m benchmarks` runs them all. Name some to run only those."""

import subprocess
import sys

ALL = (
    "fitting",
    "reading",
    "browser",
    "saving",
    "exploring",
    "panels",
    "learn",
    "exports",
    "load",
    "verdict",
    "trends",
    "m3",
    "planning",
)

failed = []
for name in sys.argv[1:] or ALL:
    print(f"\n== {name} ==", flush=True)
    # A process each, so that none inherits another's memory or threads.
    if subprocess.call([sys.executable, "-m", f"benchmarks.{name}"]):
        failed.append(name)
sys.exit(f"Did not finish: {', '.join(failed)}" if failed else 0)
