"""Connections that go silent or hang up, and the networks that the server listens on."""

import json
import logging
import socket
import subprocess
import sys
from time import monotonic

import ifaddr
import pytest

from cardtable.web.hosting.listeners import home_addresses
from cardtable.web.live import connection
from tests.web import tools
from tests.web.support import goodbye
from tests.web.test_friends import begin


def test_a_silent_page_is_dropped_and_missed_from_when_it_fell_silent(serve, monkeypatch):
    host, guest = begin(serve(stand_in_after=2))
    first = guest.socket
    monkeypatch.setattr(connection, "PING_SECONDS", 0.01)
    monkeypatch.setattr(connection, "SILENCE_SECONDS", 2)
    monkeypatch.setattr(connection, "MAX_QUEUED_MESSAGES", 0)
    guest.connect().read_scene()
    first.close()
    for _ in range(30):  # Answers are not held to the limit on messages.
        while json.loads(guest.socket.recv())["type"] != "ping":
            pass
        guest.socket.send(json.dumps({"type": "pong"}, separators=",:"))
    fell_silent = monotonic()
    host.read_scene(lambda scene: not scene["seats"][2]["present"])
    assert host.scene["seats"][2]["stand_in"] and monotonic() - fell_silent > 1.5
    assert goodbye(guest) == (1001, "the connection went silent")


def test_the_wifi_outranks_virtual_adapters_as_windows_names_them(monkeypatch):
    names = "VMware Virtual Ethernet Adapter", "VirtualBox Host-Only", "docker0", "Intel(R) Wi-Fi 6"
    adapters = [
        ifaddr.Adapter("", name, [ifaddr.IP(f"192.168.{at}.1", 24, name)])
        for at, name in enumerate(names)
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert home_addresses()[0] == "192.168.3.1"


def test_hanging_up_in_the_middle_of_a_form_logs_nothing(server, caplog):
    logging.getLogger("uvicorn").addHandler(caplog.handler)
    head = f"POST /api/tables HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nOrigin: {server.url}\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as browser:
        browser.sendall(f'{head}Content-Length: 99\r\n\r\n{{"level":'.encode())
        server.visitor()
    server.stop()
    assert caplog.text == ""


@pytest.mark.skipif(sys.platform != "linux", reason="network namespaces are Linux's")
def test_what_listens_beyond_loopback(tmp_path):
    """in_a_namespace.py has these tests. They run where the only network is one made for them."""
    isolated = ["unshare", "--map-root-user", "--net"]
    if subprocess.run([*isolated, "true"]).returncode:
        pytest.skip("this system lets no user make a network namespace")
    tests = ["-m", "pytest", "tests/web/in_a_namespace.py", f"--basetemp={tmp_path}/inner"]
    assert tools.need("ip") and subprocess.run([*isolated, sys.executable, *tests]).returncode == 0
