# Each target installs what it needs into .venv. The targets of one area are in make/.
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
DEV := .venv/.installed-dev

.PHONY: play test lint bench

play: $(INSTALLED)
	@$(BIN)/cardtable hearts $(ARGS)

test: lint
	$(BIN)/pytest -n 2 $(ARGS)

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(INSTALLED): pyproject.toml | $(BIN)/pip
	@echo "Installing cardtable into .venv ..."
	@$(BIN)/pip install --quiet --editable .
	@touch $@

$(DEV): pyproject.toml | $(BIN)/pip
	@echo "Installing cardtable and its development tools into .venv ..."
	@$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ $(INSTALLED)

.NOTPARALLEL:
include $(wildcard make/*.mk)
