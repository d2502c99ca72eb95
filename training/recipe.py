"""How a set of weights was made: the runs that led to it, and each run's curves."""

import json
from collections.abc import Mapping
from pathlib import Path

RECIPE_FILE = "recipe.json"


def save_recipe(folder: Path, start: Path | None, command: str, **options: object) -> None:
    """List in `folder` the runs that made the set in `start`, and then this one."""
    runs = []
    if start and (start / RECIPE_FILE).exists():
        runs = json.loads((start / RECIPE_FILE).read_text("utf-8"))
    runs.append({"command": command, **options})
    (folder / RECIPE_FILE).write_text(json.dumps(runs, indent=2) + "\n", "utf-8")


def add_to_curves(weights: Path, figures: Mapping[str, float]) -> None:
    """Add a line of JSON to the curves of the run that makes this file of weights."""
    with weights.with_suffix(".curves.jsonl").open("a", encoding="utf-8") as curves:
        print(json.dumps(figures), file=curves)
