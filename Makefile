PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: train test test-slow install check docs

# Carries on a run that was interrupted. For a fresh one: make train ARGS=--overwrite
ARGS ?= --resume
train: $(INSTALLED)
	$(BIN)/redash train twins --out runs/twins $(ARGS)

test: $(INSTALLED)
	$(BIN)/pytest -n 2 -m "not slow"

test-slow: $(INSTALLED)
	$(BIN)/pytest -n 2 -m slow

check: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Rewrites the tables in docs/ that come from the code.
docs: $(INSTALLED)
	$(BIN)/python -m redash_experiments.reference docs

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
