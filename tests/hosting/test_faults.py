"""A fault shows on the phone, keeps the tap, and passes without a restart."""

import subprocess
from contextlib import suppress

import pytest

from tests.browser.phone import Phone
from tests.remote import Remote
from tests.servers import Server


def plays_through(browser, server, fail, mend):
    phone = Phone(browser, server.url).start()
    phone.keys(3, 3)
    phone.settle()
    fail()
    phone.keys(3, 3, 7)
    phone.sees("The server cannot save just now. Trying again. 3 taps waiting")
    mend()
    phone.has_totals(61, 60)
    phone.settle()
    phone.context.close()


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk], check=True)
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk(browser, small_disk):
    def fill():
        with suppress(OSError):
            (small_disk / "filler").write_bytes(bytes(5 * 2**20))

    with Server(small_disk / "data") as server:
        plays_through(browser, server, fill, (small_disk / "filler").unlink)


def test_a_lost_database_connection(browser, tmp_path, postgres):
    def lose():
        postgres.stop()
        assert Remote(server.port).request("/health").status == 503

    with Server(tmp_path / "data", DATABASE_URL=postgres.url) as server:
        plays_through(browser, server, lose, postgres.start)
        assert Remote(server.port).request("/health").status == 200
