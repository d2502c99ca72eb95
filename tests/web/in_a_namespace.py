"""Tests that test_connections.py runs in a network namespace of their own."""

import socket
import subprocess

import httpx
import pexpect
import pytest
from websockets.exceptions import ConnectionClosed

from cardtable.web.hosting.listeners import home_addresses
from tests.support import COMMAND
from tests.web import tools
from tests.web.support import Client, wait_until

HOME, CONTAINERS, PUBLIC = "10.1.2.3", "172.17.0.1", "203.0.113.5"


def ip(command):
    subprocess.run([tools.need("ip"), *command.split()], check=True)


@pytest.fixture(scope="module", autouse=True)
def network():
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "this is no new namespace"
    ip("link set dev lo up")
    assert home_addresses() == []
    for address in CONTAINERS, PUBLIC, HOME:
        ip(f"address add {address}/32 dev lo")


def answers(address, port):
    try:
        return httpx.get(f"http://{address}:{port}/", trust_env=False).is_success
    except httpx.TransportError:
        return False


def test_the_host_opens_the_home_network_and_closes_it(server):
    host = server.host().start(friends=True, name="Ann")
    assert host.get("/api/hosting")["addresses"] == [HOME, CONTAINERS]
    assert host.post("/api/hosting/network", address=PUBLIC).status_code == 400
    for _ in range(2):
        assert not answers(HOME, server.port) and host.get("/api/house")["is_private"]
        for _click in range(2):
            host.post("/api/hosting/network").raise_for_status()
        url = f"http://{HOME}:{server.port}"
        assert host.get(f"{host.path}/invitation")["url"] == url + host.path
        assert not answers(PUBLIC, server.port) and not answers(CONTAINERS, server.port)
        guest = Client(server, url).connect(host.path).read_scene()
        assert not guest.get("/api/house")["is_host"]

        host.http.delete("/api/hosting/network").raise_for_status()
        with pytest.raises(ConnectionClosed):
            guest.read_until(lambda message: False)
        wait_until(lambda: not answers(HOME, server.port))
    host.send("begin")
    host.read_scene(lambda scene: scene["type"] == "scene")


def test_two_colons_are_both_kinds_of_address(serve):
    server = serve(host="::", proxies=("127.0.0.1",), max_new_a_minute=1)
    assert all(answers(address, server.port) for address in ("127.0.0.1", "[::1]", HOME))
    assert server.host().get("/api/hosting")["link"]["url"] == f"http://{HOME}:{server.port}"
    for address in "198.51.100.1", "198.51.100.2":
        headers = {"x-forwarded-for": address}
        server.visitor().http.post("/api/tables", headers=headers).raise_for_status()


def test_a_terminal_is_shown_the_invitation_as_a_code():
    flags = ["serve", "--no-browser", "--host", "0.0.0.0"]
    with pexpect.spawn(COMMAND[0], [*COMMAND[1:], *flags], encoding="utf-8", timeout=60) as shown:
        shown.expect(f"or open http://{HOME}:8000")
        shown.expect("█ ▄▄▄▄▄ █")
