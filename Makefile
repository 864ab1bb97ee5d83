# Each target builds what it needs in .venv. Pass options with ARGS, as in: make test ARGS="-k undo"
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: help run demo test lint bench cards screenshots docs

help: ## List the targets
	@sed -n 's/^\([a-z]*\):.*## /make \1\t/p' Makefile | expand -t 20

run: $(VENV)/.has-bot ## Start the bot
	@exec $(BIN)/lastword run $(ARGS)

demo: $(VENV)/.has-demo ## Try the game with no Discord account
	@if [ -t 0 ] && [ -t 1 ]; then exec $(BIN)/lastword demo $(ARGS); \
	else exec $(BIN)/lastword demo --transcript $(ARGS); fi

test: $(VENV)/.has-dev ## Run the tests (ARGS=--slow adds the slowest, and ARGS=--long their long forms)
	@# Many tests start a process, and most of those then wait: so compile once, and use four workers.
	$(BIN)/python -m compileall -q bot
	$(BIN)/pytest --numprocesses 4 --dist worksteal $(ARGS)

lint: $(VENV)/.has-dev ## Check the format, the style, the types and the imports
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.has-dev ## Measure speed and memory
	$(BIN)/python -m benchmarks.dice
	$(BIN)/python -m benchmarks.odds
	$(BIN)/python -m benchmarks.sheets
	$(BIN)/python -m benchmarks.attack
	$(BIN)/python -m benchmarks.stalls
	$(BIN)/python -m benchmarks.waits
	$(BIN)/python -m benchmarks.backups
	$(BIN)/python -m benchmarks.memory
	$(BIN)/python -m benchmarks.story
	$(BIN)/python -m benchmarks $(ARGS)

cards: $(VENV)/.has-dev ## Draw every kind of card at a phone's width, in build/cards (needs Chromium)
	$(BIN)/python -m tests.gallery build/cards $(ARGS)

screenshots: $(VENV)/.has-dev ## Draw the manual's pictures (needs Chromium)
	$(BIN)/python -m bot.demo.screenshots docs/images

docs: $(VENV)/.has-dev ## Write the list of commands
	$(BIN)/python -m bot.demo.reference docs/commands.md

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Last Word needs Python 3.11 or newer. Name one, as in: make run PYTHON=python3.12")'
	@$(PYTHON) -m venv $(VENV)

$(VENV)/.has-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into $(VENV) ..." >&2
	@$(INSTALL) --editable ".$(if $(filter-out bot,$*),[$*])"
	@touch $@
