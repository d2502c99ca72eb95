"""A real nginx with TLS on loopback, configured by the manual's own text."""

import re
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.web import tools
from tests.web.support import wait_until

MANUAL = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
TEMPORARY = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def manuals_flags(public_url):
    """The flags that the manual gives `cardtable serve` behind the proxy."""
    flags = re.search(r"^cardtable serve --no-browser (--public-url .*)$", MANUAL, re.MULTILINE)[1]
    return flags.replace("https://cards.example.org", public_url).split()


@contextmanager
def nginx(folder, port, upstream):
    """Only the ports and the paths of files differ from the manual."""
    server = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "/etc/letsencrypt/live/cards.example.org": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert theirs in server
        server = server.replace(theirs, ours)
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY)
    process = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{process} http {{ access_log off; {paths} {server} }}")
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=cards -keyout privkey.pem"
    command = [tools.need("openssl"), *certify.split(), "-out", "fullchain.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    with subprocess.Popen(
        [tools.need("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
    ) as run:
        try:
            wait_until(lambda: is_listening(port) or run.poll() is not None)
            assert run.poll() is None
            yield
        finally:
            run.terminate()
