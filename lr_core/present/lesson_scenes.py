"""The drawing of each lesson, and the sentences that depend on its numbers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lr_core.analysis.holdout import Split
from lr_core.analysis.lessons import Place, Points, heights, points_of, total_of_squares
from lr_core.errors import DataError
from lr_core.model.choices import MOST_DEGREE
from lr_core.present.charts.canvas import ANSWER, DATA, MODEL, MUTED, TEST
from lr_core.present.lesson_drawing import (
    Dots,
    Drawing,
    Misses,
    Panel,
    Reading,
    Stroke,
    along,
    padded,
    paired,
    rows_shown,
    scale,
    x_scale,
)
from lr_core.present.sentences import r_squared_text
from lr_core.table.table import Table
from lr_core.wording import number, percent

TOTAL_DIGITS = 4
ANSCOMBE = (
    ("x", "y I", "A sound line"),
    ("x", "y II", "A curve"),
    ("x", "y III", "One stray point"),
    ("x IV", "y IV", "One point decides"),
)


def flat_handles(points: Points) -> tuple[Place, ...]:
    """Where the learner's line starts: level with the mean, held just outside the points."""
    return paired(_handles_x(points), [points.y.mean()] * 2)


def best_handles(points: Points) -> tuple[Place, ...]:
    return along(points.line, _handles_x(points))


def by_eye(points: Points, guess: Sequence[Place], *, squares: bool) -> Drawing:
    """`guess` is the learner's line as it was when they asked for the best one, if they have."""
    panel = _panel(points)
    best = Stroke(along(points.line, panel.across.span), MODEL)
    strokes = (Stroke(tuple(guess), MUTED, dashed=True), best) if guess else ()
    readings = (
        Reading("Total of the squares", live="total"),
        Reading("Typical miss (RMSE)", live="rmse"),
    )
    panel = replace(
        panel, strokes=strokes, readings=readings, misses=Misses(ANSWER, squares=squares)
    )
    shows = "the best line, and your try dashed" if guess else "your line, and each point's miss"
    return Drawing((panel,), f"{rows_shown(points)}, {shows}.", "line", ANSWER)


def how_close(points: Points, guess: Sequence[Place]) -> str:
    solution = points.line.solution
    yours, best = total_of_squares(points, guess), solution.residual_squares
    theirs, least = number(yours, TOTAL_DIGITS), number(best, TOTAL_DIGITS)
    if yours - best <= 1e-12 * solution.total_squares or theirs == least:
        return f"You found it: no line has a total below {least}."
    if best == 0:
        return f"Your total was {theirs}. The best line goes through every point, for a total of 0."
    ratio = yours / best
    gap = f"{percent(ratio - 1)} above" if ratio < 1.99 else f"{number(ratio, 2)} times"
    return f"Your total was {theirs}: {gap} the best line's {least}. No line gets lower."


def through_the_means(points: Points) -> Drawing:
    panel = _panel(points)
    mean_x, mean_y = points.x.mean(), points.y.mean()
    strokes = (
        Stroke(paired([mean_x] * 2, panel.up.span), MUTED, dashed=True),
        Stroke(paired(panel.across.span, [mean_y] * 2), MUTED, dashed=True),
        Stroke(along(points.line, panel.across.span), MODEL),
    )
    caption = f"{rows_shown(points)}; the means are dashed."
    return Drawing((replace(panel, strokes=strokes),), caption)


def two_totals(points: Points) -> Drawing:
    if not points.y_varies:
        raise DataError(
            f"“{points.y_name}” is the same in every row, so there is no variation for R² to "
            "explain. Choose another y."
        )
    frame, solution = _panel(points, room=0.2), points.line.solution

    def around(name: str, through: tuple[Place, ...], colour: str, total: float) -> Panel:
        reading = Reading(f"Squares around the {name}", number(total, TOTAL_DIGITS), "■", colour)
        strokes = (Stroke(through, colour),)
        return replace(frame, strokes=strokes, misses=Misses(colour, through), readings=(reading,))

    span = frame.across.span
    panels = (
        around("mean", paired(span, [points.y.mean()] * 2), MUTED, solution.total_squares),
        around("line", along(points.line, span), MODEL, solution.residual_squares),
    )
    caption = f"{rows_shown(points)}, with their squared misses from the mean and from the line."
    return Drawing(panels, caption)


def r_squared_sum(points: Points) -> str:
    solution = points.line.solution
    left, whole = (
        number(total, TOTAL_DIGITS) for total in (solution.residual_squares, solution.total_squares)
    )
    return f"R² = 1 − {left} ÷ {whole} = {r_squared_text(points.line.scores.r_squared)}"


def r_squared_meaning(points: Points) -> str:
    share = percent(points.line.scores.r_squared)
    if len(points.places) == 2:
        return "A line goes through any two points, so there are not enough rows to tell."
    return f"The line explains {share} of the variation: that share of the grey area is gone."


