"""From matches and verdicts to the types in `wire`. Cards in play come from a `View` alone."""
