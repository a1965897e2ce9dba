"""What a secure context adds: installing, and reopening a match with no server."""

import pytest
from playwright.sync_api import Error

from tests.support.servers import Server, eventually


def comes_true(phone, script, argument=None):
    eventually(lambda: phone.page.evaluate(script, argument))


def is_kept(phone, text):
    script = """async (text) => navigator.serviceWorker.controller
      && (await (await caches.match(location.pathname))?.text())?.includes(text)
      && !!await caches.match(document.querySelector('[type=module]').src, { ignoreVary: true })"""
    comes_true(phone, script, text)


def test_the_manifest_and_its_icons_load(new_phone, server):
    phone = new_phone(server.url)
    phone.page.goto("/")
    found = phone.devtools().send("Page.getAppManifest")
    assert found["errors"] == []
    for icon in phone.page.request.get(found["url"]).json()["icons"]:
        assert phone.page.request.get(icon["src"]).body().startswith(b"\x89PNG")


def test_the_current_match_reopens_with_no_server(data, new_phone):
    with Server(data) as server:
        phone = new_phone(server.url).start()
        phone.keys(3, 3, 3, 3, 7, 4)
        phone.settle()
        is_kept(phone, '"version": 6')
        server.kill()
        phone.page.close()
        phone.new_tab()
        phone.page.goto("/")
        phone.has_totals(61, 60)
        phone.keys(3, 2, 3, 7)
        server.start()
        phone.has_totals(122, 120)


def test_a_match_is_forgotten_once_its_link_is_found_replaced(data, new_phone):
    with Server(data) as server:
        owner, guest = new_phone(server.url).start(), new_phone(server.url)
        guest.page.goto(owner.shared_link())
        is_kept(guest, "Ann bids")
        owner.replace_link("Replace every link…")
        guest.sees("This match is gone, or your link was replaced.")
        comes_true(guest, "async () => !(await caches.match(location.pathname))")
        server.kill()
        with pytest.raises(Error, match="net::ERR"):
            guest.page.reload()


def test_an_open_page_reloads_after_an_upgrade_and_keeps_its_taps(new_phone, server):
    def from_the_next_release(route):
        response = route.fetch()
        route.fulfill(
            response=response, body=response.text().replace('"release": "', '"release": "next')
        )

    phone = new_phone(server.url, service_workers="block").start()
    phone.page.route("**/tap/", from_the_next_release, times=1)
    with phone.page.expect_navigation():
        phone.keys(3)
    phone.asks("Bo bids")
