"""How often two drifting series get a `shared_trend` warning, in a seeded simulation."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from lr_core import fit
from lr_core.analysis.verdict.shared_trend import find_shared_trend

Random = np.random.Generator
Pair = tuple[np.ndarray, np.ndarray]
SIZES = (20, 30, 50, 100, 2000)
RUNS = 200


def walk(random: Random, rows: int) -> np.ndarray:
    return 100 + np.cumsum(random.normal(0.5, 1, rows))


def growth(random: Random, rows: int) -> np.ndarray:
    return np.exp(np.cumsum(random.normal(2.5 / rows, 0.42 / rows**0.5, rows)))


def linked(random: Random, x: np.ndarray) -> Pair:
    r_squared = random.uniform(0.5, 0.99)
    return x, 50 + x + random.normal(0, x.std() * np.sqrt(1 / r_squared - 1), len(x))


def linked_with_streaks(random: Random, rows: int) -> Pair:
    x = walk(random, rows)
    return x, 2 * x + 2 * lfilter([1], [1, -0.7], random.normal(size=rows))


PAIRS = {
    "a real link, on a walk": lambda random, rows: linked(random, walk(random, rows)),
    "a real link, on growth": lambda random, rows: linked(random, growth(random, rows)),
    "a real link with streaks": linked_with_streaks,
    "unrelated walks": lambda random, rows: (walk(random, rows), walk(random, rows)),
    "unrelated growth": lambda random, rows: (growth(random, rows), growth(random, rows)),
}


def is_warned(x: np.ndarray, y: np.ndarray) -> bool:
    frame = pd.DataFrame({"Day": np.arange(len(x)), "x": x, "y": y})
    return find_shared_trend(fit(frame, "y", "x")) is not None


def main() -> None:
    random = np.random.default_rng(0)
    print(f"{'rows':<26}", *(f"{rows:>6}" for rows in SIZES))
    for name, make in PAIRS.items():
        rates = [np.mean([is_warned(*make(random, rows)) for _ in range(RUNS)]) for rows in SIZES]
        print(f"{name:<26}", *(f"{rate:>6.1%}" for rate in rates))


if __name__ == "__main__":
    main()
