.PHONY: bench-engine train

bench: bench-engine

bench-engine: $(DEV)
	$(BIN)/python -m benchmarks.hearts_speed

# PyTorch is installed by this target alone. Run it again to go on from the last checkpoint.
train: $(INSTALLED)
	$(BIN)/pip install --quiet "torch==2.13.0"
	$(BIN)/python -m training $(ARGS)
