# Each target installs what it needs into .venv. Only Python 3.11 or later has to be there.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

# A module that starts with this line is type-checked and linted.
CHECKED_JS = $(shell grep -rl '^// @ts-check' analyzer/web/static) $(wildcard tests/js/*.js)

.PHONY: play solve test lint js protocol catalogue bench clean

play: $(VENV)/.app
	$(BIN)/rummy-analyzer play $(ARGS)

solve: $(VENV)/.app
	@$(BIN)/rummy-analyzer solve $(or $(ARGS),puzzles/*.toml)

test: $(VENV)/.test
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

js: node_modules/.made
	node_modules/.bin/tsc
	node_modules/.bin/biome check --error-on-warnings $(ARGS) $(CHECKED_JS)
	node --test tests/js/*.test.js

protocol: $(VENV)/.app
	$(BIN)/python -m tools.protocol

catalogue: $(VENV)/.app
	$(BIN)/python -m tools.catalogue

bench: $(VENV)/.bench
	@status=0; for name in solve sweep corners analysis starting steps evaluator expert slowest_moves environment page rooms bystander coach; do \
		$(BIN)/python -m benchmarks.$$name || status=1; done; exit $$status

clean:
	rm -rf $(VENV) node_modules

node_modules/.made: package.json
	npm install --no-package-lock --no-audit --no-fund --loglevel=error
	@touch $@

$(VENV)/.made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed; name one with make PYTHON=...")'
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/.app: pyproject.toml $(VENV)/.made
	@echo "Installing into $(VENV); this takes a minute or two, once." >&2
	@$(INSTALL) .
	@touch $@

$(VENV)/.test $(VENV)/.lint $(VENV)/.bench: $(VENV)/.%: $(VENV)/.app
	$(INSTALL) '.[$*]'
	@touch $@
