"""Random changes: undo is exact, saving changes nothing, and no source is lost."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from lr_core import DataError, Scenario, Workspace, read_table
from lr_core.table.steps import (
    Change,
    Edit,
    Join,
    KeepCategories,
    KeepRange,
    Lag,
    NewColumn,
    Rename,
    Summarise,
)
from lr_core.workspace import Desk


def orders(rows):
    lines = (
        f"2024-{n // 4 + 1:02}-{n % 4 + 13},{'ABC'[n % 3]},{n * n % 11},{n % 5 + 1}" for n in rows
    )
    return "\n".join(["Day,Shop,Units,Price", *lines]).encode()


FILES = [orders(range(16)), orders(range(24)[::-1]), b"a,b\n1,2\n2,5\n3,7\n", b"Name\nAnn\nBo\n"]
NAMES = st.sampled_from(["Day", "Shop", "Units", "Price", "Sales", "Rows", "Cost"])
SHOPS = read_table(b"Shop,Cost,Price\na,1,7\nB,4,9\nB,2,8\n", name="shops.csv")
ROWS = st.integers(1, 9)
STEPS = st.one_of(
    st.builds(Edit, ROWS, NAMES, st.sampled_from([1.5, None, "A", date(2024, 2, 1)])),
    st.builds(KeepRange, NAMES, st.sampled_from([2.0, 5.0, date(2024, 2, 1)])),
    st.builds(
        Rename, NAMES, st.sampled_from(["Cost", "Sales", "Units"]), st.none() | st.just("kg")
    ),
    st.just(KeepCategories("Shop", ("A", "B"))),
    st.just(NewColumn("Sales", "Units", "*", "Price")),
    st.sampled_from([Summarise("Day", "sum", "month"), Summarise("Shop", "mean")]),
    st.builds(
        Summarise, st.just("Day"), st.sampled_from(["sum", "count"]), st.just("week"), per=NAMES
    ),
    *(
        st.builds(kind, NAMES, NAMES, time=st.none() | NAMES, by=st.none() | NAMES)
        for kind in (Lag, Change)
    ),
    st.just(Change("Sales", "Units", time="Day", percent=True)),
    st.builds(Join, st.just(SHOPS), st.just("Shop") | NAMES, st.just("Shop"), st.just("mean")),
)


def results(work):
    try:
        fitted = work.line.rows.to_csv()
    except DataError as error:
        fitted = str(error)
    return work.table.frame.to_csv(), work.problems, fitted


class Changes(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.desk = Desk.of(Workspace.of(FILES[0]))
        self.earlier, self.undone, self.serials = [], [], set()

    def now(self):
        work = self.desk.shown
        return work, work.source.serial, results(work)

    def change(self, make):
        before = self.now()
        with suppress(DataError):
            if (desk := self.desk.changed(make(self.desk.shown))) is not self.desk:
                self.desk, self.earlier, self.undone = desk, [*self.earlier, before], []

    @rule(content=st.sampled_from(FILES), carry=st.booleans())
    def upload(self, content, carry):
        self.change(lambda work: work.with_data(content) if carry else Workspace.of(content))

    @rule(place=st.integers(0, 3))
    def show(self, place):
        held = self.desk.latest_by_source
        self.change(lambda _: held[place % len(held)])

    @rule(steps=st.lists(STEPS, min_size=1, max_size=2))
    def add(self, steps):
        self.change(lambda work: work.with_steps(*steps))

    @rule(column=NAMES)
    def rename_and_take_it_back(self, column):
        work = self.desk.shown.with_guesses_kept()
        if column in work.table.frame.columns:
            renamed = work.with_steps(Rename(column, "Other"))
            assert renamed.leave_out == work.leave_out
            assert renamed.without_step(len(work.steps)) == work

    @rule(place=st.integers(0, 2))
    def remove(self, place):
        self.change(lambda work: work.without_step(place))

    @rule(x=st.lists(NAMES, min_size=1, max_size=2), y=NAMES, rows=st.lists(ROWS, max_size=2))
    def choose(self, x, y, rows):
        self.change(lambda work: work.with_axes(x, y).leaving_out(rows))

    @rule(name=NAMES, kind=st.sampled_from(["text", None]))
    def read_otherwise(self, name, kind):
        self.change(lambda work: self.desk.read_as(work.reading.answered("types", [name], kind)))

    @rule(value=st.floats(-5, 5))
    def plan(self, value):
        scenario = Scenario("Mine", {"Price": value})
        self.change(lambda work: replace(work.with_outlook(step=value), scenarios=(scenario,)))

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        self.undone.append(self.now())
        self.desk = self.desk.undone()
        assert self.now() == self.earlier.pop()

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.earlier.append(self.now())
        self.desk = self.desk.redone()
        assert self.now() == self.undone.pop()

    @rule()
    def save_and_open(self):
        work = self.desk.shown
        again = Workspace.open(work.save())
        assert (again, results(again)) == (work.with_guesses_kept(), results(work))

    @invariant()
    def no_source_is_lost(self):
        self.serials.add(self.desk.shown.source.serial)
        assert {work.source.serial for work in self.desk.latest_by_source} == self.serials


TestChanges = Changes.TestCase
TestChanges.settings = settings(max_examples=40, stateful_step_count=30)
