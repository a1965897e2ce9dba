"""Four phones write to one match at once, through real gunicorn."""

import random
import secrets
from concurrent.futures import ThreadPoolExecutor

from tests.remote import Remote
from tests.server.checks import assert_whole
from tests.servers import Server

WRITES = 60


def write(phone, seed):
    chance, acknowledged = random.Random(seed), []
    phone.look()
    for _ in range(WRITES):
        kind = chance.choices(["tap", "undo", "redo"], [8, 2, 1])[0]
        if kind != "tap" and phone.plan[kind]:
            fields = {"request": secrets.token_hex(12), "change": phone.plan[kind][0]["request"]}
        else:
            kind, fields = "tap", phone.next_tap(chance.choice([0, 2, 3, 3, 3]))
        statuses = {phone.send(fields, kind) for _ in range(chance.choice([1, 1, 2]))}
        assert statuses <= {200, 409, 422}
        if 200 in statuses:
            acknowledged.append(fields["request"])
    return acknowledged


def test_every_acknowledged_write_is_there_exactly_once(tmp_path):
    with Server(tmp_path / "data") as server:
        first = Remote(server.port).start(target=100_000)
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(write, [first.twin() for _ in range(4)], range(4)))
        acknowledged = [request for landed in results for request in landed]
        assert len(acknowledged) > WRITES
        assert sorted(assert_whole(server, first, acknowledged)) == sorted(acknowledged)
        assert server.log.read_text() == ""