def anscombe(table: Table) -> Drawing:
    across, up = scale("x", (2, 20)), scale("y", (2.2, 13.8))
    panels = []
    for x, y, story in ANSCOMBE:
        points = points_of(table, x, y)
        line = Stroke(along(points.line, across.span), MODEL)
        reading = Reading(f"{story}: R²", f"{points.line.scores.r_squared:.2f}")
        panels.append(Panel(across, up, (Dots(points.places),), (line,), (reading,)))
    return Drawing(tuple(panels), "Anscombe's four sets (1973), each with its own best line.")


def pulled(points: Points, places: Sequence[Place]) -> Drawing:
    """The best line for the moved points, `places`, beside that for the original `points`."""
    frame = _panel(points, room=0.35)
    span = frame.across.span
    strokes = [Stroke(along(points.line, span), MUTED, dashed=True)]
    moved = replace(points, places=tuple(places))
    try:
        line = moved.line
    except DataError:
        readings: tuple[Reading, ...] = (Reading("A line needs two points with different x."),)
    else:
        strokes.append(Stroke(along(line, span), MODEL))
        explained = r_squared_text(line.scores.r_squared) if moved.y_varies else "none"
        slope = "Slope per day" if points.calendar else "Slope"
        readings = (
            Reading(slope, number(line.slope), "━", MODEL),
            Reading("at first", number(points.line.slope), "┅", MUTED),
            Reading("R²", explained),
        )
    panel = replace(frame, dots=(), strokes=tuple(strokes), readings=readings)
    caption = f"{rows_shown(points)}, to move as you like. Dashed: the line at first."
    return Drawing((panel,), caption, "points")


def spare_place(points: Points, places: Sequence[Place]) -> Place:
    """Where a new point appears: at the lower right, each one a little along from the last."""
    frame = _panel(points, room=0.35)
    (left, right), (bottom, top) = frame.across.span, frame.up.span
    shift = 0.05 * (len(places) - len(points.places)) % 0.5
    return right - (0.06 + shift) * (right - left), bottom + 0.12 * (top - bottom)


def overfitted(points: Points, splits: Sequence[Split], *, beyond: bool) -> Drawing:
    """The curve of the last split, beside the misses of each degree up to it."""
    split, frame = splits[-1], _panel(points, room=0.4 if beyond else 0.05, headroom=0.3)
    (left, right), (first, last) = frame.across.span, padded(points.x, 0)
    curve = along(split.train, (left, right) if beyond else (first, last), steps=240)
    train = Dots(paired(split.train.sample.inputs["x"], split.train.sample.y))
    test = Dots(paired(split.test_inputs["x"], split.test_rows["actual"]), TEST, diamonds=True)
    fitted = replace(
        frame,
        dots=(train, test),
        strokes=(Stroke(curve, MODEL),),
        readings=(Reading("Degree", str(len(splits)), "━", MODEL),),
        shaded=((left, first), (last, right)) if beyond else (),
    )
    caption = (
        f"{rows_shown(points)}: {len(train.places)} train the curve, {len(test.places)} test it. "
        + ("Grey is beyond the data." if beyond else "The other chart has their misses.")
    )
    return Drawing((fitted, _misses_by_degree(splits)), caption)


def how_they_part(splits: Sequence[Split]) -> str:
    """Says whether higher degrees made the test miss worse. On some data they do not."""
    tests = [split.test_scores.rmse for split in splits]
    best = int(np.argmin(tests))
    if len(splits) == 1:
        return "More bends can only lower the training miss. Watch the test miss."
    if splits[0].train.solution.residual_squares == 0:
        return "A straight line already goes through every training row, so a bend adds nothing."
    if tests[-1] <= 1.1 * tests[best]:
        return "So far the bends do no harm on the test rows. Go higher, or reshuffle."
    return f"The test miss was lowest at degree {best + 1}. Past it, the curve chases noise."


def _misses_by_degree(splits: Sequence[Split]) -> Panel:
    degrees = range(1, len(splits) + 1)
    train = paired(degrees, (split.train.scores.rmse for split in splits))
    test = paired(degrees, (split.test_scores.rmse for split in splits))
    highest = max(miss for _, miss in train + test)
    return Panel(
        scale("Degree", (0.5, MOST_DEGREE + 0.5), whole=True),
        scale("Typical miss (RMSE)", (0, 1.15 * highest or 1)),
        (Dots(train), Dots(test, TEST, diamonds=True)),
        (Stroke(train, DATA), Stroke(test, TEST)),
        (
            Reading("Training miss", number(train[-1][1]), "●", DATA),
            Reading("Test miss", number(test[-1][1]), "◆", TEST),
        ),
    )


def _handles_x(points: Points) -> tuple[float, float]:
    return padded(points.x, 0.06)


def _panel(points: Points, room: float = 0.12, headroom: float | None = None) -> Panel:
    """The points, with `room` on each side as a share of their span."""
    reach = np.r_[points.y, heights(points.line, _handles_x(points))]
    up = scale(points.y_name, padded(reach, room if headroom is None else headroom))
    return Panel(x_scale(points, room), up, (Dots(points.places),))
