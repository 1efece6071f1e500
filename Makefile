PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test lint lessons bench

lab: .venv/has-kit  ## open JupyterLab on your own copy of the lessons
	$(BIN)/baccarat-edu lab my-lessons $(OPTIONS)

test: .venv/has-tests  ## every test, and the worked lessons under strict nbval
	$(BIN)/python -m pytest --nbval --nbval-cell-timeout=120 $(OPTIONS)

lint: .venv/has-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lessons: .venv/has-kit  ## run the worked lessons and generate the student edition
	$(BIN)/python -m baccarat_edu.course.build notebooks/solutions/*.ipynb

bench: .venv/has-tests
	$(BIN)/python -m tests.benchmarks.run $(OPTIONS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("baccarat-edu needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-kit: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --disable-pip-version-check --editable .
	@touch $@

.venv/has-tests: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --disable-pip-version-check --editable '.[test]'
	@touch $@ .venv/has-kit
