.PHONY: bench-engine bench-wide train

bench: bench-engine bench-wide

bench-wide: $(DEV)
	$(BIN)/python -m benchmarks.wide $(ARGS)

bench-engine: $(DEV)
	$(BIN)/python -m benchmarks.hearts_speed

# Keep freed memory for the next batch, and let PyTorch's threads sleep while the tables play.
TRAIN_TUNING := MALLOC_MMAP_THRESHOLD_=1000000000 MALLOC_TRIM_THRESHOLD_=2000000000 GOMP_SPINCOUNT=20000

# PyTorch is installed by this target alone, so the tests of its networks run here.
# Run it again to go on from the last checkpoint.
train: $(DEV)
	$(BIN)/pip install --quiet "torch==2.13.0"
	$(BIN)/pytest --quiet tests/training
	$(TRAIN_TUNING) $(BIN)/python -m training $(ARGS)
