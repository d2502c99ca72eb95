"""Firefox and WebKit as Debian builds them. Playwright drives only its own builds of these.

Firefox speaks WebDriver BiDi itself, and WebKitGTK classic WebDriver. Both take the same actions.
"""

import json
import os
import socket
import subprocess
from contextlib import contextmanager
from itertools import count

import httpx
import pytest
from websockets.sync.client import connect

from tests.web import tools
from tests.web.support import PATIENCE, wait_until

FIREFOX_PREFERENCES = {  # With no names to look up, it cannot call home.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


@contextmanager
def running(tool, *arguments, **options):
    path = tools.find(tool) or pytest.fail(tools.advice(tool))
    with subprocess.Popen([path, *arguments], text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Firefox:
    def __init__(self, stack, folder):
        lines = (
            f'user_pref("{key}", {json.dumps(on)});' for key, on in FIREFOX_PREFERENCES.items()
        )
        (folder / "user.js").write_text("\n".join(lines))
        flags = "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"
        stack.enter_context(running("firefox", *flags, env=os.environ | {"HOME": str(folder)}))
        notice = folder / "WebDriverBiDiServer.json"
        wait_until(lambda: notice.exists() and notice.read_text())
        url = "ws://{ws_host}:{ws_port}/session".format(**json.loads(notice.read_text()))
        self._socket = stack.enter_context(connect(url, proxy=None, open_timeout=PATIENCE))
        self._ids = count()
        self._call("session.new", capabilities={})
        self._tab = {"context": self._call("browsingContext.create", type="tab")["context"]}
        self._call(
            "browsingContext.setViewport", viewport={"width": 360, "height": 512}, **self._tab
        )

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def go_to(self, url):
        self._call("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def evaluate(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        answer = self._call("script.evaluate", target=self._tab, **script)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, source):
        self._call("input.performActions", actions=[source], **self._tab)


class WebKit:
    def __init__(self, stack, folder):
        flags = "-displayfd", "1", "-nolisten", "tcp"
        xvfb = stack.enter_context(running("xvfb", *flags, stdout=subprocess.PIPE))
        environment = os.environ | {
            "DISPLAY": f":{xvfb.stdout.readline().strip()}",
            "HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        stack.enter_context(running("webkit", f"--port={port}", env=environment))
        self._url = f"http://127.0.0.1:{port}/session"
        transport = httpx.HTTPTransport(retries=8)  # Until the driver listens.
        self._http = stack.enter_context(httpx.Client(transport=transport, timeout=PATIENCE))
        self._url += "/" + self._call("", capabilities={})["sessionId"]
        stack.callback(self._http.delete, self._url)

    def _call(self, path, **body):
        answer = self._http.post(self._url + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def go_to(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        return self._call("/execute/sync", script=f"return ({expression})", args=[])

    def perform(self, source):
        self._call("/actions", actions=[source])
