"""What the environments with Gymnasium's spaces share. It needs the extra."""

import numpy as np

from cardtable.env.layout import ACTIONS
from cardtable.env.observations import Observer
from cardtable.errors import MissingExtra, check_choice

try:
    from gymnasium import spaces
except ImportError:
    raise MissingExtra("env") from None

RENDER_MODES = ("ansi", "human")


def observation_space(observer: Observer) -> spaces.Dict:
    """The space of an observation and its mask."""
    return spaces.Dict(
        observation=spaces.Box(*observer.limits, (observer.size,), np.float32),
        action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
    )


def check_render_mode(mode: str | None) -> None:
    """Refuse a mode that there is not. `None` stands for no rendering."""
    if mode is not None:
        check_choice("render_mode", mode, RENDER_MODES)


def rendered(text: str, mode: str | None) -> str | None:
    """Print `text` in the `human` mode, and return it in `ansi`."""
    if mode == "human":
        print(text, end="\n\n")
    return text if mode == "ansi" else None
