.PHONY: bench-first-prompt

bench: bench-first-prompt

bench-first-prompt: $(DEV)
	$(BIN)/python -m benchmarks.first_prompt
