"""Which input made how much of each scenario's difference."""

import numpy as np

from lr_core.analysis.scenarios import Comparison
from lr_core.model.fit import Fit
from lr_core.present.charts.canvas import (
    GROUPS,
    MUTED,
    Axis,
    Chart,
    figure,
    file_stem,
    literal,
    packed,
)

PATTERNS = ("", "/", ".", "x")


def contribution_chart(line: Fit, comparison: Comparison) -> Chart:
    y, outcomes = line.choices.y, comparison.outcomes
    moved = [
        name for name in line.choices.inputs if any(each.contributions[name] for each in outcomes)
    ]
    names = tuple(moved or line.choices.inputs)
    bars = [
        {
            "type": "bar",
            "x": list(range(len(names))),
            "y": packed(np.array([outcome.contributions[name] for name in names])),
            "name": literal(outcome.name),
            "showlegend": True,
            "marker": {
                "color": GROUPS[place % len(GROUPS)],
                "pattern": {"shape": PATTERNS[place % len(PATTERNS)], "fillmode": "overlay"},
            },
            "hovertemplate": f"{literal(outcome.name)}: %{{y:+.4~r}}<extra></extra>",
        }
        for place, outcome in enumerate(outcomes)
    ]
    drawn = figure(
        bars, Axis("Input", levels=names), Axis(f"Difference in {y}"), showlegend=True, bargap=0.5
    )
    drawn["layout"]["yaxis"] |= {"zeroline": True, "zerolinecolor": MUTED}
    caption = "How much of each scenario's difference from the baseline each input made."
    return Chart(drawn, caption, file_stem(f"{y} scenarios"))
