"""Seeds: a fresh one, and independent streams of randomness from it."""

import hashlib
import secrets

# The constants of the SplitMix64 generator.
STRIDE = 0x9E3779B97F4A7C15
MULTIPLIERS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)


def short_seed() -> int:
    """A fresh seed that is easy to type again, for a run that keeps no secrets."""
    return secrets.randbits(32)


def derive_seed(*parts: object) -> int:
    """A 63-bit seed that depends on every one of `parts` and gives none of them away."""
    digest = hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1
