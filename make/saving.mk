KILLS ?= 1000

.PHONY: crash-test bench-store

crash-test: $(DEV)
	$(BIN)/python -m tests.store.crash $(KILLS)

bench: bench-store
bench-store: $(DEV)
	$(BIN)/python -m benchmarks.store

.PHONY: bench-rating

bench: bench-rating

bench-rating: $(DEV)
	$(BIN)/python -m benchmarks.rating $(ARGS)
