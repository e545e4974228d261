"""`lr_core` beside SciPy, scikit-learn, statsmodels and pandas."""

import io
from functools import partial

import pandas as pd
import statsmodels.api as sm
from scipy.stats import linregress
from sklearn.linear_model import LinearRegression
from statsmodels.formula.api import ols

from benchmarks.measuring import as_csv, numbers, race, report
from lr_core import fit, read_table


def ours(data, y, x):
    line = fit(data, y=y, x=x)
    return line.coefficients, line.scores.r_squared


def with_statsmodels(x, y):
    model = sm.OLS(y, sm.add_constant(x), missing="none").fit()
    return model.params, model.rsquared


def with_scikit_learn(x, y):
    model = LinearRegression().fit(x, y)
    return model.coef_, model.score(x, y)


def fitting(rows: int, predictors: int, least: float | None) -> None:
    frame = numbers(rows, seed=rows, columns=predictors + 1).copy()
    *x, y = frame.columns
    # The others are handed ready arrays, which is their best case.
    inputs, target = frame[x].to_numpy(), frame[y].to_numpy().copy()
    peers = {
        "statsmodels": partial(with_statsmodels, inputs, target),
        "scikit-learn": partial(with_scikit_learn, inputs, target),
    }
    if predictors == 1:
        peers["linregress"] = partial(linregress, inputs[:, 0].copy(), target)
    times = race({"ours": partial(ours, frame, y, x)} | peers)
    best = min(peers, key=times.__getitem__)
    detail = f"{times['ours'] * 1e3:.1f} ms; {best} {times[best] * 1e3:.1f} ms"
    report(
        f"fit, {rows:,} rows, {predictors} x: times the fastest peer",
        times[best] / times["ours"],
        least=least,
        detail=detail,
    )


def separate_lines(rows: int, groups: int) -> None:
    frame = numbers(rows, seed=groups, columns=2)
    frame["g"] = pd.Series(frame.index % groups).map(lambda code: f"group {code}")

    def with_bestfit():
        line = fit(frame, y="c1", x="c0", by="g")
        return line.groups, line.slopes_differ

    def with_formulas():
        separate, parallel = (ols(f"c1 ~ g {joint} c0", frame).fit() for joint in "*+")
        return separate.conf_int(), separate.compare_f_test(parallel)

    times = race({"ours": with_bestfit, "statsmodels": with_formulas}, 3)
    detail = f"{times['ours'] * 1e3:.0f} ms; statsmodels {times['statsmodels'] * 1e3:.0f} ms"
    job = f"{groups} separate lines, {rows:,} rows: times statsmodels"
    report(job, times["statsmodels"] / times["ours"], least=5, detail=detail)


def bytes_to_result(rows: int, least: float) -> None:
    content = as_csv(numbers(rows, seed=1))

    def with_pandas():
        frame = pd.read_csv(io.BytesIO(content))
        return with_statsmodels(frame["c0"], frame["c4"])

    times = race({"ours": lambda: ours(read_table(content), "c4", "c0"), "usual": with_pandas})
    detail = f"{times['ours'] * 1e3:.1f} ms; pandas with statsmodels {times['usual'] * 1e3:.1f} ms"
    report(
        f"CSV bytes to result, {rows:,} rows: times the usual",
        times["usual"] / times["ours"],
        least=least,
        detail=detail,
    )


def main() -> None:
    fitting(1000, 1, least=None)
    fitting(3_000_000, 1, least=2)
    fitting(2_000_000, 12, least=2)
    for groups in (3, 20):
        separate_lines(500_000, groups)
    bytes_to_result(1000, least=1)
    bytes_to_result(1_000_000, least=2)


if __name__ == "__main__":
    main()
