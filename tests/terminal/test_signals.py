"""A signal ends a prompt even if it came too early to interrupt the wait for a key."""

import signal

import pytest

from tests.terminal.keyboard import Keyboard

pytestmark = pytest.mark.posix

SIGNALS_GO_TO_ANOTHER_THREAD = """
import signal, threading
threading.Thread(target=threading.Event().wait, daemon=True).start()
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP, signal.SIGTERM])
"""
"""This leaves a signal noted and the wait unbroken, as one does that comes just before the wait."""


@pytest.mark.parametrize(
    ("command", "prompt", "term", "ending"),
    [
        ("", "Enter", "xterm", signal.SIGINT),
        ("hearts", "Pass three cards to", "xterm", signal.SIGTERM),
        ("hearts", "Pass three cards to", "dumb", signal.SIGTERM),
        ("war --step", "Enter", "xterm", signal.SIGINT),
    ],
)
def test_a_signal_that_interrupts_nothing_ends_a_prompt(tmp_path, command, prompt, term, ending):
    (tmp_path / "sitecustomize.py").write_text(SIGNALS_GO_TO_ANOTHER_THREAD)
    person = Keyboard(*command.split(), PYTHONPATH=str(tmp_path), TERM=term).until(prompt)
    person.child.kill(ending)
    assert person.finish() == 128 + ending
