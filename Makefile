PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test

demo: .venv/installed
	$(BIN)/urform example -o demo
	$(BIN)/urform run demo/polynesian.tsv -o demo/out

test: .venv/installed node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint --max-warnings 0 .
	$(BIN)/pytest -n auto -q

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[test]"
	touch $@

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund --loglevel error
	touch $@
