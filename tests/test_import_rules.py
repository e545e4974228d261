"""Data flows one way: reading → table → model → analysis → workspace, present → pages."""

import ast
import re
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from pathlib import Path
from typing import get_args

import pytest

from lr_core.model.factors import Factor
from lr_core.table.steps import AnyStep

ROOT = Path(__file__).parents[1]
UNDER_ALL = {"errors", "wording", "version"}
MAY_IMPORT = {
    "numerics": set(),
    "table": {"numerics"},
    "reading": {"numerics", "table"},
    "model": {"numerics", "table"},
    "analysis": {"numerics", "table", "model"},
    "workspace": {"numerics", "table", "reading", "model", "analysis"},
    "present": {"numerics", "table", "model", "analysis"},
}
ORACLES = ("statsmodels", "sklearn", "statsforecast", "scipy.stats", "tests", "benchmarks")


def imports(folder):
    """Each module imported under a folder, with the file that imports it."""
    paths = list((ROOT / folder).rglob("*.py"))
    assert paths
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((package + alias.name, path) for alias in node.names)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_those_before_it(package):
    used = {
        name.split(".")[1]
        for name, _ in imports(f"lr_core/{package}")
        if name.startswith("lr_core.")
    }
    assert used <= MAY_IMPORT[package] | UNDER_ALL | {package}


def test_the_core_needs_no_browser_and_only_present_knows_plotly():
    for name, path in imports("lr_core"):
        assert not name.startswith(("streamlit", "pages")), path
        assert not name.startswith("plotly") or "present" in path.parts, path


@pytest.mark.parametrize("folder", ["lr_core", "pages"])
def test_the_product_never_imports_its_oracles(folder):
    assert [path for name, path in imports(folder) if name.startswith(ORACLES)] == []


def test_pages_leave_the_arithmetic_to_the_core():
    assert [path for name, path in imports("pages") if name.startswith(("numpy", "scipy"))] == []


def nodes(kind):
    for path in (*(ROOT / "lr_core").rglob("*.py"), *(ROOT / "pages").rglob("*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        yield from ((node, path) for node in ast.walk(tree) if isinstance(node, kind))


def test_only_one_module_uses_streamlits_internals():
    # The classes of what `st.container` and `st.Page` return, which annotations need.
    public = {"streamlit.delta_generator.DeltaGenerator", "streamlit.navigation.page.Page"}
    users = {
        path
        for name, path in imports("pages")
        if name.startswith("streamlit.") and name not in public
    }
    users |= {
        path
        for node, path in nodes(ast.Attribute)
        if getattr(node.value, "id", "") == "st"
        if node.attr.startswith("_")
        or node.attr in {"runtime", "config", "web", "proto", "elements"}
    }
    assert users == {ROOT / "pages/server/internals.py"}


def test_no_two_classes_share_a_name():
    names = Counter(node.name for node, _ in nodes(ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []


@pytest.mark.parametrize(("kinds", "home"), [(AnyStep, "steps"), (Factor, "model")])
def test_no_code_outside_their_home_tests_the_class_of_a_step_or_factor(kinds, home):
    names = {kind.__name__ for kind in get_args(kinds)}
    tests = [
        path
        for call, path in nodes(ast.Call)
        if getattr(call.func, "id", "") == "isinstance" and home not in path.parts
        if names & {getattr(part, "id", "") for part in ast.walk(call.args[1])}
    ]
    assert tests == []


def test_the_models_modules_import_each_other_in_no_circle():
    needs = defaultdict(set)
    for name, path in imports("lr_core/model"):
        if name.startswith("lr_core.model."):
            needs[path.stem].add(name.split(".")[2])
    assert list(TopologicalSorter(needs).static_order())[-1] == "fit"


def test_no_test_reads_a_folder_beside_the_project():
    outside = re.compile(r"ROOT\.parent\b|[\"'/]shared[\"'/]")
    files = [path for path in (ROOT / "tests").rglob("*.py") if path != Path(__file__)]
    assert [path.name for path in files if outside.search(path.read_text(encoding="utf-8"))] == []
