.PHONY: bench-arena bench-tournament bench-env

bench: bench-arena bench-tournament bench-env

bench-arena: $(DEV)
	$(BIN)/python -m benchmarks.arena

bench-tournament: $(DEV)
	$(BIN)/python -m benchmarks.tournament $(ARGS)

bench-env: $(DEV)
	$(BIN)/python -m benchmarks.environments
