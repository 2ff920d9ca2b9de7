PYTHON ?= python3
BIN := .venv/bin
SQL := models analyses tests/data
CHECK_PYTHON := import sys; (3, 11) <= sys.version_info[:2] < (3, 14) or sys.exit( \
	"PadelScout needs Python 3.11, 3.12 or 3.13, and this is " + sys.version.split()[0] \
	+ ". Remove any .venv, and run: make setup PYTHON=python3.13")

# Without bytecode, each of the tests' processes would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup browser demo lint lint-python lint-sql quick test bench

setup: .venv/.installed

# Without bytecode, and with PYTHONDONTWRITEBYTECODE set, every command takes seconds longer.
.venv/.installed: pyproject.toml constraints.txt
	@$$(test -x $(BIN)/python && echo $(BIN)/python || echo $(PYTHON)) -c '$(CHECK_PYTHON)'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	test -x $(BIN)/uv || $(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -e '.[dev]' -c constraints.txt
	touch $@

browser: setup
	$(BIN)/python tests/find_browser.py --install

demo: setup
	rm -rf demo
	$(BIN)/padelscout demo demo

lint: setup
	$(MAKE) --no-print-directory -j2 lint-python lint-sql

lint-python: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-sql: setup
	$(BIN)/sqlfluff lint --processes 0 $(SQL)

quick: setup
	$(BIN)/pytest -q -n auto -m 'not slow'

test: lint browser
	$(BIN)/python tests/pass_midnight.py
	$(BIN)/pytest -q -n auto --dist loadfile --no-loadscope-reorder

bench: setup
	$(BIN)/uv pip install --quiet --python $(BIN)/python -e '.[bench]' -c constraints.txt
	$(BIN)/python -m benchmarks.year
	$(BIN)/python -m benchmarks.identity
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.large_feed
	$(BIN)/python -m benchmarks.watch
	$(BIN)/python -m benchmarks.gates
	$(BIN)/python -m benchmarks._worst_cases
