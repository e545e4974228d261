import pandas as pd
import pytest

from lr_core.table.roles import role_of
from lr_core.table.table import Table

COUNT = [1, 2, 3, 4, 5, 6]
A = [3.1, 1.2, 4.3, 1.5, 5.9, 2.6]
YEARS = list(range(2001, 2007))


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        ("Year", YEARS, "time"),
        ("Column 1", YEARS, "time"),
        ("Week", COUNT, "time"),
        ("Time", A, "quantity"),
        ("YearsExperience", COUNT, "quantity"),
        ("Area", [1850, 2010, 1900, 1975, 2100, 1820], "quantity"),
        ("Name", list("abcdef"), "label"),
        ("Sex", list("mfmfmf"), "category"),
    ],
)
def test_roles(name, values, role):
    assert role_of(Table(pd.DataFrame({name: values})), name) == role
