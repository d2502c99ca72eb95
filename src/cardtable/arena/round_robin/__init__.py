"""A tournament in which every entry meets every other, each pairing being a run of the arena."""
