PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
STRESS = $(BIN)/pytest --quiet -o python_files='*.py' tests/stress $(ARGS)
SLOW := tests/browser tests/hosting tests/release tests/serving tests/test_cli.py tests/notices/test_worker.py

.PHONY: run demo test quick lint bench stress installs stored

run: $(INSTALLED)
	$(BIN)/akkad serve $(ARGS)

demo: $(INSTALLED)
	$(BIN)/akkad demo $(ARGS)

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

# Without the tests that start a browser or a real site.
quick:
	$(MAKE) test ARGS="$(SLOW:%=--ignore=%) $(ARGS)"

bench: $(INSTALLED)
	$(BIN)/pytest --quiet -o python_files='bench_*.py' tests/bench $(ARGS)

stress: $(INSTALLED)
	env -u DATABASE_URL $(STRESS)
	pg_virtualenv -t env DATABASE_URL=postgres:///postgres $(STRESS)

installs: $(INSTALLED)
	$(BIN)/pytest --quiet tests/browser/installed.py $(ARGS)

# Keeps a site with every kind of thing as this version stores it, for every later version to open.
stored: $(INSTALLED)
	$(BIN)/pytest --quiet tests/release/store.py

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
