"""How often the verdict is wrong, in a seeded simulation: `python -m benchmarks.verdict`."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, islice, product

import numpy as np
import pandas as pd

from lr_core import Fit, fit
from lr_core.analysis.verdict import Finding, diagnose

Random = np.random.Generator
SIZES = (25, 100, 2000)
SOUND_RUNS = 1200
FAULT_RUNS = 200
FAULT_ROWS = 100
MOST_FALSE_ALARMS = 0.05
FEWEST_FOUND = 0.90

SPACINGS: dict[str, Callable[[Random, int], np.ndarray]] = {
    "even": lambda random, rows: random.uniform(1, 10, rows),
    "bell-shaped": lambda random, rows: random.normal(10, 2, rows),
    "skewed": lambda random, rows: random.lognormal(0, 1, rows),
    "exponential": lambda random, rows: random.exponential(3, rows),
}
LAYOUTS = (
    *("plain", "sorted by x", "sorted by y", "rounded", "categories", "several x", "years"),
    *("parallel lines", "separate lines", "trending"),
)


def standard(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / values.std()


def slope(random: Random) -> float:
    """In typical misses for each standard deviation of x: R² from 0.5 to 0.99."""
    return float(random.choice([-1, 1]) * 10 ** random.uniform(0, 1))


def line_of(x: np.ndarray, y: np.ndarray, name: str = "x", **others: np.ndarray) -> Fit:
    return fit(pd.DataFrame({name: x, "y": 50 + y, **others}), "y", name)


def sound(random: Random, rows: int, spacing: str, layout: str) -> Fit:
    """A straight line with independent normal misses of one size."""
    x = np.arange(rows) if layout == "years" else SPACINGS[spacing](random, rows)
    x = x.round() if layout == "rounded" else x
    frame = pd.DataFrame({"x": x, "y": slope(random) * standard(x) + random.normal(size=rows)})
    names = ["x"]
    if layout.endswith("lines"):
        return grouped(random, frame, parallel=layout == "parallel lines")
    if layout == "trending":
        return trending(random, rows)
    if layout.startswith("sorted"):
        frame = frame.sort_values(layout[-1])
    elif layout == "rounded":
        frame = frame.round().sort_values(["x", "y"])
    elif layout == "categories":
        for levels in (2, 3, 6):
            frame[f"kind {levels}"] = random.choice(list("abcdef")[:levels], rows)
    elif layout == "several x":
        names += ["second", "third"]
        frame["second"] = 0.6 * standard(x) + 0.8 * random.normal(size=rows)
        frame["third"] = SPACINGS[spacing](random, rows)
        frame["y"] += slope(random) * standard(frame["third"].to_numpy())
    elif layout == "years":
        frame["x"] = pd.date_range("1900", periods=rows, freq="YS", unit="s")
    return fit(frame, "y", names)


def grouped(random: Random, frame: pd.DataFrame, *, parallel: bool) -> Fit:
    """Two to four groups at their own heights, with their own slopes unless `parallel`."""
    group = random.permutation(len(frame)) % random.integers(2, 5)
    tilts = 0 if parallel else random.uniform(0, 1, 4)[group] * np.sign(frame.x.corr(frame.y))
    frame["y"] += random.normal(0, 3, 4)[group] + tilts * standard(frame["x"].to_numpy())
    frame["kind"] = np.array(list("abcd"))[group]
    return fit(frame, "y", "x", by="kind", parallel=parallel)


def trending(random: Random, rows: int) -> Fit:
    """x drifts upwards from month to month, and y really follows it."""
    x = np.cumsum(random.normal(random.uniform(0.3, 1), 1, rows))
    y = slope(random) * standard(x) + random.normal(size=rows)
    return line_of(x, y, Month=pd.date_range("1900", periods=rows, freq="MS").to_numpy())


def some_x(random: Random) -> np.ndarray:
    """Any of the spacings, sorted half of the time."""
    x = SPACINGS[random.choice(list(SPACINGS))](random, FAULT_ROWS)
    return np.sort(x) if random.random() < 0.5 else x


def noise(random: Random) -> np.ndarray:
    return random.normal(size=FAULT_ROWS)


def bent(shape: Callable[[np.ndarray], np.ndarray], *, years: bool = False) -> Callable:
    """A curve that departs from its own best line by 1 to 3 typical misses."""

    def plant(random: Random) -> Fit:
        x = np.arange(FAULT_ROWS) + 1920.0 if years else some_x(random)
        curve = shape((x - x.min()) / np.ptp(x))
        departure = np.std(curve - np.polyval(np.polyfit(x, curve, 1), x))
        y = curve * random.uniform(1, 3) / departure + noise(random)
        return line_of(x, y, "Year" if years else "x")

    return plant


def fan(spread: Callable[[np.ndarray], np.ndarray]) -> Callable:
    def plant(random: Random) -> Fit:
        x = some_x(random)
        sizes = spread(x)
        return line_of(x, slope(random) * standard(x) + noise(random) * sizes / sizes.mean())

    return plant


def wild_row(random: Random) -> Fit:
    x, misses = some_x(random), noise(random)
    misses[random.integers(FAULT_ROWS)] = random.choice([-1, 1]) * random.uniform(6, 30)
    return line_of(x, slope(random) * standard(x) + misses)


def wild_rows(*, clustered: bool) -> Callable:
    """2 to 10 rows are off the same way by 10 to 100 misses, anywhere or at the end of x."""

    def plant(random: Random) -> Fit:
        x, misses, wild = some_x(random), noise(random), random.integers(2, 11)
        rows = (np.argsort(x) if clustered else random.permutation(FAULT_ROWS))[:wild]
        misses[rows] += random.choice([-1, 1]) * 10 ** random.uniform(1, 2)
        return line_of(x, slope(random) * standard(x) + misses)

    return plant


def standards(random: Random) -> Fit:
    """Seven standards over three decades, each measured three times to within 2 to 8%."""
    x = np.repeat([1.0, 3, 10, 30, 100, 300, 1000], 3)
    return line_of(x, 40 * x * (1 + random.uniform(0.02, 0.08) * random.normal(size=len(x))))


def own_slopes(*, in_model: bool) -> Callable:
    """Two to four groups, whose slopes span 1.5 to 4 misses for each standard deviation of x."""

    def plant(random: Random) -> Fit:
        x, groups = some_x(random), random.integers(2, 5)
        group = random.integers(groups, size=FAULT_ROWS)
        tilts = np.linspace(0, random.uniform(1.5, 4), groups)[group]
        y = (abs(slope(random)) + tilts) * standard(x) + 2 * group + noise(random)
        line = line_of(x, y, kind=np.array(list("abcd"))[group])
        return line.refit(x=("x", "kind")) if in_model else line

    return plant


def far_row(random: Random) -> Fit:
    """One x lies 4 to 40 standard deviations beyond the rest, with an ordinary y."""
    x = some_x(random)
    y = 2 * slope(random) * standard(x) + noise(random)
    x[random.integers(FAULT_ROWS)] = x.max() + random.uniform(4, 40) * x.std()
    return line_of(x, y)


def streaky(*, years: bool) -> Callable:
    """Each miss keeps 60 to 95% of the one before."""

    def plant(random: Random) -> Fit:
        kept, misses = random.uniform(0.6, 0.95), noise(random)
        for row in range(1, FAULT_ROWS):
            misses[row] = kept * misses[row - 1] + np.sqrt(1 - kept**2) * misses[row]
        x = np.arange(FAULT_ROWS) + 1920.0 if years else some_x(random)
        return line_of(x, slope(random) * standard(x) + misses, "Year" if years else "x")

    return plant


def near_duplicate(random: Random) -> Fit:
    x = standard(some_x(random))
    twin = x + random.uniform(0.01, 0.2) * noise(random)
    frame = pd.DataFrame({"x": x, "twin": twin, "y": slope(random) * (x + twin) + noise(random)})
    return fit(frame, "y", ["x", "twin"])


def reversed_groups(random: Random) -> Fit:
    """Two to four groups climb to the right, while y falls within each."""
    group = random.integers(random.integers(2, 5), size=FAULT_ROWS)
    group = np.sort(group) if random.random() < 0.5 else group
    within, gap = noise(random), random.uniform(2, 5)
    y = random.uniform(3, 8) * group - random.uniform(0.7, 2) * within + noise(random)
    return line_of(gap * group + within, y, kind=np.array(list("abcd"))[group])


def ranks(x: np.ndarray) -> np.ndarray:
    return np.argsort(np.argsort(x)) / len(x)


@dataclass(frozen=True)
class Fault:
    code: str
    name: str
    plant: Callable[[Random], Fit]


FAULTS = (
    Fault("curved", "parabola", bent(lambda u: u**2)),
    Fault("curved", "U", bent(lambda u: (u - u.mean()) ** 2)),
    Fault("curved", "growth", bent(lambda u: np.exp(3 * u))),
    Fault("curved", "levelling off", bent(lambda u: np.log(u + 0.03))),
    Fault("curved", "S", bent(lambda u: np.tanh(2 * standard(u)))),
    Fault("curved", "kink", bent(lambda u: np.maximum(u, np.median(u)))),
    Fault("curved", "parabola over years", bent(lambda u: u**2, years=True)),
    Fault("uneven_spread", "in step with x", fan(lambda x: x - x.min() + 0.2 * x.std())),
    Fault("uneven_spread", "growing fivefold", fan(lambda x: 5 ** ranks(x))),
    Fault("uneven_spread", "shrinking fivefold", fan(lambda x: 5 ** -ranks(x))),
    Fault("influential_row", "wild y", wild_row),
    Fault("influential_row", "far x", far_row),
    Fault("time_dependence", "over years", streaky(years=True)),
    Fault("time_dependence", "in file order", streaky(years=False)),
    Fault("collinear", "near duplicate", near_duplicate),
    Fault("group_reversal", "Simpson's paradox", reversed_groups),
    Fault("no_relationship", "noise", lambda random: line_of(some_x(random), noise(random))),
    Fault("uneven_spread", "replicated standards", standards),
    Fault("influential_row", "several wild y", wild_rows(clustered=False)),
    Fault("influential_row", "several, at one end", wild_rows(clustered=True)),
    Fault("slopes_differ", "in the model", own_slopes(in_model=True)),
    Fault("slopes_differ", "beside the model", own_slopes(in_model=False)),
)


def warnings(line: Fit) -> dict[str, Finding]:
    return {each.code: each for each in diagnose(line) if each.level == "warning"}


def false_alarms(rows: int, spacing: str, runs: int, seed: int = 0) -> float:
    random = np.random.default_rng([seed, rows, list(SPACINGS).index(spacing)])
    layouts = islice(cycle(LAYOUTS), runs)
    return sum(bool(warnings(sound(random, rows, spacing, layout))) for layout in layouts) / runs


@dataclass(frozen=True)
class Detection:
    """Shares of all runs, except `cured`, which is a share of the one-click fixes offered."""

    found: float
    alone: float
    offered: float
    cured: float | None


def detection(fault: Fault, runs: int, seed: int = 0) -> Detection:
    random = np.random.default_rng([seed, FAULTS.index(fault)])
    found = alone = offered = cured = 0
    for _ in range(runs):
        line = fault.plant(random)
        seen = warnings(line)
        if fault.code not in seen:
            continue
        found += 1
        alone += len(seen) == 1
        if (offer := seen[fault.code].offer) and offer.changes:
            offered += 1
            cured += not warnings(line.refit(**offer.changes))
    return Detection(
        found / runs, alone / runs, offered / runs, cured / offered if offered else None
    )


def main() -> None:
    print(f"Sound data with any warning (target: at most {MOST_FALSE_ALARMS:.0%})")
    for rows, spacing in product(SIZES, SPACINGS):
        rate = false_alarms(rows, spacing, SOUND_RUNS)
        mark = "met" if rate <= MOST_FALSE_ALARMS else "MISSED"
        print(f"  {rows:>5} rows, {spacing:<12}{rate:>7.1%}  {mark}")
    print(f"Faults in {FAULT_ROWS} rows (target: found at least {FEWEST_FOUND:.0%} of the time)")
    for fault in FAULTS:
        rates = detection(fault, FAULT_RUNS)
        mark = "met" if rates.found >= FEWEST_FOUND else "MISSED"
        fix = ""
        if rates.cured is not None:
            fix = f", fix offered {rates.offered:.0%}, clean after it {rates.cured:.0%}"
        print(
            f"  {fault.code:<16}{fault.name:<22}{rates.found:>7.1%}  {mark:<7}"
            f"only warning {rates.alone:.0%}{fix}"
        )


if __name__ == "__main__":
    main()
