# The first that works is used. python3 comes last: it may be too new for fugashi's wheels.
PYTHON ?= python3.11 python3.12 python3.13 python3.14 python3
BIN := .venv/bin
# The install builds the dictionary index, so a change to its builder calls for a new one.
PROJECT := pyproject.toml hatch_build.py $(wildcard tools/indexing/*.py tools/indexing/*.txt) \
  $(addprefix core/japanese/,dictionary.py kana.py word_lists.py)
PIP := $(BIN)/python -m pip install --disable-pip-version-check --progress-bar off --quiet
COMPILE := $(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate --quiet

.PHONY: run tunnel quick test lint pins

run: .venv/run.stamp
	@exec $(BIN)/kotobako

tunnel: .venv/run.stamp
	@exec $(BIN)/kotobako tunnel

# For after each change. Each worker loads the dictionaries, hence the limit.
quick: .venv/dev.stamp
	$(BIN)/python -m pytest --ignore tests/slow -n logical --maxprocesses 4 --dist worksteal $(ARGS)

# Everything, one test at a time: some of tests/slow load the whole machine, and others time it.
test: .venv/dev.stamp
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Keeps the versions already pinned; `make pins ARGS=--upgrade` moves to the newest.
pins: | $(BIN)/pip
	$(PIP) uv
	sed '/^\.$$/d' requirements.txt > .venv/pins.txt
	$(COMPILE) $(ARGS) --output-file .venv/pins.txt
	sed '/^-e /d' requirements-dev.txt > .venv/dev-pins.txt
	$(COMPILE) $(ARGS) --group dev --constraints .venv/pins.txt --output-file .venv/dev-pins.txt
	{ echo '# Written by `make pins`. The last line installs the project and builds its dictionary.'; \
	  cat .venv/pins.txt; echo .; } > requirements.txt
	{ echo '# Written by `make pins`.'; cat .venv/dev-pins.txt; echo '-e .'; } > requirements-dev.txt
	.ci/wheels

# The second try is from outside the checkout, where pyenv does not insist on .python-version.
$(BIN)/pip:
	@for folder in . /; do cd $$folder; for python in $(PYTHON); do \
	  if $$python -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then \
	    exec $$python -m venv "$(CURDIR)/.venv"; \
	  fi; \
	done; done; \
	echo 'Kotobako needs Python 3.11 or newer, with venv (Debian, Ubuntu: apt install python3-venv).' >&2; \
	echo 'If you have one, name it: make run PYTHON=/path/to/python' >&2; exit 1

# Editable, so that the checkout is what runs.
.venv/run.stamp: requirements.txt $(PROJECT) | $(BIN)/pip
	@echo 'Installing into .venv and building the dictionary. The first time takes a few minutes.'
	@sed 's/^\.$$/-e ./' requirements.txt > .venv/requirements.txt
	$(PIP) -r .venv/requirements.txt
	@touch $@

.venv/dev.stamp: requirements-dev.txt requirements.txt $(PROJECT) | $(BIN)/pip
	@echo 'Installing into .venv and building the dictionary. The first time takes a few minutes.'
	$(PIP) -r requirements-dev.txt
	@touch $@ .venv/run.stamp
