"""`from tests.weka import weka` gives a test module one running Weka, or skips the tests that need it."""

import pytest

from benchmarks.weka import AVAILABLE, WHY_UNAVAILABLE, running_weka

needs_weka = pytest.mark.skipif(not AVAILABLE, reason=WHY_UNAVAILABLE)


@pytest.fixture(scope="module")
def weka():
    if not AVAILABLE:
        pytest.skip(WHY_UNAVAILABLE)
    with running_weka() as running:
        yield running
