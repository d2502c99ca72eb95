"""Every public call and command, on a small and a large input, beside the kernels' own time."""
