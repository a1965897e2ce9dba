import random
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.support.remote import Remote
from tests.support.server.checks import assert_whole
from tests.support.server.writers import until_answered, write
from tests.support.servers import Server

KILLS = 50


def test_sigkill_during_writes_loses_nothing_acknowledged_and_halves_no_hand(tmp_path):
    chance, running = random.Random(7), [True]
    with Server(tmp_path / "data") as server, ThreadPoolExecutor(2) as pool:
        first = Remote(server.port).start(target=100_000)
        writing = [
            pool.submit(write, first.twin(), seed, iter(lambda: running[0], False), until_answered)
            for seed in range(2)
        ]
        try:
            for _ in range(KILLS):
                time.sleep(chance.uniform(0.05, 0.25))
                server.kill()
                server.start()
        finally:
            running[0] = False
        acknowledged = [request for each in writing for request in each.result()]
        assert len(acknowledged) > KILLS
        assert sorted(assert_whole(server, first, acknowledged)) == sorted(acknowledged)
    with closing(sqlite3.connect(server.data_dir / "scorekeeper.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
