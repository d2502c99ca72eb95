import pytest

from tests.terminal.keyboard import Keyboard


@pytest.fixture
def terminal():
    """Start the command in a pseudo-terminal, and wait for its first prompt."""
    started = []

    def start(*arguments, **options):
        started.append(Keyboard(*arguments, **options))
        return started[-1].wait()

    yield start
    for keyboard in started:
        keyboard.child.close(force=True)


@pytest.fixture
def hearts(terminal):
    def start(*arguments, seats="human,easy,easy,easy", pace=0, **options):
        flags = ("--seats", seats, "--pace", pace, "--seed", 1)
        return terminal("hearts", *flags, *arguments, **options)

    return start
