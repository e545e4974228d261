"""The parts of the Explore page."""

from functools import partial

import streamlit as st

from lr_core.analysis.exploring.adding import additions
from lr_core.analysis.exploring.opening import guess_x_and_y
from lr_core.analysis.exploring.overview import Overview, overview_of
from lr_core.present import explore_words
from lr_core.present.charts.explore_charts import MOST_BARS, leading_charts, ranking_chart
from lr_core.wording import percent
from pages.parts import questions
from pages.server import navigation, state
from pages.widgets import charts, inputs, views
from pages.widgets.text import plain


def overview_or_stop() -> Overview:
    if st.session_state.pop("open the fit", False):
        st.switch_page(navigation.page("fit"))
    work = state.workspace()
    if work.in_use.y is None and work.in_use.set_aside:
        views.offer_stand_ins(work)
    y = work.in_use.y or guess_x_and_y(work.table)[1]
    questions.ask_first(work, y)
    # Every column is in use here, but one that can be read two ways need not stop the others.
    questions.ask(list(work.table.questions.values())[:1])
    return overview_of(work.table, y)


def draw_charts(view: Overview) -> None:
    if view.candidates.empty:
        return
    rows = -(-min(len(view.candidates) + 1, 6) // 2)
    height = max(80 + 160 * rows, 80 + 32 * min(len(view.candidates), MOST_BARS))
    drawings = (("main_chart", ranking_chart), ("leading_charts", leading_charts))
    for place, (key, build) in zip(st.columns(2, gap="medium"), drawings, strict=True):
        with place:
            chart = state.remember(f"explore {key}", view, partial(build, view))
            charts.show(key, chart, height=height, subject=view.y, on_pick=partial(_open, view))


def _open(view: Overview, places: list[int]) -> None:
    """A link that is mostly a bend opens as a curve, since a straight line would not show it."""
    if not 0 <= places[0] < len(view.candidates):
        return
    name = view.candidates.index[places[0]]
    work = state.workspace().with_axes((name,), view.y)
    link = view.candidates.loc[name]
    bends = link["clear"] and link["straight"] * 2 < link["explains"]
    if bends and work.options.shape == "line":
        work = work.with_options(shape="polynomial", degree=2)
    state.keep(work)
    st.session_state["open the fit"] = True


def draw_builder(view: Overview) -> None:
    work = state.workspace()
    ticked = [] if "x" in work.guessed else list(work.in_use.x)
    listed = list(dict.fromkeys([*view.candidates.index[:MOST_BARS], *ticked]))
    found = state.remember(
        "additions", (view, ticked), lambda: additions(view.table, view.y, ticked, listed)
    )
    st.caption(
        plain(
            f"Tick the columns to use. Each figure is a share of the variation in {view.y}, on "
            "rows held out of the fit. Columns that say the same thing add little to each other."
        )
    )
    places, half = st.columns(2), -(-len(listed) // 2)
    for place, name in enumerate(listed):
        adds = explore_words.addition_text(found.by_column[name], name in ticked)
        with places[place // half], st.container(horizontal=True, vertical_alignment="center"):
            on_set = partial(_tick, view.y, name)
            inputs.bound(st.checkbox, plain(name), f"tick {name}", name in ticked, on_set)
            st.caption(adds)
    if found.model is not None:
        st.markdown(f"Together they explain **{percent(max(found.model, 0))}** on held-out rows.")
        st.page_link(
            navigation.page("fit"), label="See this model", icon=":material/arrow_forward:"
        )


def _tick(y: str, name: str, is_ticked: bool) -> None:
    work = state.workspace()
    others = [each for each in work.x if each != name and "x" not in work.guessed]
    state.keep(work.with_axes([*others, name] if is_ticked else others, y))


def draw_table(view: Overview) -> None:
    views.grid(explore_words.column_table(view), "Every column's link with y", index="Column")
