"""The routes. They turn requests into calls on the `Context`, and know no rule of the game."""
