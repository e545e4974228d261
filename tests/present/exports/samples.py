"""Tables that the export tests share."""

import numpy as np
import pandas as pd

AWKWARD = [
    "=1+1",
    "@x",
    "<script>alert(1)</script>",
    "![](x)",
    "$a$",
    "<r>a</r>",
    "{=A1}",
    "Sheet1!A1",
    "http://example.test/a",
    "a \"b\" 'c' \\ & é 😀",
    "{{ 7 * 7 }}",
]


def sales(rows=30, seed=0):
    """Indexed as a file with one header row is."""
    random = np.random.default_rng(seed)
    spend = random.uniform(1, 10, rows).round(2)
    shop = np.resize(["North", "South", "East"], rows)
    frame = pd.DataFrame(
        {
            "Buyer": [f"Person {chr(65 + place % 26)}{place}q" for place in range(rows)],
            "Day": pd.date_range("2024-01-04", periods=rows, freq="3D"),
            "Shop": shop,
            "Spend": spend,
            "Trust": random.uniform(0.5, 3, rows).round(1),
            "Sales": (20 + 4 * spend + 6 * (shop == "South") + random.normal(0, 2, rows)).round(1),
        }
    )
    return frame.set_axis(pd.RangeIndex(2, rows + 2))


def monthly(months=48):
    along = np.arange(months)
    noise = np.random.default_rng(1).normal(0, 2, months)
    dates = pd.date_range("2020-01-01", periods=months, freq="MS")
    return pd.DataFrame({"Month": dates, "Price": (50 + along + noise).round(2), "Clerk": "Ngozi"})
