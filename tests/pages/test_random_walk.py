"""Any order of actions is safe."""

import random
from contextlib import suppress

import pytest

from lr_core import DataError, fit, read_table
from lr_core.analysis.cases import answer, complete_case
from lr_core.analysis.holdout import hold_out
from lr_core.present import equation
from lr_core.table.steps import prepare

PAGES = ["fit", "fit", "explore", "data", "what_if", "forecast", "learn"]
FOLDS = ["options", "export"] + [
    f"section {title}"
    for title in (
        "Details",
        "Build a model from several columns",
        "Every column, with its blanks",
        "Compare shapes",
        "Read x from a measured y",
        "Change how the file is read",
        "Filter, summarise, join or add a column",
        "Change an input on every row",
        "Goal seek",
        "Predict many at once",
        "What if the future is different?",
        "Trend and season apart",
    )
]
FILES = [
    "x,y\n1,1\n2,3\n3,4\n4,3\n3,2\n5,5\n",
    "x,y\n0,-4\n9,2\n",
    "y\n4\n8\n7\n12\n15\n",
    "x,y,note\n1,5,a\n2,5,a\n3,5,b\n4,5,b\n",
    "Date,y\n01/02/2024,10\n03/04/2024,14\n02/07/2024,13\n11/05/2024,30\n",
    "Hours;Shop;Price;Date\n"
    + "".join(
        f"{n % 7};{'ab'[n % 2]};{n * n},5;2024-01-{n:02} 0{n % 3}:00\n" for n in range(1, 29)
    ),
    "",
]
TYPED = ["", "0", "1", "3", "7", "-5", "0,5", "2018", "1e9", "45%", "1,000", "soon", "04/03/2024"]


def act(app, chance):
    test = app.test
    kinds = (
        ["selectbox"] * 5 + ["button"] * 4 + ["text_input"] * 3 + ["go", "go", "unfold", "unfold"]
    )
    kind = chance.choice(
        [*kinds, "toggle", "checkbox", "multiselect", "text_area", "button_group", "upload"]
    )
    if kind == "go":
        return app.go(chance.choice(PAGES))
    if kind == "unfold":
        return app.unfold(*chance.sample(FOLDS, 3))
    if kind == "upload":
        return app.upload(chance.choice(FILES))
    widgets = [
        each for each in getattr(test, kind) if not each.disabled and "Paste or" not in each.label
    ]
    if not widgets:
        return app
    widget = chance.choice(widgets)
    if kind == "button":
        widget.click()
    elif kind in ("toggle", "checkbox"):
        widget.set_value(not widget.value)
    elif kind == "selectbox" and widget.label != "Operation":
        widget.select_index(chance.randrange(len(widget.options)))
    elif kind == "multiselect":
        widget.set_value(chance.sample(widget.options, min(2, len(widget.options))))
    elif kind == "button_group" and widget.label == "Step":
        widget.set_value(chance.choice(widget.options))
    elif kind == "button_group" and widget.label == "Kind of lines":
        widget.set_value(chance.choice(["separate", "parallel", "one"]))
    elif kind == "text_area":
        widget.set_value(chance.choice(["3\n4,5", "x\ty\n1\t2", "no table"]))
    elif kind == "text_input":
        widget.set_value(chance.choice(TYPED))
    return app.run()


def fresh_equation(space):
    table = read_table(
        space.source.content, **space.reading.only_for(space.as_read.frame).keywords()
    )
    line = fit(prepare(table, space.table.steps), **vars(space.choices))
    if space.options.hold_out:
        line = hold_out(line, space.options.test_percent / 100, space.options.seed).train
    # The equation may take more digits, to give the prediction that is shown beside it.
    with suppress(DataError):
        return equation(line, answer(line, complete_case(line, dict(space.case))))
    return equation(line)


@pytest.mark.parametrize("seed", range(4))
def test_a_random_walk_finds_no_exception_and_no_stale_result(app, seed):
    chance, checked = random.Random(seed), 0
    for _ in range(120):
        act(app, chance)
        assert "nan" not in app.text.lower().split()
        for shown in app.test.code[-1:]:
            if any("Correlation" in each.label or "R²" in each.label for each in app.test.metric):
                assert shown.value == fresh_equation(app.visitor.desk.shown)
                checked += 1
    assert checked
