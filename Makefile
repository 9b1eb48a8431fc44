PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint api bench docs

run: .venv/installed
	@$(BIN)/skyref run --or-play

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

api: .venv/installed-dev
	$(BIN)/python tests/releases/check_api.py

bench: .venv/installed-dev
	@for benchmark in dice questions board moves growth load stalls; do PYTHONPATH=tests $(BIN)/python tests/benchmarks/$$benchmark.py || exit 1; done

docs: .venv/installed
	$(BIN)/python -m skyref_bot.reference docs

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
