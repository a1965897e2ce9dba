import shutil

import pytest

from tests.support.server.stored import RELEASED
from tests.support.servers import Server, manage


@pytest.fixture
def server(data):
    with Server(data) as running:
        yield running


@pytest.fixture(scope="session")
def first_restored(tmp_path_factory):
    data = tmp_path_factory.mktemp("restored") / "data"
    assert manage(data, "restore", RELEASED).returncode == 0
    return data


@pytest.fixture
def restored(first_restored, data):
    """A data folder into which the first release's backup has been restored."""
    return shutil.copytree(first_restored, data)
