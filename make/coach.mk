.PHONY: crosscheck

crosscheck: $(DEV)
	PYTHONPATH=. $(BIN)/python -m tests.hearts.crosscheck $(or $(DEALS),1000000)
