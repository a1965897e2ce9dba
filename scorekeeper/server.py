"""gunicorn, set up for many idle phones."""

import gc
import resource
import socket
import sys
from collections.abc import Callable, Sequence
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

_MOST_CONNECTIONS = 4000


def listen(host: str, port: int) -> socket.socket:
    """Bound here rather than by gunicorn, which retries a busy port and then prints a page."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=2048)


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(
        self, sockets: Sequence[socket.socket], in_each_worker: Callable[[], None]
    ) -> None:
        self.options = {
            "bind": [f"fd://{listening.detach()}" for listening in sockets],
            "worker_class": "gthread",
            "workers": settings.WORKERS,
            # A phone that opens a connection and says nothing holds a thread for seconds.
            "threads": 32,
            "worker_connections": _MOST_CONNECTIONS,
            "keepalive": 5,
            "graceful_timeout": 5,
            "preload_app": True,
            # Threads start here, since none survives the fork.
            "post_worker_init": lambda worker: in_each_worker(),
            "control_socket_disable": True,
            "logconfig_dict": settings.LOGGING,
            "loglevel": "warning",
            # Forwarded headers are for Django to believe or not.
            "forwarded_allow_ips": "",
        }
        # Each open phone holds a connection, and many systems start a process with room for 256.
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_CONNECTIONS + 1000
        if allowed != resource.RLIM_INFINITY and allowed < wanted:
            resource.setrlimit(
                resource.RLIMIT_NOFILE,
                (wanted if most == resource.RLIM_INFINITY else min(wanted, most), most),
            )
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        # A connection must not be carried across the fork.
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]
        application = get_wsgi_application()
        # Loaded before the fork and then left alone by the collector, the code is shared by the
        # workers and is not scanned again on every collection.
        get_resolver().check()
        gc.freeze()
        # A tap makes a dozen queries, and after each waits this long behind an import or a report.
        sys.setswitchinterval(0.001)
        return application
