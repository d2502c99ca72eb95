"""Independent streams of randomness from one seed."""

import hashlib


def derive_seed(*parts: object) -> int:
    """A 63-bit seed that depends on every one of `parts` and gives none of them away."""
    digest = hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1
