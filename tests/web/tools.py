"""Finds the programs that the browser tests need, and installs them where that is possible.

`python -m tests.web.tools chromium` (or `npm`) does so, or says what to install.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NO_CHROMIUM = (
    "The browser tests need Chromium or Chrome. Install it (Debian: sudo apt-get install chromium; "
    "elsewhere: .venv/bin/playwright install --with-deps chromium), or set CHROMIUM to its path."
)
NO_NPM = (
    "ESLint and axe-core need Node.js 18 or later, with npm. "
    "Install it (Debian: sudo apt-get install npm; macOS: brew install node)."
)


def find_chromium(playwright):
    names = os.environ.get("CHROMIUM", ""), "chromium", "google-chrome", "chromium-browser"
    found = map(shutil.which, (*names, playwright.chromium.executable_path))
    return next((Path(path) for path in found if path), None)


def apt_install(package):
    """Only root installs system packages: nobody is asked for a password."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        print(f"Installing {package} with apt-get ...", flush=True)
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for step in ["update"], ["install", "--yes", "--no-install-recommends", package]:
            subprocess.run(["apt-get", "-qq", *step], env=environment, stdout=subprocess.DEVNULL)


def get_chromium():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            apt_install("chromium")
        if not find_chromium(playwright):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
        return None if find_chromium(playwright) else NO_CHROMIUM


def get_npm():
    if not shutil.which("npm"):
        apt_install("npm")
    return None if shutil.which("npm") else NO_NPM


if __name__ == "__main__":
    sys.exit({"chromium": get_chromium, "npm": get_npm}[sys.argv[1]]())
