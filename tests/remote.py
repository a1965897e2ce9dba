"""A phone without a browser: the same requests that the keypad's script sends."""

import http.client
import json
import re
import secrets
from http.cookies import SimpleCookie
from urllib.parse import urlencode


class Remote:
    def __init__(self, port, cookies=None):
        self.port = port
        self.cookies = {"csrftoken": "x" * 32} | (cookies or {})
        self.url, self.plan, self.page = "", None, ""

    def twin(self, port=None):
        other = Remote(port or self.port, self.cookies)
        other.url = self.url
        return other

    def request(self, path, fields=None, htmx=True):
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
            "Content-Type": "application/x-www-form-urlencoded",
        } | ({"HX-Request": "true"} if htmx else {})
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(
                "GET" if fields is None else "POST", path, urlencode(fields or {}), headers
            )
            response = connection.getresponse()
            self.page = response.read().decode()
        finally:
            connection.close()
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        if found := re.search(r'application/json">(.*?)</script>', self.page):
            self.plan = json.loads(found[1])
        return response

    def start(self, **fields):
        self.url = self.request("/start/", {"dealer": 3} | fields, htmx=False).headers["Location"]
        return self

    def look(self):
        return self.request(self.url).status

    @property
    def totals(self):
        return [int(total) for total in re.findall(r'data-total="(-?\d+)"', self.page)]

    def next_tap(self, value):
        """For the slot that the last answer asked for."""
        asked = dict(re.findall(r'name="(deal|slot)" value="([^"]+)"', self.page))
        return asked | {"request": secrets.token_hex(12), "value": value}

    def send(self, fields, kind="tap"):
        return self.request(f"{self.url}{kind}/", fields).status

    def keys(self, *values):
        self.look()
        for value in values:
            assert self.send(self.next_tap(value)) == 200
        return self
