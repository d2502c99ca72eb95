"""The built-in bots. Each is given a `View` and nothing else."""
