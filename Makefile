PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run demo test lint bench

run: $(INSTALLED)
	$(BIN)/akkad serve $(ARGS)

demo: $(INSTALLED)
	$(BIN)/akkad demo $(ARGS)

test: $(INSTALLED)
	$(BIN)/pytest $(ARGS)

bench: $(INSTALLED)
	$(BIN)/pytest --quiet -o python_files='bench_*.py' tests/bench $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint --lint templates

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
