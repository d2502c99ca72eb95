import signal
import socket

import httpx
import pytest

from tests.support import run
from tests.web.support import serve_command, wait_until


def test_it_serves_on_loopback_until_interrupted():
    with serve_command("--port", 0) as (process, link):
        assert link.startswith("http://127.0.0.1:")
        assert "<title>Hearts" in httpx.get(link, follow_redirects=True, trust_env=False).text
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert "Traceback" not in process.stderr.read()


def test_it_opens_the_browser_at_the_hosts_link(tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    monkeypatch.setenv("BROWSER", f"sh -c 'echo $0 > {opened}' %s")
    with serve_command("--port", 0, browser=True) as (_, link):
        wait_until(lambda: opened.exists() and opened.read_text().strip() == link)


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert result.returncode == 1
    assert result.stderr.endswith("address already in use; try another --port or --host\n")


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--port", 70_000, "65,535"),
        ("--max-tables", 0, "limit on tables"),
        ("--public-url", "https://example.org/hearts", "with no path"),
    ],
)
def test_a_bad_flag_is_one_line(flag, value, cause):
    result = run("serve", "--no-browser", flag, value)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr
