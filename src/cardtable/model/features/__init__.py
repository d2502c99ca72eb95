"""What the networks read. A group of features is a `NamedTuple`, and a row is a list of groups."""
