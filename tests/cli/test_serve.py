import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest

from cardtable.hearts.record import codes
from cardtable.store import Store
from tests.support import run
from tests.web.nginx import MANUAL
from tests.web.support import Client, goodbye, serve_command, wait_until


@pytest.mark.posix
def test_it_serves_on_loopback_until_interrupted():
    with serve_command("--port", 0) as (process, link):
        assert link.startswith("http://127.0.0.1:")
        assert "<title>Hearts" in httpx.get(link, follow_redirects=True, trust_env=False).text
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert "Traceback" not in process.stderr.read()


def test_it_opens_the_browser_at_a_link_that_works_once(tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    monkeypatch.setenv("BROWSER", f"sh -c 'echo $0 > {opened}' %s")
    with serve_command("--port", 0, browser=True) as (_, link), ExitStack() as clients:
        wait_until(lambda: opened.exists() and opened.read_text().endswith("\n"))
        url, _, key = link.partition("/host/")
        once = opened.read_text().strip()
        assert key not in once
        for is_host in True, False:
            browser = Client(SimpleNamespace(url=url, clients=clients))
            browser.http.get(once)
            assert browser.get("/api/house")["is_host"] == is_host


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert result.returncode == 1
    assert result.stderr.endswith("address already in use; try another --port or --host\n")


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--port", 70_000, "65,535"),
        ("--proxy", "nginx", "must be an IP address"),
        ("--max-tables", 0, "limit on tables"),
        ("--public-url", "https://example.org/hearts", "with no path"),
    ],
)
def test_a_bad_flag_is_one_line(flag, value, cause):
    result = run("serve", "--no-browser", flag, value)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr


def test_sigterm_stops_it_cleanly_and_its_log_has_no_secret():
    with serve_command("--port", 0, "--verbose") as (process, link), ExitStack() as clients:
        url, _, key = link.partition("/host/")
        server = SimpleNamespace(url=url, clients=clients)
        host, guest = Client(server), Client(server)
        host.http.get(link)
        passed = guest.start().move().scene["passed"]
        device_link = guest.post("/api/devices").json()["url"]
        for path in device_link, f"{guest.path}/nothing", f"/host/{key}x":
            guest.http.get(path)
        process.terminate()
        assert goodbye(guest)[0] == 1012  # The page reconnects after this one.
        assert process.wait() == 0
        log = process.stderr.read()
    assert "match 1 is dealt" in log and log.endswith("stopped\n") and "Traceback" not in log
    secrets = key, guest.path[3:], device_link.rpartition("/")[2], *guest.http.cookies.values()
    assert not any(secret in log for secret in secrets)
    assert codes(Store().in_room(guest.path[3:]).match.deal.passes[0]) == passed


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="there is no systemd here")
def test_the_manuals_unit_is_sound(tmp_path):
    unit = re.search(r"```ini\n(.*?)```", MANUAL, re.DOTALL)[1]
    file = tmp_path / "cardtable.service"
    file.write_text(unit.replace("/opt/cardtable/.venv/bin/cardtable", sys.executable))
    verdict = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert verdict.returncode == 0 and file.name not in verdict.stderr
