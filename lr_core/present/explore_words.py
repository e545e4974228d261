"""What goes with y, in plain sentences."""

import pandas as pd

from lr_core.analysis.exploring.overview import Overview
from lr_core.wording import count, listing, percent

MOST_NAMED = 3
# A later column is named in the headline if it explains this share of what the first does.
WORTH_NAMING = 0.25


def headline(view: Overview) -> str:
    clear = view.candidates[view.candidates["clear"]]["explains"]
    if view.candidates.empty:
        return f"The table has no other column that could explain {view.y}."
    if clear.empty:
        return f"No column goes with {view.y} more closely than chance would explain."
    first, share = clear.index[0], clear.iloc[0]
    following = clear.index[1:MOST_NAMED][clear.iloc[1:MOST_NAMED] >= WORTH_NAMING * share]
    then = f" Next come{'s' * (len(following) == 1)} {listing(following)}." * bool(len(following))
    return (
        f"{view.y} goes most closely with {first}, which alone explains {percent(share)} of its "
        f"variation.{then}"
    )


def direction(view: Overview, name: str) -> str:
    if view.table.kind(name) == "text":
        return "differs by group"
    return {1: "▲ rises", -1: "▼ falls", 0: "bends"}[view.candidates.at[name, "direction"]]


def bar_text(view: Overview, name: str) -> str:
    row = view.candidates.loc[name]
    link = (
        f"{percent(row['explains'])} {direction(view, name)}" if row["clear"] else "no clear link"
    )
    return link + f" · {percent(row['blank'])} blank" * bool(row["blank"] >= 0.005)


def bars_caption(view: Overview, shown: int) -> str:
    tried = len(view.candidates)
    some = f" These are the first {shown} of {tried:,}." * (shown < tried)
    grey = f" Grey could be chance, with {count(tried, 'column')} tried."
    has_grey = not view.candidates["clear"].iloc[:shown].all()
    return f"Click a bar or a small chart to fit it.{grey * has_grey}{some}"


def set_apart(view: Overview) -> list[str]:
    said = [f"{name} is {view.y} {how}." for name, how in view.restating["restates_as"].items()]
    if said:
        said = [f"Set apart, because they restate {view.y}: {' '.join(said[:6])}"]
    if view.labels:
        said.append(
            f"Not ranked, as they only name or number rows: {listing(view.labels, most=6)}."
        )
    return said


def column_table(view: Overview) -> pd.DataFrame:
    """Every ranked column, for reading."""
    ranked = pd.concat([view.candidates, view.restating])
    links = [
        f"{view.y} {how}" if how else direction(view, name) if clear else "no clear link"
        for name, clear, how in ranked[["clear", "restates_as"]].itertuples()
    ]
    figures = {
        "Explains (%)": (100 * ranked["explains"]).round(1),
        "Link": links,
        "Blank (%)": (100 * ranked["blank"]).round(1),
    }
    return pd.DataFrame(figures)


def addition_text(share: float | None, is_in_model: bool) -> str:
    if share is None:
        return "cannot be fitted with these"
    verb = "adds" if is_in_model else "would add"
    return f"{verb} {percent(share)}" if share >= 0.0005 else f"{verb} nothing"
