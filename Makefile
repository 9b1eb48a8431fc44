PYTHON ?= python3
BIN := .venv/bin
JS_BIN := tests/js/node_modules/.bin
JS := $(wildcard $(addprefix bot/skyref_bot/,site/page terminal/start web/board web/checker web/report))

.PHONY: run test lint lint-js api bench docs

run: .venv/installed
	@$(BIN)/skyref run --or-play

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: $(JS_BIN)/tsc
	$(JS_BIN)/eslint --config tests/js/eslint.config.js $(JS)
	$(JS_BIN)/prettier --print-width 120 --check $(addsuffix /*.js,$(JS))
	$(JS_BIN)/tsc --project tests/js

api: .venv/installed-dev
	$(BIN)/python tests/releases/check_api.py

bench: .venv/installed-dev
	@for benchmark in engine opponent dice questions board orders plans moves growth seasons load stalls table; do PYTHONPATH=tests $(BIN)/python tests/benchmarks/$$benchmark.py || exit 1; done

docs: .venv/installed
	$(BIN)/python -m skyref_bot.reference docs

$(JS_BIN)/tsc: tests/js/package.json
	cd tests/js && npm install --no-audit --no-fund
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

# The tests compare dice with d20. It pins an old lark under another name, which would overwrite ours, and it runs on ours.
.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps d20==1.1.2
	@touch $@ .venv/installed
