"""Data flows one way: reading → table → model → analysis → workspace, present → pages."""

import ast
from pathlib import Path

import pytest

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
