.PHONY: bench-arena bench-tournament

bench: bench-arena bench-tournament

bench-arena: $(DEV)
	$(BIN)/python -m benchmarks.arena

bench-tournament: $(DEV)
	$(BIN)/python -m benchmarks.tournament $(ARGS)
