.PHONY: bench-arena

bench: bench-arena
bench-arena: $(DEV)
	$(BIN)/python -m benchmarks.arena
