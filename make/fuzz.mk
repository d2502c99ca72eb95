FUZZ_SECONDS ?= 30
FUZZER := .venv/.installed-fuzz

.PHONY: fuzz

fuzz: $(FUZZER)
	$(BIN)/python -m fuzz.run $(FUZZ_SECONDS) $(ARGS)

$(FUZZER): $(INSTALLED)
	@echo "Installing atheris into .venv ..."
	@$(BIN)/pip install --quiet "atheris>=2.3"
	@touch $@
