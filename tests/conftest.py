import os
import shutil

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def program():
    """Finds a program on PATH. A test that needs a missing one skips, or fails in CI."""

    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if found is None:
            stop = pytest.fail if os.environ.get("BESTFIT_REQUIRE_TOOLS") else pytest.skip
            stop(f"{names[0]} is not on PATH")
        return found

    return find
