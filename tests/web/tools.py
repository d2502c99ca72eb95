"""Finds the programs that the browser tests need, and installs them where that is possible.

`python -m tests.web.tools NAME...` does so for names in `TOOLS`, or says what to install.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright


class Tool(NamedTuple):
    commands: tuple[str, ...]
    """The names that it goes by. The variable that is its own name in capitals comes first."""
    package: str
    """Debian's."""


TOOLS = {
    "npm": Tool(("npm",), "npm"),
    "chromium": Tool(("chromium", "google-chrome", "chromium-browser"), "chromium"),
    "firefox": Tool(("firefox-esr", "firefox"), "firefox-esr"),
    "webkit": Tool(("WebKitWebDriver",), "webkit2gtk-driver"),
    "nginx": Tool(("nginx", "/usr/sbin/nginx"), "nginx-light"),
    "openssl": Tool(("openssl",), "openssl"),
    "ip": Tool(("ip", "/usr/sbin/ip"), "iproute2"),
    "xvfb": Tool(("Xvfb",), "xvfb"),
}


def find(name, playwright=None):
    """The path of a tool, if it is installed. With `playwright`, its own Chromium counts too."""
    commands = [os.environ.get(name.upper(), ""), *TOOLS[name].commands]
    if playwright:
        commands.append(playwright.chromium.executable_path)
    return next((Path(path) for path in map(shutil.which, commands) if path), None)


def need(name):
    """The path of a tool that a test cannot do without."""
    path = find(name)
    assert path, advice(name)
    return path


def advice(name):
    return (
        f"The checks need {TOOLS[name].commands[0]}. Install it (Debian: sudo apt-get install "
        f"{TOOLS[name].package}), or set {name.upper()} to its path."
    )


def apt_install(package):
    """Only root installs system packages: nobody is asked for a password."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        print(f"Installing {package} with apt-get ...", flush=True)
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for step in ["update"], ["install", "--yes", "--no-install-recommends", package]:
            subprocess.run(["apt-get", "-qq", *step], env=environment, stdout=subprocess.DEVNULL)


def install(name):
    """Whether the tool is there now."""
    if not find(name):
        apt_install(TOOLS[name].package)
    if find(name) or name != "chromium":
        return bool(find(name))
    subprocess.run([sys.executable, "-m", "playwright", "install", name])
    with sync_playwright() as playwright:
        return bool(find(name, playwright))


if __name__ == "__main__":
    sys.exit("\n".join(advice(name) for name in sys.argv[1:] if not install(name)) or None)
