"""Training of the networks behind `hard` and `expert`. Run it with `make train`."""
