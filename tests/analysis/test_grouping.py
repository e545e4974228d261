import numpy as np
import pandas as pd

from lr_core.analysis.grouping import columns_with_groups
from lr_core.table.table import as_table


def test_categories_codes_and_a_few_settings_give_groups_and_measurements_do_not():
    rows = np.arange(1000)
    frame = pd.DataFrame(
        {
            "Height": np.sqrt(rows),
            "Late start": np.where(rows > 500, np.sqrt(rows), np.nan),
            "Shop code": rows % 100,
            "Dose": rows % 3 / 2,
            "Cylinders": np.where(rows % 7, 4 + rows // 400, np.nan),
            "Region": np.where(rows % 2, "North", "South"),
            "Pupil": [f"pupil {n}" for n in rows],
        }
    )
    assert columns_with_groups(as_table(frame)) == ["Shop code", "Dose", "Cylinders", "Region"]
