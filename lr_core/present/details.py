"""The statistician's view of a fit, as R's `summary` gives it."""

import pandas as pd

from lr_core.model.fit import Fit
from lr_core.present.formula import date_keys
from lr_core.present.sentences import r_squared_text
from lr_core.wording import number

HEADINGS = {
    "estimate": "Estimate",
    "std_error": "Standard error",
    "low": "95% low",
    "high": "95% high",
    "t": "t",
    "p_value": "p",
}


def p_text(p_value: float) -> str:
    return "< 2e−16" if p_value < 2e-16 else number(p_value)


def coefficient_table(line: Fit) -> pd.DataFrame:
    """`coefficients` in words and figures for reading."""
    table = line.coefficients.map(lambda value: number(value, 6))
    table["t"] = line.coefficients["t"].map(lambda value: number(value, 4))
    table["p_value"] = line.coefficients["p_value"].map(p_text)
    return table.rename(columns=HEADINGS).rename_axis("Term")


def summary_lines(line: Fit) -> list[str]:
    scores, spare = line.scores, line.solution.degrees_of_freedom
    lines = [f"Mean absolute miss (MAE): {number(scores.mae, 5)}"]
    if spare:
        lines += [
            f"Adjusted R²: {r_squared_text(scores.adjusted_r_squared)}",
            f"Residual standard error: {number(scores.residual_std_error, 5)} on {spare:,} "
            "degrees of freedom",
            f"F: {number(scores.f_statistic, 5)} on {scores.slopes} and {spare:,} degrees of "
            f"freedom, p {p_text(scores.f_p_value)}",
        ]
    if line.choices.form.log_y:
        lines.append(f"All but MAE are for ln {line.choices.y}, as in R.")
    return lines + date_keys(line)
