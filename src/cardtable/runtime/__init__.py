"""What any part may need: compiling, seeds, child processes, fan-out and printable text."""
