"""Hosting, tested for real. These need root, PostgreSQL, nginx and git, which .ci/run provides."""

import pytest

from tests.browser.conftest import browser  # noqa: F401
from tests.support.postgres import Postgres


@pytest.fixture
def postgres():
    with Postgres() as running:
        yield running
