"""The Workspace: an immutable source and recipe, from which every result derives."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from lr_core.analysis.exploring.opening import guess_x_and_y
from lr_core.analysis.exploring.overview import overview_of
from lr_core.analysis.figure_choices import FigureChoices
from lr_core.analysis.forecasting import Forecast, time_columns
from lr_core.analysis.holdout import Split, hold_out
from lr_core.errors import DataError
from lr_core.model.choices import SHAPES, Choices
from lr_core.model.fit import Fit, fit_choices
from lr_core.reading import Progress
from lr_core.table.roles import role_of
from lr_core.table.rows import RowMark, marks_of, rows_at
from lr_core.table.second_file import SecondFile
from lr_core.table.steps import AnyStep, columns_behind, in_last_names, second_files
from lr_core.table.table import Question, Table
from lr_core.workspace import carrying, keywords, outlook, renaming, running, saving
from lr_core.workspace.plans import Changes
from lr_core.workspace.recipe import ForecastChoices, ReadingChoices, Recipe
from lr_core.workspace.source import Given, Source


@dataclass(frozen=True)
class Workspace(Recipe):
    source: Source

    @staticmethod
    def of(
        data: Given | Source,
        *,
        steps: Iterable[AnyStep] = (),
        name: str | None = None,
        **given: Any,
    ) -> Workspace:
        """Takes the keywords of `read_table` and `fit`. x and y are guessed if left out."""
        source, leave_out = Source.of(data, name), given.pop("leave_out", ())
        chosen = Workspace(source, **keywords.recipe_fields(source, given))
        # As for `fit`, the keywords name the columns as the steps leave them.
        work = replace(chosen, steps=chosen.with_steps(*steps).steps)
        for column in (*work.x, work.y):
            if column is not None and column not in work.table.frame.columns:
                work.table.check(column)
        return work.leaving_out(leave_out).with_guesses_kept()

    @staticmethod
    def open(saved: Given) -> Workspace:
        source, recipe = saving.opened(saved)
        return Workspace(source, **vars(recipe))

    def save(self) -> bytes:
        """A .bestfit file. It holds all the data."""
        return saving.saved(self.source, self.with_guesses_kept().recipe, self.as_read)

    def with_data(self, data: Given | Source, name: str | None = None) -> Workspace:
        """The same steps and choices on another file. `problems` lists what it cannot meet."""
        return carrying.carried(self.with_guesses_kept(), Source.of(data, name))

    @property
    def recipe(self) -> Recipe:
        return Recipe(**{each.name: getattr(self, each.name) for each in fields(Recipe)})

    @property
    def second_files(self) -> list[SecondFile]:
        return second_files(self.steps)

    @property
    def as_read(self) -> Table:
        return self.source.read(self.reading)

    @property
    def prepared(self) -> running.Prepared:
        has_summary = any(step.rows == "new" for step in self.steps)
        given = (self.as_read, self.steps, self.left_out if has_summary else ())
        return self.source.remember(
            "prepared", given, lambda: running.run_steps(*given, self.source.latest("prepared"))
        )

    @property
    def table(self) -> Table:
        return self.prepared.table

    @property
    def in_use(self) -> running.ColumnsInUse:
        table = self.table
        key = (
            table,
            self.x,
            self.y,
            self.guessed,
            self.options.weights,
            self.options.by,
            self.label,
        )
        return self.source.remember("in use", key, lambda: running.columns_in_use(table, self))

    @property
    def leave_out(self) -> tuple[int, ...]:
        """The left-out rows of `table`, by number."""
        rows, index = rows_at(self.table, self.left_out).values(), self.table.frame.index
        return tuple(sorted(row for row in rows if row in index))

    @property
    def choices(self) -> Choices:
        now, options = self.in_use, self.options
        if now.y is None or not now.x:
            if not now.set_aside:
                # Raises if the table has no usable pair.
                guess_x_and_y(self.table, x=now.x, y=now.y)
            raise DataError(" ".join(now.set_aside) or "Choose an x and a y.")
        model = (options.shape, options.degree, self.has_intercept, now.weights)
        tried, by = self._columns_tried(now.x[0], now.y), None if options.one_line else now.by
        return Choices(
            now.y, now.x, *model, self.leave_out, tried, by, bool(by and options.parallel)
        )

    @property
    def has_intercept(self) -> bool:
        """Also true if a fit through the origin was chosen but the shape does not allow one."""
        shape = SHAPES.get(self.options.shape)
        return self.options.intercept or not (shape is None or shape.can_pass_through_origin)

    def _columns_tried(self, x: str, y: str) -> int:
        """How many columns x was picked from. It is 1 if the user chose x, or if x is the time."""
        if "x" not in self.guessed or role_of(self.table, x) == "time" or y in self.table.questions:
            return 1
        return max(len(overview_of(self.table, y).candidates), 1)

    @property
    def whole(self) -> Fit:
        """The fit with no rows held out."""
        given = (self.table, self.choices)
        return self.source.remember("fit", given, lambda: fit_choices(*given))

    @property
    def split(self) -> Split | None:
        if not self.options.hold_out:
            return None
        given = (self.whole, *self.options.share_and_seed)
        return self.source.remember("split", given, lambda: hold_out(*given))

    @property
    def line(self) -> Fit:
        """The training fit while rows are held out, and else `whole`."""
        split = self.split
        return self.whole if split is None else split.train

    @property
    def outlook_now(self) -> ForecastChoices:
        """The forecast's choices, with `time` the chosen one, else a time x, else the first."""
        now = outlook.choices_now(self.outlook, self.table, self.in_use.y)
        if now.time not in (None, self.in_use.y):
            return now
        clocks = [name for name in time_columns(self.table) if name != self.in_use.y]
        return replace(now, time=min(clocks, key=lambda name: name not in self.x, default=None))

    @property
    def forecast_run(self) -> outlook.ForecastRun:
        return self.run_forecast()

    def run_forecast(
        self, progress: Progress | None = None, plan: Changes | None = None
    ) -> outlook.ForecastRun:
        """Forecasts under `plan`, by default the one being edited. Reports to `progress`."""
        now, y = self.outlook_now, self.in_use.y or self.choices.y
        given = (self.table, y, replace(now, plan=()), self.leave_out)
        remember, changes = self.source.remember, now.plan if plan is None else plan
        run = remember("forecast", given, lambda: outlook.run_forecast(*given, progress))
        known: dict[Changes, outlook.ForecastRun] = remember("plans", run, dict)
        for stale in set(known).difference([now.plan], (each.changes for each in self.plans)):
            del known[stale]
        if changes not in known:
            known[changes] = outlook.run_plan(run, changes, progress)
        return known[changes]

    @property
    def forecast(self) -> Forecast:
        return self.forecast_run.ahead

    @property
    def problems(self) -> tuple[str, ...]:
        """What could not be carried over from an earlier file, and what is set aside now."""
        return (*self.not_carried, *self.set_aside, *(each.text for each in self.open_questions()))

    @property
    def set_aside(self) -> tuple[str, ...]:
        """The steps and choices that the table cannot meet now. They return when it can."""
        steps = (
            f"“{self.steps[place].describe()}” is set aside. {why}"
            for place, why in sorted(self.prepared.set_aside.items())
        )
        absent = sorted(self.reading.columns.difference(self.as_read.frame.columns))
        reading = (
            f"How to read “{name}” is set aside: there is no such column." for name in absent
        )
        return (*reading, *steps, *self.in_use.set_aside)

    @property
    def holds_work(self) -> bool:
        """Whether the user has chosen anything."""
        guesses = Recipe(x=self.x, y=self.y, guessed=("x", "y"))
        return replace(self.recipe, reading=replace(self.reading, sheet=None)) != guesses

    def columns_needed(self, *shown: str | None) -> set[str]:
        """The columns behind `shown` (by default the model's), and those that steps read."""
        now = self.in_use
        names = shown or (*now.x, now.y, now.weights, now.by)
        waiting = self.prepared.set_aside
        steps = [step for at, step in enumerate(self.steps) if not (step.renames and at in waiting)]
        read = (name for step in in_last_names(steps) for name in step.reads)
        return columns_behind(steps, [*names, *read])

    def open_questions(self, *shown: str | None) -> list[Question]:
        """The unanswered questions about `columns_needed`."""
        needed = set(map(self.table.first_name, self.columns_needed(*shown)))
        return [question for name, question in self.as_read.questions.items() if name in needed]

    def with_guesses_kept(self) -> Workspace:
        """Stores the guessed x and y, so that they are not guessed again after every change."""
        now = self.in_use
        x = now.x if "x" in self.guessed else self.x
        return replace(self, x=x, y=now.y if "y" in self.guessed else self.y)

    def with_axes(self, x: Sequence[str] | None = None, y: str | None = None) -> Workspace:
        """With x, y or both chosen by the user."""
        chosen = {"x": x is not None, "y": y is not None}
        work = self.with_guesses_kept()
        y = work.y if y is None else y
        predictors = tuple(name for name in dict.fromkeys(work.x if x is None else x) if name != y)
        guessed = tuple(axis for axis in self.guessed if not chosen[axis])
        if not predictors and "x" not in guessed:
            guessed = ("x", *guessed)
        return replace(self, x=predictors, y=y, guessed=guessed)

    def with_steps(self, *steps: AnyStep) -> Workspace:
        """With more steps. Raises DataError if one cannot be taken."""
        work = self
        for step in steps:
            for name in work.table.questions.keys() & step.reads:
                work.table.check(name)  # names the keyword that answers the question
            if step.corrects is not None:
                step = step.moved_to(*marks_of(work.table, [step.corrects]))
            work = replace(work, steps=(*work.steps, step.settled_on(work.table)))
            if why := work.prepared.set_aside.get(len(work.steps) - 1):
                raise DataError(why)
            work = renaming.with_names(work, step.renames)
        return work

    def without_step(self, place: int) -> Workspace:
        """A column that the step renamed has its old name again, in later steps and choices."""
        took_effect = 0 <= place < len(self.steps) and place not in self.prepared.set_aside
        return renaming.without_step(self, place, self.steps[place].renames if took_effect else {})

    def leaving_out(self, rows: Iterable[RowMark]) -> Workspace:
        """With just these rows of `table` left out. Those left out before a summary stay so."""
        own = rows_at(self.table, self.left_out)
        shown = set(self.leave_out)
        others = [mark for mark in self.left_out if own.get(mark) not in shown]
        return replace(self, left_out=tuple(dict.fromkeys([*others, *marks_of(self.table, rows)])))

    def with_options(self, **changes: Any) -> Workspace:
        return replace(self, options=replace(self.options, **changes))

    def with_fit_changes(self, changes: Mapping[str, Any]) -> Workspace:
        """Takes the keywords of `Fit.refit`."""
        new = replace(self.choices, **changes)
        work = self.with_axes(new.x, new.y) if {"x", "y"} & set(changes) else self
        shared = vars(self.options).keys() & changes.keys()
        work = work.with_options(**{name: getattr(new, name) for name in shared})
        if "by" in changes:
            work = work.with_options(one_line=False, parallel=new.parallel)
        return work.leaving_out(new.leave_out)

    def with_outlook(self, **changes: Any) -> Workspace:
        y = self.in_use.y
        now = outlook.choices_now(self.outlook, self.table, y)
        period = outlook.period_of(self.table)
        return replace(self, outlook=replace(now, **changes, for_y=y, for_period=period))

    def figure_for(self, of: Literal["fit", "forecast"], *columns: str) -> FigureChoices:
        """The figure settings that were saved for these columns, or else the defaults."""
        own = (each for each in self.figures if (each.of, each.columns) == (of, columns))
        return next(own, FigureChoices(of, columns))

    def with_figure(self, figure: FigureChoices) -> Workspace:
        old = self.figure_for(figure.of, *figure.columns)
        return replace(self, figures=(*(each for each in self.figures if each != old), figure))

    def with_reading(self, reading: ReadingChoices) -> Workspace:
        """Raises DataError if the file cannot be read so."""
        self.source.read(reading)
        return replace(self, reading=reading)
