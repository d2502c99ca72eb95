"""Compiling with Numba: the decorators, the cache, its names, and the background compiler."""
