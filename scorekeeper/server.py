"""gunicorn, set up for many idle phones."""

import socket
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections
from gunicorn.app.base import BaseApplication


def listen(host: str, port: int) -> socket.socket:
    """Bound here rather than by gunicorn, which retries a busy port and then prints a page."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=2048)


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, sockets: Sequence[socket.socket]) -> None:
        self.options = {
            "bind": [f"fd://{each.detach()}" for each in sockets],
            "worker_class": "gthread",
            "workers": 2,
            # A phone that opens a connection and says nothing holds a thread for seconds.
            "threads": 32,
            "keepalive": 5,
            "graceful_timeout": 5,
            "preload_app": True,
            "control_socket_disable": True,
            "logconfig_dict": settings.LOGGING,
            "loglevel": "warning",
            # Forwarded headers are for Django to believe or not.
            "forwarded_allow_ips": "",
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        # A connection must not be carried across the fork.
        connections.close_all()
        return get_wsgi_application()
