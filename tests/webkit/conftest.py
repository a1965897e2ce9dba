"""Safari's engine, for real. These need the WebKit and Xvfb packages that .ci/run installs."""

import pytest

from tests.support.servers import Server
from tests.webkit.driver import webkit
from tests.webkit.player import Player


@pytest.fixture
def server(data):
    with Server(data) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def player(tmp_path):
    with webkit(tmp_path) as session:
        # As near to a phone as this window goes.
        session.post("window/rect", width=450, height=900)
        yield Player(session)
