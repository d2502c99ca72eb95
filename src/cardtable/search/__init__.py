"""The search: a seat's candidates, rolled out in sampled deals and raced against each other."""
