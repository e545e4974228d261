"""The fit in one sentence, as a journal would print it."""

from lr_core.model.fit import Fit
from lr_core.present.group_words import p_clause
from lr_core.present.sentences import lines_text, r_squared_text, weights_text
from lr_core.wording import cell, count, listing, number, with_range

MOST_COEFFICIENTS = 8


def paper_sentence(line: Fit) -> str:
    """Each slope with its interval, then n, R² and p. For ln y, all are on that scale, as in R."""
    choices, scores = line.choices, line.scores
    spare = line.solution.degrees_of_freedom
    y = f"ln({choices.y})" if choices.form.log_y else choices.y
    xs = listing(
        f"ln({name})" if choices.form.log_x and name not in line.sample.levels else name
        for name in choices.x
    )
    kind = "polynomial" if choices.powers > 1 else "linear"
    manner = [f"of degree {choices.powers}"] * (choices.powers > 1)
    manner += ["without an intercept"] * (not choices.intercept)
    manner += [f"with {lines_text(line)}"] * (choices.by is not None)
    manner += [weights_text(line)] * bool(choices.weights)
    how = f" ({', '.join(manner)})" if manner else ""

    share = "R²" if choices.intercept else "uncentred R²"
    figures = [f"n = {scores.n:,}", f"{share} = {r_squared_text(scores.fitted_r_squared)}"]
    if spare and line.solution.sigma > 0:
        if scores.slopes > 1:
            figures.append(f"F({scores.slopes}, {spare}) = {number(scores.f_statistic, 4)}")
        figures.append(p_clause(scores.f_p_value))
        if choices.has_separate_lines and len(line.groups) > 1:
            figures[-1] += f"; for a difference between the slopes, {p_clause(line.slopes_differ)}"
    doubt = "" if spare else "; there are too few rows for an interval or a p-value"
    return (
        f"A least-squares {kind} regression of {y} on {xs}{how} gave {_slopes(line)}; "
        f"{', '.join(figures)}{doubt}."
    )


def _slopes(line: Fit) -> str:
    slopes = line.coefficients.iloc[int(line.choices.intercept) :]
    by, noun = line.choices.by, "coefficient"
    if line.choices.has_separate_lines and sum(curve.width for curve in line.curves) == 1:
        names = [f"{by} {level}" for level in line.sample.levels[str(by)]]
        slopes, noun = line.groups.rename(columns={"slope": "estimate"}).set_axis(names), "slope"
    if len(slopes) > MOST_COEFFICIENTS:
        return count(len(slopes), noun)
    figures = [_with_interval(line, *row) for row in slopes[["estimate", "low", "high"]].to_numpy()]
    if len(slopes) == 1 and line.curves:
        estimate, interval = figures[0]
        return f"a slope of {estimate}{' per day' * bool(line.curves[0].calendar)}{interval}"
    named = (
        f"{estimate}{interval} for {name}"
        for name, (estimate, interval) in zip(slopes.index, figures, strict=True)
    )
    counted = "".join(
        f", with {term.column} in {term.counted}" for term in line.curves if term.calendar
    )
    return f"{f'{noun}s' if len(slopes) > 1 else f'a {noun}'} of {listing(named)}{counted}"


def _with_interval(line: Fit, estimate: float, low: float, high: float) -> tuple[str, str]:
    if line.solution.degrees_of_freedom == 0 or low == high:
        return cell(float(f"{estimate:.6g}")), ""
    figure, start, end = with_range(estimate, low, high)
    return figure, f" (95% CI {start} to {end})"
