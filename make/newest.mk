# The quick tests again, on the newest Python that Numba supports. Where that Python cannot be had,
# `make test` says so and goes on, unless NEEDS_NEWEST is set.
NEWEST := 3.15
NEWEST_HOME := build/python-$(NEWEST)
NEWEST_BIN := $(NEWEST_HOME)/venv/bin
QUICK_TESTS := tests/test_cards.py tests/test_piles.py tests/test_spelling.py \
	tests/test_first_run.py tests/hearts tests/store tests/model/test_features.py \
	tests/bots/test_known_answers.py tests/runtime/test_kernel_cache.py tests/war/test_game.py \
	tests/cli/test_files.py tests/cli/test_main.py tests/terminal/test_line_editor.py \
	--ignore tests/hearts/test_peer.py

.PHONY: test-newest

test: test-newest

test-newest: $(INSTALLED)
	@echo "Running the quick tests on Python $(NEWEST), in $(NEWEST_HOME) ..."
	@if .ci/make-venv $(NEWEST) $(NEWEST_HOME); then \
		$(NEWEST_BIN)/pip install --quiet --editable ".[test]" && \
		$(NEWEST_BIN)/pytest -n 2 --quiet $(QUICK_TESTS); \
	else \
		echo "NOT RUN: Python $(NEWEST) could not be installed. Put python$(NEWEST) on the PATH."; \
		test -z "$(NEEDS_NEWEST)"; \
	fi
