PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab quick test lint lessons printables reference bench class-copy binder-trial hub-trial

lab: .venv/has-kit  ## open JupyterLab on your own copy of the lessons
	$(BIN)/baccarat-edu lab my-lessons $(OPTIONS)

quick: .venv/has-tests  ## every test that needs no kernel or browser
	$(BIN)/python -m pytest -n auto -m "not kernel" --ignore=tests/browser $(OPTIONS)

# Where PYTHONDONTWRITEBYTECODE is set, every kernel would compile the package again.
test: .venv/has-tests  ## every test, and the worked lessons under strict nbval
	$(BIN)/python -m compileall -q baccarat_edu
	$(BIN)/python -m pytest --nbval --nbval-cell-timeout=120 -n auto --dist loadfile --no-loadscope-reorder $(OPTIONS)

lint: .venv/has-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lessons: .venv/has-kit  ## run the worked lessons and generate the student edition
	$(BIN)/baccarat-edu build

printables: .venv/has-kit  ## generate the rule card and the record sheet
	rm -f docs/rule-card.html docs/record-sheet.html
	$(BIN)/baccarat-edu printables docs
	rm docs/.baccarat-edu-printables.json

reference: .venv/has-kit  ## generate the reference from the docstrings
	$(BIN)/python docs/make_reference.py

bench: .venv/has-tests
	$(BIN)/python -m tests.benchmarks.run $(OPTIONS)

class-copy: .venv/has-kit  ## put the kit in TO=DIR, without the worked lessons or the lesson plans
	$(BIN)/baccarat-edu class-copy "$${TO:?Name a folder: make class-copy TO=../baccarat-class}"

binder-trial: .venv/has-tests  ## replay Binder's install steps, and deal a round there
	$(BIN)/python -m tests.trials.binder $(OPTIONS)

hub-trial: .venv/has-tests  ## a JupyterHub on loopback, several students, and their memory
	$(BIN)/python -m tests.trials.hub $(OPTIONS)

# Marked only when it has worked: where venv lacks pip, it fails and leaves a python behind.
.venv/has-pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("baccarat-edu needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/has-kit: pyproject.toml | .venv/has-pip
	$(BIN)/python -m pip install --disable-pip-version-check --editable .
	@touch $@

.venv/has-tests: pyproject.toml | .venv/has-pip
	$(BIN)/python -m pip install --disable-pip-version-check --editable '.[test]'
	@touch $@ .venv/has-kit
