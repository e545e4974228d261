"""Each predictor's share of R², as bars."""

import numpy as np

from lr_core.model.fit import Fit
from lr_core.present.charts.canvas import (
    DATA,
    MUTED,
    Axis,
    Chart,
    around,
    figure,
    file_stem,
    literal,
    packed,
)
from lr_core.present.effects import is_clear, ranked_factors
from lr_core.wording import percent

MOST_BARS = 12


def share_chart(line: Fit) -> Chart:
    y, factors = line.choices.y, ranked_factors(line)
    shown = factors if len(factors) <= MOST_BARS else factors[: MOST_BARS - 1]
    names = [str(factor.column) for factor in shown]
    shares = [float(line.shares[factor.column]) for factor in shown]
    clear = [is_clear(line, factor) for factor in shown]
    words = [
        percent(share) + " · no clear link" * (not sure)
        for share, sure in zip(shares, clear, strict=True)
    ]
    colours = [DATA if sure else MUTED for sure in clear]
    if rest := [factor.column for factor in factors[len(shown) :]]:
        names.append(f"The other {len(rest):,}")
        shares.append(float(line.shares[rest].sum()))
        words.append(percent(shares[-1]))
        colours.append(MUTED)
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": packed(np.array(shares)),
        "y": list(range(len(names))),
        "text": [literal(each) for each in words],
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": colours},
        "hoverinfo": "skip",
    }
    of = f"ln {y}" if line.choices.form.log_y else y
    title = f"Share of the variation in {of}" if line.choices.intercept else "Share of R²"
    drawn = figure([bars], Axis(title), Axis("", levels=tuple(names)))
    layout = drawn["layout"]
    # Room for the words after the longest bar.
    layout["xaxis"] |= {"tickformat": "~%", "range": [0, 1.3 * around((0, max(shares)))[1]]}
    layout["yaxis"] |= {"autorange": "reversed", "showgrid": False, "ticklabelstandoff": 6}
    layout["margin"]["t"] = 22
    caption = "Each predictor's share of R² (LMG). Predictors that overlap split what they share."
    return Chart(drawn, caption, file_stem(f"what goes with {y}"))


def share_chart_height(line: Fit) -> int:
    return 80 + 24 * min(len(line.design.factors), MOST_BARS)
