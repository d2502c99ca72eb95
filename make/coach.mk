.PHONY: crosscheck bench-coach

crosscheck: $(DEV)
	$(BIN)/python -m tests.hearts.crosscheck $(or $(DEALS),1000000)

bench: bench-coach
bench-coach: $(INSTALLED)
	$(BIN)/python -m benchmarks.coach judging
	$(BIN)/python -m benchmarks.coach teaching
	$(BIN)/python -m benchmarks.coach chances
