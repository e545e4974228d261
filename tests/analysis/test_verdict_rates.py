"""A short run of the simulation, on other seeds than the one that the docs quote."""

import numpy as np
import pytest

from benchmarks import verdict


@pytest.mark.parametrize(("rows", "runs"), [(25, 280), (100, 280), (2000, 35)])
def test_sound_data_seldom_gets_a_warning(rows, runs):
    rates = [verdict.false_alarms(rows, spacing, runs, seed=1) for spacing in verdict.SPACINGS]
    assert np.mean(rates) <= 0.05


@pytest.mark.parametrize("fault", verdict.FAULTS, ids=lambda fault: f"{fault.code}, {fault.name}")
def test_a_plain_fault_is_found(fault):
    assert verdict.detection(fault, runs=60, seed=1).found >= 0.9
