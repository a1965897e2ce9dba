"""deploy/nginx.conf itself, with only its name, ports and paths changed, over real TLS."""

import http.client
import socket
import ssl
import subprocess
from contextlib import contextmanager

from tests.browser.chromium import PLAIN_HOST as NAME
from tests.browser.phone import Phone
from tests.support.server.writers import until_answered
from tests.support.servers import ROOT, Server, free_port


@contextmanager
def nginx(folder, plain, secure, app):
    certificate = (
        f"-x509 -newkey rsa:2048 -nodes -days 1 -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
    )
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(
        f"openssl req {certificate} {files}".split(), cwd=folder, check=True, capture_output=True
    )
    site = (ROOT / "deploy/nginx.conf").read_text()
    for theirs, ours in {
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "127.0.0.1:8000;": f"127.0.0.1:{app};",
        "spades.example.org": NAME,
        "/etc/ssl/spades": str(folder),
    }.items():
        site = site.replace(theirs, ours)
    (folder / "nginx.conf").write_text(
        f"daemon off; pid {folder}/pid; events {{}} http {{ {site} }}"
    )
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            until_answered(lambda: socket.create_connection(("127.0.0.1", secure)).close())
            yield
        finally:
            process.terminate()


def ask(port, path, trusting=None):
    connection = http.client.HTTPConnection(NAME, port)
    connection.sock = socket.create_connection(("127.0.0.1", port))
    if trusting:
        connection.sock = ssl.create_default_context(cafile=trusting).wrap_socket(
            connection.sock, server_hostname=NAME
        )
    connection.request("GET", path)
    return connection.getresponse()


def test_a_game_is_played_and_shared_behind_the_proxy(tmp_path, browser):
    plain, secure = free_port(), free_port()
    public = f"https://{NAME}:{secure}"
    settings = {"SCOREKEEPER_PUBLIC_URL": public, "SCOREKEEPER_TRUSTED_PROXIES": "127.0.0.1"}
    with (
        Server(tmp_path / "data", **settings) as server,
        nginx(tmp_path, plain, secure, server.port),
    ):
        assert ask(plain, "/").headers["Location"] == f"https://{NAME}/"
        first_page = ask(secure, "/", trusting=tmp_path / "fullchain.pem")
        assert first_page.status == 200
        assert "max-age=31536000" in first_page.headers["Strict-Transport-Security"]

        phone = Phone(browser, public, ignore_https_errors=True).start()
        phone.keys(3, 3, 3, 3, 7)
        phone.has_totals(61, 60)
        assert phone.shared_link().startswith(f"{public}/join/")
        assert {cookie["secure"] for cookie in phone.context.cookies()} == {True}
        phone.context.close()


def test_the_systemd_unit_is_well_formed(tmp_path):
    unit = (
        (ROOT / "deploy/scorekeeper.service")
        .read_text()
        .replace("/opt/scorekeeper/bin/scorekeeper", "/bin/true")
    )
    (file := tmp_path / "scorekeeper.service").write_text(unit)
    checked = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert (checked.returncode, "scorekeeper.service" in checked.stderr) == (0, False)
