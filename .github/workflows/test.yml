name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: Every check, on Linux
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: | # The last is the default.
            3.15
            3.11
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Install what the runner lacks, which only root can
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends webkit2gtk-driver xvfb nginx-light
      - run: .ci/run

  platforms:
    name: The tests without a browser, on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --editable ".[dev]"
      - run: python -m pytest -n 2 --ignore tests/web/browser
