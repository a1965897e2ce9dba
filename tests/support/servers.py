"""The real server, as `make run` starts it, on loopback with a data folder of its own."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(data_dir, **settings):
    ours = ("SCOREKEEPER_", "DJANGO_", "DATABASE_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"SCOREKEEPER_DATA_DIR": str(data_dir)} | settings


def manage(data_dir, *args, stdin=None, **settings):
    return subprocess.run(
        [*MANAGE, *map(str, args)],
        env=environment(data_dir, **settings),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=120,
    )


def eventually(is_so):
    """For what a server does in its own time. The limit only keeps a failure from hanging."""
    for _ in range(3000):
        if is_so():
            return
        time.sleep(0.02)
    raise AssertionError("It never happened.")


class Server:
    def __init__(self, data_dir, command=MANAGE, options=(), **settings):
        self.data_dir, self.command, self.settings = Path(data_dir), command, settings
        self.log = self.data_dir.with_name(f"{self.data_dir.name}-{id(self)}.log")
        self.port, self.process, self.options = 0, None, options

    @property
    def url(self):
        return f"http://localhost:{self.port}"

    def start(self):
        """A restart keeps the port, as it would for phones that are still open."""
        place = ("--host", "127.0.0.1", "--port", str(self.port))
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *place, *self.options],
                env=environment(self.data_dir, **self.settings),
                cwd=self.data_dir.parent,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                start_new_session=True,
            )
        said = re.search(r":(\d+)$", self.process.stdout.readline())
        assert said, self.log.read_text()
        self.port = int(said[1])
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        direct.open(f"http://127.0.0.1:{self.port}/health", timeout=30).close()
        return self

    def kill(self):
        if self.process is None:
            return
        group, process, self.process = self.process.pid, self.process, None
        os.killpg(group, signal.SIGKILL)
        # The workers share the pipe, so it closes only when they have gone and the port is free.
        process.communicate()
        time.sleep(0.02)

    def pids(self):
        """The master's and its workers'. Linux only."""
        master = self.process.pid
        return [
            master,
            *map(int, Path(f"/proc/{master}/task/{master}/children").read_text().split()),
        ]

    def manage(self, *args):
        return manage(self.data_dir, *args, **self.settings)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
