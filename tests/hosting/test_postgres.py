from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.remote import Remote
from tests.server.writers import assert_every_write_lands_once
from tests.servers import Server, manage


def test_two_servers_start_together_and_share_one_match(tmp_path, postgres):
    servers = [Server(tmp_path / name, DATABASE_URL=postgres.url) for name in ("one", "other")]
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        list(pool.map(stack.enter_context, servers))
        assert_every_write_lands_once(servers)


def test_moving_from_sqlite_to_postgresql_and_back(tmp_path, postgres):
    with Server(tmp_path / "old") as old:
        old.manage("demo", "--matches", 30)
        phone = Remote(old.port).start(seat0="Zoë").keys(3, 3, 3, 3, 7, 4)
        old.manage("backup", tmp_path / "move")
    with Server(tmp_path / "new", DATABASE_URL=postgres.url) as new:
        assert new.manage("restore", tmp_path / "move").returncode == 0
        for command in (
            ("export_matches", 1),
            ("standings", 1),
            ("links", "--address", "spades.test"),
        ):
            assert new.manage(*command).stdout == old.manage(*command).stdout != ""
        phone = phone.twin(new.port).keys(3, 2, 3, 7)
        assert phone.totals == [122, 120]
        assert Remote(new.port).start().keys(3).totals == [0, 0]

        new.manage("backup", tmp_path / "back")
        manage(tmp_path / "again", "restore", tmp_path / "back")
        exported = manage(tmp_path / "again", "export_matches", 2).stdout
        assert exported == new.manage("export_matches", 2).stdout != ""


def test_more_phones_than_pooled_connections_all_get_answers(tmp_path, postgres):
    def look(phone, path):
        return {phone.request(phone.url + path).status for _ in range(30)}

    with (
        Server(tmp_path / "data", DATABASE_URL=postgres.url, SCOREKEEPER_POOL_SIZE="2") as server,
        ThreadPoolExecutor(16) as pool,
    ):
        first = Remote(server.port).start()
        statuses = pool.map(look, [first.twin() for _ in range(16)], ["?v=0", ""] * 8)
        assert list(statuses) == [{200}] * 16
