import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.phone import Phone
from tests.support.servers import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as running:
        yield running


# Playwright runs an event loop, under which Django refuses queries. So it stops with each module.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def origin(server):
    return f"http://{chromium.PLAIN_HOST}:{server.port}"


@pytest.fixture
def new_phone(browser, origin, server):
    phones = []
    logged = len(server.log.read_text())

    def make(at=origin, **options):
        phones.append(Phone(browser, at, **options))
        return phones[-1]

    yield make
    for each in phones:
        each.context.close()
    assert [error for each in phones for error in each.errors] == []
    assert "Traceback" not in server.log.read_text()[logged:]


@pytest.fixture
def phone(new_phone):
    return new_phone()
